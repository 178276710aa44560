"""These routes have no namespace, because allauth finds them by its own names."""

from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path
from django.utils.module_loading import import_string
from django.views.decorators.cache import never_cache

from brainhub.tenants.views import security
from brainhub.tenants.views.shared import provider_name

View = Callable[[HttpRequest], HttpResponse]


def _mfa(name: str) -> View:
    """Imported on first use, so that a process pays no memory for what nobody uses."""

    @never_cache
    def two_factor(request: HttpRequest) -> HttpResponse:
        return import_string(f"allauth.mfa.{name}")(request)

    return two_factor


def _oidc(name: str) -> View:
    def single_sign_on(request: HttpRequest) -> HttpResponse:
        if not provider_name():
            raise Http404
        return import_string(f"brainhub.tenants.sign_in.oidc.{name}")(request)

    return single_sign_on


urlpatterns = [
    path("security/", security.index, name="mfa_index"),
    path("2fa/authenticate/", security.second_factor, name="mfa_authenticate"),
    path("2fa/reauthenticate/", _mfa("base.views.reauthenticate"), name="mfa_reauthenticate"),
    path("2fa/on/", _mfa("totp.views.activate_totp"), name="mfa_activate_totp"),
    path("2fa/off/", _mfa("totp.views.deactivate_totp"), name="mfa_deactivate_totp"),
    path("2fa/recovery/", _mfa("recovery_codes.views.view_recovery_codes"), name="mfa_view_recovery_codes"),
    path("2fa/recovery/new/", _mfa("recovery_codes.views.generate_recovery_codes"), name="mfa_generate_recovery_codes"),
    path("oidc/login/", _oidc("start"), name="oidc_start"),
    path("oidc/callback/", _oidc("callback"), name="oidc_callback"),
    path("oidc/unlink/", security.unlink, name="oidc_unlink"),
]
