from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.forms import Form
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme

from brainhub.tenants.authentication import SESSION_TENANT

PAGE_SIZE = 50


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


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


@contextmanager
def errors_on(form: Form) -> Iterator[None]:
    """A service's refusal becomes the form's error."""
    try:
        yield
    except ValidationError as error:
        form.add_error(None, error)


@contextmanager
def errors_as_toasts(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        messages.error(request, " ".join(error.messages))
