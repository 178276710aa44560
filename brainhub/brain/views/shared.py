"""What several of the brain's pages do alike."""

from typing import Any

from django.http import HttpRequest

from brainhub.brain.reports.answers import with_verdict
from brainhub.brain.sharing.rollback import Preview
from brainhub.web.paging import page_of

ANSWERS_PAGE = 10
DRAFT = "lesson_draft"  # In the session: what the next form for a new skill or rule opens with.


def previewed(request: HttpRequest, preview: Preview) -> dict[str, Any]:
    """What `brain/_preview.html` shows."""
    return {"preview": preview, "page": page_of(request, with_verdict(preview.answers), ANSWERS_PAGE)}
