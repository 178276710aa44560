from allauth.account.adapter import get_adapter
from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import IntegrityError, connection, transaction
from django.http import Http404
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from brainhub.tenants.actors import Role
from brainhub.tenants.models import Plan, Tenant, User
from brainhub.tenants.scope import tenant_scope
from brainhub.tenants.services.members import member_add
from brainhub.tenants.services.tenants import tenant_create


def account_create(*, email: str, name: str, password: str | None, is_host: bool = False) -> User:
    """With no password, the account opens through single sign-on alone."""
    if password is not None:
        validate_password(password)
    try:
        with transaction.atomic():
            return User.objects.create_user(email, password, name=name, is_host=is_host)
    except IntegrityError:
        raise ValidationError(_("This address already has an account. Sign in instead.")) from None


@transaction.atomic
def account_sign_up(*, email: str, name: str, password: str | None, workspace: str) -> tuple[User, Tenant]:
    if not settings.BRAINHUB_SIGNUP:
        raise PermissionDenied(_("Sign-up is switched off."))
    user = account_create(email=email, name=name, password=password)
    return user, tenant_create(name=workspace, owner=user, plan=Plan.objects.filter(is_default=True).first())


def setup_link() -> str | None:
    """The link that creates the first admin, for as long as nobody has an account."""
    if User.objects.exists():
        return None
    return settings.BRAINHUB_URL + reverse("tenants:setup", args=[_setup_token()])


def setup_is_open(*, token: str) -> bool:
    return constant_time_compare(token, _setup_token()) and not User.objects.exists()


@transaction.atomic
def setup_complete(*, token: str, email: str, name: str, password: str, workspace: str) -> tuple[User, Tenant]:
    """Returns the first admin and where they start: the demo if there is one, else their new workspace."""
    with connection.cursor() as cursor:
        # There is no row to lock yet. Of two who submit at once, the second waits here and then finds the first.
        cursor.execute("SELECT pg_advisory_xact_lock(hashtextextended('setup', 0))")
    if not setup_is_open(token=token):
        raise Http404
    user = account_create(email=email, name=name, password=password, is_host=True)
    own = tenant_create(name=workspace, owner=user)
    demos = list(Tenant.objects.filter(is_demo=True).order_by("created_at"))
    for demo in demos:
        with tenant_scope(demo.pk):
            member_add(user=user, role=Role.OWNER)
    return user, demos[0] if demos else own


def password_reset_link(*, email: str) -> str:
    """For whoever runs the installation, and never for a workspace's admin: an account spans workspaces."""
    user = account_named(email)
    key = f"{user_pk_to_url_str(user)}-{default_token_generator.make_token(user)}"
    return get_adapter().get_reset_password_from_key_url(key)


def account_named(email: str) -> User:
    if not (user := User.objects.filter(email=email.strip().lower(), is_active=True).first()):
        raise ValidationError(_("Nobody has an account with the address %(email)s.") % {"email": email})
    return user


def _setup_token() -> str:
    # Derived from the secret key, so that every start prints the same link and nothing needs storing.
    return salted_hmac("brainhub.setup", "first admin", algorithm="sha256").hexdigest()[:40]
