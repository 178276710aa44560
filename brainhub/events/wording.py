"""How the journal's codes read on a page."""

from django.utils.translation import gettext_lazy as _

TOPICS = {
    "avatar": _("Avatars"),
    "document": _("Documents"),
    "answer": _("Answers"),
    "member": _("Members"),
    "key": _("API keys"),
    "job": _("Failed jobs"),
}

KINDS = {
    "answer.confirmed": _("Answer marked helpful"),
    "answer.corrected": _("Answer corrected"),
    "answer.given": _("Question asked"),
    "answer.rejected": _("Answer marked not helpful"),
    "avatar.consent_recorded": _("Consent recorded"),
    "avatar.consent_withdrawn": _("Consent withdrawn"),
    "avatar.created": _("Avatar created"),
    "avatar.deleted": _("Avatar deleted"),
    "avatar.link_renewed": _("Public link replaced"),
    "avatar.published": _("Avatar published"),
    "avatar.unpublished": _("Avatar made a draft"),
    "avatar.updated": _("Avatar changed"),
    "conversation.deleted": _("Conversation deleted"),
    "document.added": _("Document added"),
    "document.deleted": _("Document deleted"),
    "document.failed": _("Document could not be read"),
    "document.ready": _("Document read"),
    "document.retried": _("Document queued again"),
    "invitation.created": _("Invitation made"),
    "invitation.revoked": _("Invitation revoked"),
    "job.done": _("Job done"),
    "job.failed": _("Job failed"),
    "key.created": _("API key created"),
    "key.revoked": _("API key revoked"),
    "member.joined": _("Member joined"),
    "member.left": _("Member left"),
    "member.removed": _("Member removed"),
    "member.role_changed": _("Role changed"),
    "tenant.branched": _("Another workspace created"),
    "tenant.created": _("Workspace created"),
    "tenant.renamed": _("Workspace renamed"),
}

# The page that shows an entry's subject, by the first word of its kind.
ROUTES = {"avatar": "documents:list", "document": "documents:detail", "answer": "chat:answer"}
