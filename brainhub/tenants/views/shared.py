from uuid import UUID

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme

from brainhub.tenants.authentication import SESSION_TENANT

PAGE_SIZE = 50


def safe_next(request: HttpRequest) -> str | None:
    url = request.POST.get("next", "")
    return url if url_has_allowed_host_and_scheme(url, allowed_hosts=None) else None


def provider_name() -> str:
    """What the host calls their OpenID provider, or nothing if they have set none."""
    return settings.BRAINHUB_OIDC_NAME if settings.BRAINHUB_OIDC_URL and settings.BRAINHUB_OIDC_CLIENT_ID else ""


def enter(request: HttpRequest, tenant_id: UUID) -> HttpResponse:
    """Makes a workspace the one in use, and opens it."""
    request.session[SESSION_TENANT] = str(tenant_id)
    return redirect(settings.LOGIN_REDIRECT_URL)
