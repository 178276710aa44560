"""What several of the brain's pages do alike."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

from brainhub.brain.reports.answers import with_verdict
from brainhub.brain.sharing.rollback import Preview

PAGE = 50
ANSWERS_PAGE = 10
DRAFT = "lesson_draft"  # In the session: what the next form for a new skill or rule opens with.


def page_of(request: HttpRequest, rows: QuerySet, size: int = PAGE) -> Page:
    return Paginator(rows, size).get_page(request.GET.get("page"))


@contextmanager
def refusals_as_toasts(request: HttpRequest) -> Iterator[None]:
    """For a button with no form in which to show why a service refused."""
    try:
        yield
    except ValidationError as refusal:
        messages.error(request, " ".join(refusal.messages))


def previewed(request: HttpRequest, preview: Preview) -> dict[str, Any]:
    """What `brain/_preview.html` shows."""
    return {"preview": preview, "page": page_of(request, with_verdict(preview.answers), ANSWERS_PAGE)}
