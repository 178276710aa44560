import hashlib
from typing import Any, ClassVar
from uuid import uuid4

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.postgres.fields import ArrayField
from django.core.serializers.json import DjangoJSONEncoder
from django.core.validators import MinValueValidator
from django.db import models
from django.db.models.signals import class_prepared
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from brainhub.tenants.actors import ABILITIES, Ability, Actor, Role
from brainhub.tenants.isolation import TenantManager, TenantPolicy
from brainhub.tenants.scope import scoped_tenant_id


def digest(secret: str) -> str:
    """Keys and links are long and random, so a fast hash is enough to store them safely."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class UserManager(BaseUserManager["User"]):
    def create_user(self, email: str, password: str | None = None, **fields: Any) -> "User":
        user = self.model(email=email.strip().lower(), **fields)
        user.set_password(password)
        user.save()
        return user


class User(AbstractBaseUser):
    """A person who signs in. They belong to no tenant, and can be a member of several."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    email = models.EmailField(_("e-mail address"), unique=True)
    name = models.CharField(_("name"), max_length=150, blank=True)
    is_active = models.BooleanField(default=True)
    is_host = models.BooleanField(default=False)  # Runs the installation, and may open its console.
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = EMAIL_FIELD = "email"

    def __str__(self) -> str:
        return self.name or self.email


def strictest(*limits: int | None) -> int | None:
    return min((limit for limit in limits if limit is not None), default=None)


def _limit(label: Any, *, least: int = 0) -> Any:
    return models.PositiveIntegerField(label, null=True, blank=True, validators=[MinValueValidator(least)])


class Plan(models.Model):
    """What the host allows a tenant. An empty limit is no limit."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    name = models.CharField(_("name"), max_length=100, unique=True)
    avatars = _limit(_("avatars and teams"))
    storage_mb = _limit(_("storage in MB"))
    questions = _limit(_("questions a month"))
    tokens = _limit(_("tokens a month"))
    key_rate = _limit(_("requests a minute for each key"), least=1)
    visitor_rate = _limit(_("questions a minute for each visitor"), least=1)
    allows_more_workspaces = models.BooleanField(_("members may create more workspaces"), default=False)
    is_default = models.BooleanField(_("given to those who sign up"), default=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["is_default"], condition=models.Q(is_default=True), name="one_default_plan")
        ]

    def __str__(self) -> str:
        return self.name


class Tenant(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    name = models.CharField(_("name"), max_length=200)
    is_demo = models.BooleanField(default=False)
    plan = models.ForeignKey(Plan, models.PROTECT, null=True, blank=True, related_name="tenants")
    visitor_rate = _limit(_("questions a minute for each visitor"), least=1)  # Its own wish, within its plan's.
    conversation_days = _limit(_("days to keep conversations"), least=1)
    suspended_at = models.DateTimeField(null=True, blank=True)
    deleted_at = models.DateTimeField(null=True, blank=True)  # Closed to all, while its data is being erased.
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    def __str__(self) -> str:
        return self.name

    @property
    def is_open(self) -> bool:
        return not (self.suspended_at or self.deleted_at)


class TenantModel(models.Model):
    """A row that one tenant owns. Its table gets a forced row-level policy."""

    in_directory: ClassVar[bool] = False

    tenant = models.ForeignKey(Tenant, models.CASCADE, default=scoped_tenant_id, editable=False, related_name="+")

    objects = TenantManager()

    class Meta:
        abstract = True


@receiver(class_prepared)
def _add_policy(sender: type[models.Model], **kwargs: Any) -> None:
    # Inherited through Meta, the policy would be lost by any model that lists constraints of its own.
    if issubclass(sender, TenantModel) and not sender._meta.proxy:
        policy = TenantPolicy(name=f"{sender._meta.db_table}_policy", directory=sender.in_directory)
        sender._meta.constraints = sender._meta.original_attrs["constraints"] = [*sender._meta.constraints, policy]


class Record(TenantModel):
    """A tenant's row that the outside can name."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        abstract = True


class Membership(Record):
    in_directory = True

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    role = models.CharField(_("role"), max_length=16, choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tenant", "user"], name="one_membership")]

    def as_actor(self) -> Actor:
        if not self.tenant.is_open:
            return Actor(self.tenant_id, frozenset(), user_id=self.user_id, is_shut_out=True)
        return Actor(self.tenant_id, ABILITIES[self.role], user_id=self.user_id, role=self.role)


class Invitation(Record):
    in_directory = True

    email = models.EmailField(_("e-mail address"))
    role = models.CharField(_("role"), max_length=16, choices=Role)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    invited_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    expires_at = models.DateTimeField()


class ApiKey(Record):
    in_directory = True

    name = models.CharField(_("name"), max_length=100)
    prefix = models.CharField(max_length=12, editable=False)  # Enough to recognise the key by.
    digest = models.CharField(max_length=64, unique=True, editable=False)
    scopes = ArrayField(models.CharField(max_length=16, choices=Ability))
    avatar = models.ForeignKey("profiles.Avatar", models.CASCADE, null=True, blank=True, related_name="+")
    rate = _limit(_("requests a minute"), least=1)
    last_used_at = models.DateTimeField(null=True, blank=True)
    revoked_at = models.DateTimeField(null=True, blank=True)

    def as_actor(self) -> Actor:
        if not self.tenant.is_open:
            return Actor(self.tenant_id, frozenset(), key_id=self.pk, is_shut_out=True)
        rate = strictest(self.rate, self.tenant.plan.key_rate if self.tenant.plan else None)
        abilities = frozenset(map(Ability, self.scopes))
        return Actor(self.tenant_id, abilities, key_id=self.pk, avatar_id=self.avatar_id, rate=rate)


class EndUser(Record):
    """Someone who talks to avatars. Every row that holds their words points here."""

    class Kind(models.TextChoices):
        PARTNER = "partner", _("Partner's user")  # Named by the partner.
        MEMBER = "member", _("Member")
        VISITOR = "visitor", _("Visitor")  # Known only by their browser's session.
        KEY = "key", _("API key")  # Asked through the API, with no user named.

    kind = models.CharField(max_length=16, choices=Kind)
    name = models.CharField(max_length=255)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tenant", "kind", "name"], name="one_end_user")]

    def __str__(self) -> str:
        if self.kind == self.Kind.PARTNER:
            return self.name
        return str(self.user or self.get_kind_display())


class JournalEntry(TenantModel):
    """One change. It holds ids and codes, never an end user's words."""

    position = models.BigIntegerField(null=True)  # Given after commit; see `journal`.
    kind = models.CharField(max_length=64)
    subject = models.UUIDField(null=True)
    data = models.JSONField(default=dict, encoder=DjangoJSONEncoder)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    key = models.ForeignKey(ApiKey, models.DO_NOTHING, null=True, db_constraint=False, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tenant", "position"], name="one_entry_a_position")]
        indexes = [models.Index(fields=["tenant", "kind", "created_at"], name="journal_by_kind")]


class QuestionCount(TenantModel):
    """A day's questions. It outlives their conversations, so that deleting those frees no quota."""

    day = models.DateField()
    count = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tenant", "day"], name="one_count_a_day")]


class Receipt(TenantModel):
    """What became of a request that bore an `Idempotency-Key`."""

    in_directory = True

    id = models.UUIDField(primary_key=True)  # From the API key and the idempotency key.
    fingerprint = models.CharField(max_length=64)
    took_effect = models.BooleanField(default=False)  # Commits together with the effect.
    subject = models.UUIDField(null=True)
    status = models.PositiveSmallIntegerField(null=True)
    sealed_reply = models.BinaryField(null=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
