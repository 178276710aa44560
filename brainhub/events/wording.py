"""How the journal's and the jobs' codes read on a page."""

from django.utils.translation import gettext_lazy as _

TOPICS = {"avatar": _("Avatars"), "document": _("Documents"), "answer": _("Answers"), "job": _("Failed jobs")}
