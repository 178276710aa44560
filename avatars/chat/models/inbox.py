from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from avatars.chat.models.conversations import Conversation, Message
from brainhub.brain.models import Insight
from brainhub.tenants.actors import Actor
from brainhub.tenants.models import Record


class Handoff(Record):
    """A conversation's stay in the inbox. It points to the user's words, and holds none of them."""

    in_directory = True

    class Reason(models.TextChoices):
        REQUESTED = "requested", _("Asked for a person")
        RED_FLAG = "red_flag", _("Red flag")
        UNKNOWN = "unknown", _("Did not know, again and again")
        UNHELPFUL = "unhelpful", _("Not helpful, again and again")
        UNCLAIMED = "unclaimed", _("No member of the team would take it")

    class Status(models.TextChoices):
        WAITING = "waiting", pgettext_lazy("hand-off", "Waiting")
        JOINED = "joined", pgettext_lazy("hand-off", "With a person")
        DONE = "done", pgettext_lazy("hand-off", "Done")

    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="handoffs")
    reason = models.CharField(max_length=16, choices=Reason)
    status = models.CharField(max_length=16, choices=Status, default=Status.WAITING)
    answer = models.ForeignKey(Message, models.SET_NULL, null=True, related_name="+")  # The one that failed.
    language = models.CharField(max_length=16)  # In which the user is told what happens.
    # Who has it, or had it last: a member, or a helpdesk's key.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    key_id = models.UUIDField(null=True)
    person = models.CharField(max_length=100, blank=True)  # The name that the user sees.
    active_at = models.DateTimeField(default=timezone.now)  # When it was opened, joined, replied to or left.

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["conversation"], condition=~models.Q(status="done"), name="one_handoff")
        ]
        indexes = [models.Index(fields=["tenant", "status", "active_at"], name="handoffs_by_status")]

    @property
    def question(self) -> str:
        return self.answer.experience.request if self.answer and self.answer.experience else self.conversation.title

    @property
    def holder(self) -> str:
        """As colleagues know them."""
        return str(self.user or self.person)

    def is_with(self, actor: Actor) -> bool:
        return self.status == self.Status.JOINED and (self.user_id, self.key_id) == (actor.user_id, actor.key_id)


class Reply(Record):
    """What makes a person's message one that can become a skill. It shares its id with the message."""

    handoff = models.ForeignKey(Handoff, models.CASCADE, related_name="replies")
    message = models.OneToOneField(Message, models.CASCADE, related_name="reply")
    skill = models.ForeignKey(Insight, models.SET_NULL, null=True, related_name="+")
