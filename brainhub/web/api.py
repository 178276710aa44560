"""What every API route shares: the shape of errors and lists, and how bodies are read."""

import io
import logging
import math
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import IO, Any

from django.conf import settings
from django.core import exceptions as django
from django.http import Http404, HttpRequest, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from rest_framework import exceptions, negotiation, pagination, parsers, serializers
from rest_framework.fields import SkipField
from rest_framework.request import Request
from rest_framework.response import Response

from brainhub.language.encoders import EncoderUnavailable
from brainhub.web.outages import RETRY_SECONDS

logger = logging.getLogger(__name__)

MAX_PAGE = 500
MAX_DEPTH = 100
MAX_ITEMS = 250_000  # Serializers would check every item of a list before its length.
MAX_FAULTS = 100  # Named in one error.


def error_body(code: str, message: str) -> dict[str, Any]:
    return {"error": {"code": code, "message": message}}


def refusal_headers(error: exceptions.APIException) -> dict[str, str]:
    """For the doors that DRF does not answer at."""
    if isinstance(error, TooMany | Unavailable):
        return {"Retry-After": str(error.wait)}
    return {"WWW-Authenticate": "Bearer"} if error.status_code == 401 else {}


def exception_handler(error: Exception, context: dict[str, Any]) -> Response | None:
    """Gives the errors of services and serializers one shape."""
    from rest_framework import views  # Importing it loads this module's parser.

    if isinstance(error, OverQuota):
        error = Refusal(" ".join(error.messages), code="quota_exceeded", status=403)
    elif isinstance(error, django.ValidationError):
        error = exceptions.ValidationError(serializers.as_serializer_error(error))
    elif isinstance(error, django.PermissionDenied):
        error = exceptions.PermissionDenied(str(error) or None)
    elif isinstance(error, Http404 | django.ObjectDoesNotExist):
        error = exceptions.NotFound()
    elif isinstance(error, EncoderUnavailable):
        logger.error("%s", str(error))  # Its advice is for the operator.
        error = Unavailable(_("Something went wrong on our side. Ask again in a moment."))
    elif isinstance(error, django.SuspiciousOperation):
        error = exceptions.ParseError(str(error))
    response = views.exception_handler(error, context)
    if response is not None and isinstance(error, exceptions.APIException):
        response.data = error_body(error.default_code, " ".join(islice(_messages(error.detail), MAX_FAULTS)))
    return response


def _messages(detail: Any, place: str = "") -> Iterator[str]:
    if isinstance(detail, Mapping):
        for name, inner in detail.items():
            general = name in {"non_field_errors", django.NON_FIELD_ERRORS}
            yield from _messages(inner, place if general else f"{place}.{name}".lstrip("."))
    elif isinstance(detail, list):
        for index, inner in enumerate(detail):
            yield from _messages(inner, place if isinstance(inner, str) else f"{place}.{index}")
    else:
        yield f"{place}: {detail}" if place else str(detail)


@csrf_exempt
def unknown_route(request: HttpRequest) -> JsonResponse:
    # A malformed id lands here, and reads like any other id that does not exist.
    return JsonResponse(error_body("not_found", str(exceptions.NotFound.default_detail)), status=404)


class IdField(serializers.UUIDField):
    """Ids are opaque, so a malformed one is simply one that does not exist."""

    def to_internal_value(self, data: Any) -> Any:
        if data == "" and not self.required:
            raise SkipField
        try:
            return super().to_internal_value(str(data))
        except exceptions.ValidationError:
            raise exceptions.NotFound from None


class Unavailable(exceptions.APIException):
    status_code = 503
    default_code = "unavailable"
    wait = RETRY_SECONDS


class Outage(Unavailable):
    def __init__(self) -> None:
        super().__init__(_("A service that Brainhub needs is away or full. Try again in a moment."))


class Refusal(exceptions.APIException):
    def __init__(self, detail: str, *, code: str, status: int) -> None:
        super().__init__(detail)
        self.default_code, self.status_code = code, status


class TooMany(Refusal):
    """The same request will be welcome after `wait` seconds, which DRF sends as `Retry-After`."""

    def __init__(self, detail: str, *, wait: float, code: str = "rate_limited") -> None:
        super().__init__(detail, code=code, status=429)
        self.wait = max(1, math.ceil(wait))


class OverQuota(django.ValidationError):
    """Waiting will not help. Forms and jobs show it like any other refusal of a service."""


class TooLarge(exceptions.APIException):
    status_code = 413
    default_code = "too_large"


def size_refusal(limit: int) -> TooLarge:
    return TooLarge(_("A request may hold at most %(size)d MB.") % {"size": limit // 2**20})


class JSONParser(parsers.JSONParser):
    """DRF's parser, with a limit on size and depth."""

    def parse(self, stream: IO[Any], media_type: str | None = None, parser_context: Any = None) -> Any:
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        body = stream.read(limit + 1)
        if len(body) > limit:
            raise size_refusal(limit)
        try:
            data = super().parse(io.BytesIO(body.removeprefix(b"\xef\xbb\xbf")), media_type, parser_context)
        except RecursionError:
            raise exceptions.ParseError(_("The JSON is nested too deeply.")) from None
        _check_shape(data)
        return data


def _check_shape(data: Any) -> None:
    level = [data]
    for _depth in range(MAX_DEPTH + 1):
        if not (holders := [each for each in level if isinstance(each, list | dict)]):
            return
        if max(map(len, holders)) > MAX_ITEMS:
            raise TooLarge(_("A list or an object may hold at most %(count)d items.") % {"count": MAX_ITEMS})
        level = [item for each in holders for item in (each.values() if isinstance(each, dict) else each)]
    raise exceptions.ParseError(_("The JSON is nested too deeply."))


class AlwaysJSON(negotiation.DefaultContentNegotiation):
    """Downloads are asked for with any `Accept`, which must not turn them into a 406."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: str | None = None) -> Any:
        return renderers[0], renderers[0].media_type


class Pagination(pagination.CursorPagination):
    page_size = 100

    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> Any:
        try:
            return super().paginate_queryset(queryset, request, view)
        except ValueError:
            if not self.cursor:
                raise
            # It decodes, but to a position that this list's order cannot hold.
            raise exceptions.NotFound(self.invalid_cursor_message) from None

    def get_page_size(self, request: Request) -> int:
        field = serializers.IntegerField(min_value=1, max_value=MAX_PAGE)
        try:
            return field.run_validation(request.query_params.get("limit", self.page_size))
        except exceptions.ValidationError as error:
            raise exceptions.ValidationError({"limit": error.detail}) from None

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"results": data, "next": self.get_next_link()})
