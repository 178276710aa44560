"""Signing in through the host's OpenID provider. It is imported on first use, since its libraries are large."""

import logging
from typing import Any, NoReturn

from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialApp, SocialLogin
from allauth.socialaccount.providers import registry
from allauth.socialaccount.providers.base import AuthError, AuthProcess
from allauth.socialaccount.providers.oauth2.views import OAuth2CallbackView
from allauth.socialaccount.providers.openid_connect.provider import OpenIDConnectProvider
from allauth.socialaccount.providers.openid_connect.views import OpenIDConnectOAuth2Adapter
from allauth.utils import build_absolute_uri
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST
from requests import RequestException

from brainhub.tenants import services
from brainhub.tenants.models import User, digest
from brainhub.tenants.selectors import invitation_for_token
from brainhub.tenants.services.tenants import UNSTORABLE
from brainhub.tenants.sign_in.admission import Admission, admit
from brainhub.tenants.views.shared import safe_next

logger = logging.getLogger(__name__)

PROVIDER_ID = "oidc"
FAILED = _("The sign-in provider could not be reached, or did not confirm who you are. Try again.")
REFUSALS = {
    Admission.NO_ADDRESS: _("The sign-in provider gave no e-mail address for you."),
    Admission.ADDRESS_TAKEN: _(
        "This address already has an account. Sign in with its password, then link it under Account security."
    ),
    Admission.OTHER_INVITEE: _("This invitation is for another e-mail address."),
    Admission.UNVERIFIED: _("The sign-in provider has not verified your e-mail address. Ask for an invitation."),
    Admission.CLOSED: _("Ask an admin of your workspace for an invitation."),
}


class Protocol(OpenIDConnectOAuth2Adapter):
    def get_callback_url(self, request: HttpRequest, app: SocialApp) -> str:
        return build_absolute_uri(request, reverse("oidc_callback"))


class Provider(OpenIDConnectProvider):
    oauth2_adapter_class = Protocol

    def extract_uid(self, data: dict[str, Any]) -> str:
        # A subject is unique at one provider only, and the host may move to another.
        return digest(f"{settings.BRAINHUB_OIDC_URL} {super().extract_uid(data)}")

    def extract_extra_data(self, data: dict[str, Any]) -> dict[str, Any]:
        """None of the provider's claims are kept."""
        return {}


registry.register(Provider)


class SocialAdapter(DefaultSocialAccountAdapter):
    def list_apps(self, request: HttpRequest, provider: Any = None, client_id: Any = None) -> list[SocialApp]:
        app = SocialApp(
            provider=Provider.id,
            provider_id=PROVIDER_ID,
            name=settings.BRAINHUB_OIDC_NAME,
            client_id=settings.BRAINHUB_OIDC_CLIENT_ID,
            secret=settings.BRAINHUB_OIDC_CLIENT_SECRET,
            settings={"server_url": settings.BRAINHUB_OIDC_URL, "oauth_pkce_enabled": True},
        )
        return [app]

    def populate_user(self, request: HttpRequest, sociallogin: SocialLogin, data: dict[str, Any]) -> User:
        sociallogin.user.name = UNSTORABLE.sub("", str(data.get("name") or ""))[:150]
        return sociallogin.user

    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        if sociallogin.is_existing or sociallogin.state.get("process") == AuthProcess.CONNECT:
            return
        try:
            with transaction.atomic():
                sociallogin.connect(request, _newcomer(sociallogin))
        except ValidationError as error:
            raise ImmediateHttpResponse(_refused(request, error.messages[0], status=403)) from None
        if sociallogin.state["data"]["invitation"]:
            sociallogin.state.pop("next", None)  # The invitation's page, which is spent.

    def on_authentication_error(
        self, request: HttpRequest, provider: Any, error: Any = None, exception: Any = None, extra_context: Any = None
    ) -> NoReturn:
        if error == AuthError.CANCELLED:
            raise ImmediateHttpResponse(redirect("mfa_index" if request.user.is_authenticated else "account_login"))
        logger.warning("Signing in through the OpenID provider failed: %r", exception or request.GET.get("error"))
        raise ImmediateHttpResponse(_refused(request, FAILED, status=400))

    def get_connect_redirect_url(self, request: HttpRequest, socialaccount: Any) -> str:
        return reverse("mfa_index")


@require_POST
@never_cache
def start(request: HttpRequest) -> HttpResponse:
    """Someone who is signed in links their account. Anyone else signs in."""
    process = AuthProcess.CONNECT if request.user.is_authenticated else AuthProcess.LOGIN
    data = {"invitation": request.POST.get("invitation", "")[:100]}
    try:
        onward = Protocol(request, PROVIDER_ID).get_provider().redirect(request, process, safe_next(request), data)
    except (RequestException, KeyError):
        logger.exception("BRAINHUB_OIDC_URL gave no OpenID configuration.")
        return _refused(request, FAILED, status=502)
    if not (url := onward.get("Location")):
        return onward
    # Browsers hold a form's redirects to the policy's form-action, through every host that the provider passes on to.
    response = render(request, "socialaccount/leaving.html", {"url": url, "provider": settings.BRAINHUB_OIDC_NAME})
    response["Refresh"] = f"0; url={url}"
    return response


@require_GET
@never_cache
def callback(request: HttpRequest) -> HttpResponse:
    return OAuth2CallbackView.adapter_view(Protocol(request, PROVIDER_ID))(request)


def _newcomer(sociallogin: SocialLogin) -> User:
    email, verified = _address(sociallogin)
    token, name = sociallogin.state["data"]["invitation"], sociallogin.user.name
    invitation = invitation_for_token(token) if token else None
    admission = admit(
        email=email,
        verified=verified,
        taken=User.objects.filter(email=email).exists(),
        invited=invitation.email if invitation else None,
        signup_open=settings.BRAINHUB_SIGNUP,
    )
    if admission is Admission.JOIN:
        return services.invitation_register(token=token, name=name, password=None).user
    if admission is Admission.SIGN_UP:
        return services.account_sign_up(email=email, name=name, password=None, workspace=str(_("My workspace")))[0]
    raise ValidationError(REFUSALS[admission])


def _address(sociallogin: SocialLogin) -> tuple[str, bool]:
    try:
        address = sociallogin.email_addresses[0]
        validate_email(email := address.email.strip().lower())
    except (IndexError, ValidationError):
        return "", False
    return (email, address.verified) if len(email) <= 254 else ("", False)


def _refused(request: HttpRequest, reason: object, *, status: int) -> HttpResponse:
    return render(request, "socialaccount/refused.html", {"reason": reason}, status=status)
