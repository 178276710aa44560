"""Replies for requests that no view could answer: a page for people, and the API's error for programs."""

import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views import defaults
from rest_framework.exceptions import APIException

from brainhub.web.api import Outage, TooLarge, error_body, refusal_headers, size_refusal
from brainhub.web.outages import is_outage

FOR_PROGRAMS = ("/api/", "/v1/", "/mcp", "/a2a/")


def server_error(request: HttpRequest) -> HttpResponse:
    """Called while the exception is being handled."""
    if is_outage(sys.exception()):
        return _refusal(request, Outage(), heading=_("Brainhub is unavailable for a moment"))
    if not request.path_info.startswith(FOR_PROGRAMS):
        return defaults.server_error(request)
    return JsonResponse(error_body("server_error", str(APIException.default_detail)), status=500)


def too_large(request: HttpRequest, *, limit: int) -> HttpResponse:
    return _refusal(request, size_refusal(limit), heading=_("That is too large to send."))


def _refusal(request: HttpRequest, error: Outage | TooLarge, *, heading: str) -> HttpResponse:
    status, headers = error.status_code, refusal_headers(error)
    if request.path_info.startswith(FOR_PROGRAMS):
        return JsonResponse(error_body(error.default_code, str(error.detail)), status=status, headers=headers)
    # Without the request, whose context would ask the database who is signed in.
    page = render_to_string("web/refusal.html", {"heading": heading, "explanation": error.detail})
    return HttpResponse(page, status=status, headers=headers)
