"""What the avatar says to a wish about follow-ups, and to word of how a plan went."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from avatars.chat.answering.inquiry import Candidate, Inquiry
from avatars.chat.initiative.words import is_question, wish_in
from avatars.chat.models import FollowUp, Message
from avatars.memory.models import Preferences
from brainhub.brain.models import Experience
from brainhub.language.matching import FITS


def wish_granted(inquiry: Inquiry) -> Candidate | None:
    """Only the words. `follow_ups_note` acts on the wish when the turn is recorded."""
    if not inquiry.owner or not (wish := wish_in(inquiry.said)):
        return None
    inquiry.restate(inquiry.said)
    with inquiry.in_its_language():
        if inquiry.owner.is_anonymous:
            text = _("I cannot follow up here, because I do not know who you are.")
        elif wish == "stop":
            text = _("I have stopped following up, and will write only when you do.")
        elif wish == "tell" and inquiry.last_status == Experience.Status.UNKNOWN:
            text = _("I will tell you as soon as I can answer. Follow-ups are on; say “stop following up” to end them.")
        else:
            text = _("Follow-ups are on, so I may come back to open matters. Say “stop following up” to end them.")
    return Candidate(text, 1, _("The message says whether the avatar may follow up."), is_final=True)


def from_news(inquiry: Inquiry) -> Iterator[Candidate]:
    """The provider that acknowledges a reply to "How did it go?"."""
    owner = inquiry.owner
    if not owner or inquiry.turn == 1 or is_question(inquiry.said) or not Preferences.of(owner.end_user).follow_ups:
        return
    last = Message.objects.filter(conversation=owner.conversation_id).order_by("-created_at").values("pk")[:1]
    if FollowUp.objects.filter(pk__in=last, kind=FollowUp.Kind.PLAN).exists():
        with inquiry.in_its_language():
            text = _("Thank you for telling me.")
        yield Candidate(text, FITS, _("The message replies to a follow-up."), is_final=True)
