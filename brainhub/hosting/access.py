"""The host's two doors: `host_only` for a page, `HostEndpoint` for an API route."""

from functools import wraps
from hmac import compare_digest
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponseBase
from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework import authentication, exceptions
from rest_framework.request import Request

from brainhub.tenants.access import Endpoint, View
from brainhub.tenants.models import User, digest


class HostRequest(HttpRequest):
    """A request that has passed `host_only`."""

    user: User


def host_only(view: View) -> View:
    @wraps(view)
    def guarded(request: Any, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not (request.user.is_authenticated and request.user.is_host):
            raise Http404
        return view(request, *args, **kwargs)

    return guarded


class HostAuthentication(authentication.BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[None, None]:
        scheme, _space, secret = request.headers.get("Authorization", "").partition(" ")
        key = settings.BRAINHUB_HOST_KEY
        if not (key and scheme.lower() == "bearer" and compare_digest(digest(secret.strip()), digest(key))):
            raise exceptions.NotAuthenticated(_("Send the host's key, BRAINHUB_HOST_KEY, as the bearer key."))
        return None, None

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class HostScheme(OpenApiAuthenticationExtension):
    target_class = HostAuthentication
    name = "hostKey"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "The setting `BRAINHUB_HOST_KEY`."}


class HostEndpoint(Endpoint):
    authentication_classes = [HostAuthentication]  # type: ignore[list-item]
    idempotent = False  # Receipts belong to a tenant. Each of these routes is harmless to repeat.
