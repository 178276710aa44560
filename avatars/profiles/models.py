import secrets
from pathlib import PurePath

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from brainhub.brain.models import Mind
from brainhub.tenants.models import Record, TenantModel
from knowledge.library.models import Collection


class Respondent(Record):
    """Whoever a conversation is held with. An avatar shares its id with its respondent and its mind."""

    name = models.CharField(max_length=100)

    def __str__(self) -> str:
        return self.name


def new_link_token() -> str:
    return secrets.token_urlsafe(16)


def picture_path(avatar: "Avatar", filename: str) -> str:
    return f"{avatar.tenant_id}/pictures/{secrets.token_hex(12)}.webp"


class Avatar(Record):
    class Visibility(models.TextChoices):
        DRAFT = "draft", _("Draft")
        MEMBERS = "members", _("Open to members")
        PUBLIC = "public", _("Public by link")

    class Strictness(models.TextChoices):
        RELAXED = "relaxed", _("Relaxed")
        BALANCED = "balanced", _("Balanced")
        STRICT = "strict", _("Strict")

    in_directory = True

    respondent = models.OneToOneField(Respondent, models.CASCADE, related_name="avatar")
    mind = models.OneToOneField(Mind, models.CASCADE, related_name="avatar")
    collection = models.OneToOneField(Collection, models.CASCADE, related_name="avatar")  # Its own documents.
    borrowed: models.ManyToManyField = models.ManyToManyField(Collection, through="Borrowing", related_name="borrowers")

    name = models.CharField(_("name"), max_length=100)
    picture = models.ImageField(upload_to=picture_path, max_length=200, blank=True)
    greeting = models.TextField(_("greeting"), blank=True)
    suggestions = ArrayField(models.TextField(), default=list, blank=True)
    strictness = models.CharField(max_length=16, choices=Strictness, default=Strictness.BALANCED)
    is_team = models.BooleanField(default=False, db_default=False)  # It fronts a team, whose members answer for it.
    own_memory = models.BooleanField(default=False, db_default=False)  # It shares no memory of users with others.

    visibility = models.CharField(max_length=16, choices=Visibility, default=Visibility.DRAFT)
    link_token = models.CharField(max_length=32, default=new_link_token, unique=True)
    replica_of = models.CharField(max_length=200, blank=True)  # The real person, if there is one.
    consent_at = models.DateTimeField(null=True, blank=True)
    consent_recorded_by = models.CharField(max_length=254, blank=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("profiles:settings", args=[self.pk])

    @property
    def public_url(self) -> str | None:
        if self.visibility != self.Visibility.PUBLIC:
            return None
        return settings.BRAINHUB_URL + reverse("chat:public", args=[self.link_token])

    @property
    def picture_url(self) -> str | None:
        if not self.picture:
            return None
        return reverse("profiles:picture", args=[self.tenant_id, PurePath(str(self.picture.name)).stem])


class Borrowing(TenantModel):
    """An avatar also answers from a collection that is not its own."""

    avatar = models.ForeignKey(Avatar, models.CASCADE, related_name="borrowings")
    collection = models.ForeignKey(Collection, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["avatar", "collection"], name="borrowed_once")]
