from io import BytesIO

from django.core.exceptions import ValidationError
from django.http import FileResponse
from django.utils.text import slugify
from django.utils.translation import gettext as _

from avatars.teams.goals.exports import markdown_of, word_of
from avatars.teams.models import Goal

MARKDOWN, WORD = "markdown", "word"
WORD_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"


def download_response(goal: Goal, *, file_type: str) -> FileResponse:
    if goal.status != Goal.Status.DONE:
        raise ValidationError(_("Only a goal that is done can be exported."))
    name = slugify(goal.text[:60], allow_unicode=True) or goal.kind
    if file_type == WORD:
        content, name, content_type = word_of(goal), f"{name}.docx", WORD_TYPE
    else:
        content, name, content_type = markdown_of(goal).encode(), f"{name}.md", "text/markdown; charset=utf-8"
    return FileResponse(BytesIO(content), as_attachment=True, filename=name, content_type=content_type)
