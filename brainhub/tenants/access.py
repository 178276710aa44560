"""The two doors for an actor: `requires` for a page, `Endpoint` for an API route."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.contrib.auth.views import redirect_to_login
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django_htmx.http import HttpResponseClientRefresh
from django_htmx.middleware import HtmxDetails
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework import authentication, exceptions, serializers, throttling, views
from rest_framework.request import Request
from rest_framework.response import Response

from brainhub.tenants import receipts
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.authentication import actor_for_bearer
from brainhub.tenants.rates import key_admit
from brainhub.web.api import Pagination

View = Callable[..., HttpResponseBase]

NO_KEY = _("Send a valid API key as “Authorization: Bearer KEY”.")


class ActorRequest(HttpRequest):
    """A request that has passed `requires`."""

    actor: Actor
    htmx: HtmxDetails


def requires(*any_of: Ability) -> Callable[[View], View]:
    """Lets in the members who have one of these abilities."""

    def decorator(view: View) -> View:
        @wraps(view)
        def guarded(request: Any, *args: Any, **kwargs: Any) -> HttpResponseBase:
            if request.actor:
                request.actor.require(*any_of)
                return view(request, *args, **kwargs)
            if request.htmx:
                return HttpResponseClientRefresh()  # A redirect would put the sign-in page inside the fragment.
            if request.user.is_authenticated:
                return redirect("tenants:none")
            return redirect_to_login(request.get_full_path())

        return guarded

    return decorator


def actor_admitted(authorization: str) -> Actor:
    """For the doors that pass through neither the middleware nor `Endpoint`."""
    if not (actor := actor_for_bearer(authorization)):
        raise exceptions.NotAuthenticated(NO_KEY)
    key_admit(actor)
    return actor


class KeyAuthentication(authentication.BaseAuthentication):
    def authenticate(self, request: Any) -> tuple[None, Actor]:
        if not request.actor:
            raise exceptions.NotAuthenticated(NO_KEY)
        return None, request.actor

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class KeyScheme(OpenApiAuthenticationExtension):
    target_class = KeyAuthentication
    name = "key"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class KeyThrottle(throttling.BaseThrottle):
    def allow_request(self, request: Request, view: Any) -> bool:
        if isinstance(request.auth, Actor):
            key_admit(request.auth)
        return True


class Endpoint(views.APIView):
    authentication_classes = [KeyAuthentication]
    throttle_classes = [KeyThrottle]
    idempotent = True  # Whether a POST honours `Idempotency-Key`.

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        post = getattr(self, "post", None)
        if post and self.idempotent and isinstance(request.auth, Actor) and request.headers.get(receipts.HEADER):
            # DRF looks the handler up next, on this instance, which serves one request.
            self.post = lambda *args, **kwargs: receipts.once(request, self.actor, lambda: post(*args, **kwargs))

    @property
    def actor(self) -> Actor:
        return cast(Actor, self.request.auth)

    def valid(self, serializer: type[serializers.Serializer], *, partial: bool = False) -> dict[str, Any]:
        """The body, or for a GET the query string, as the serializer reads it."""
        data = self.request.query_params.dict() if self.request.method == "GET" else self.request.data
        if type(data) is dict and not partial:
            data = {name: value for name, value in data.items() if value is not None}  # Null reads as "not given".
        reader = serializer(data=data, partial=partial)
        reader.is_valid(raise_exception=True)
        return dict(reader.validated_data)

    def reply(self, row: Any, serializer: type[serializers.BaseSerializer], status: int = 200) -> Response:
        return Response(serializer(row, context={"actor": self.actor}).data, status=status)

    def page(self, rows: QuerySet, serializer: type[serializers.BaseSerializer], order: str = "created_at") -> Response:
        paginator = Pagination()
        paginator.ordering = (order, "pk")
        page = paginator.paginate_queryset(rows, self.request)
        return paginator.get_paginated_response(serializer(page, many=True, context={"actor": self.actor}).data)
