"""What a person needs to know before they join. It is put together when read, so what is forgotten leaves it too."""

from dataclasses import dataclass

from avatars.chat.inbox.requests import asks_for_person
from avatars.chat.models import Handoff, Message
from avatars.chat.selectors import message_list
from avatars.memory.facts import facts_current, facts_search
from avatars.memory.owners import Owner
from avatars.profiles.models import Avatar
from brainhub.brain.models import Experience

RECENT = 40  # Messages.
SHOWN = 5  # Of each kind.


@dataclass(frozen=True, slots=True)
class Failure:
    question: str
    answer: str
    kind: Handoff.Reason


@dataclass(frozen=True, slots=True)
class Summary:
    asked: list[str]
    failed: list[Failure]
    findings: list[str]
    remembered: list[str]


def summary_of(handoff: Handoff) -> Summary:
    messages = list(message_list(conversation=handoff.conversation).reverse()[:RECENT])[::-1]
    said = [each.text for each in messages if each.role == Message.Role.USER and not asks_for_person(each.text)]
    failures = dict.fromkeys(filter(None, map(_failure, messages)))
    findings: list = next((each.findings for each in reversed(messages) if each.findings), [])
    asked = list(dict.fromkeys(said))[-SHOWN:]
    return Summary(asked, list(failures)[-SHOWN:], [each["text"] for each in findings], _remembered(handoff, asked))


def _failure(answer: Message) -> Failure | None:
    if not (experience := answer.experience):
        return None
    if experience.status == Experience.Status.UNKNOWN:
        kind = Handoff.Reason.UNKNOWN
    elif experience.status == Experience.Status.HANDED_OFF and not answer.hands_off:
        kind = Handoff.Reason.RED_FLAG
    elif any(not each.helpful for each in experience.feedback.all()):
        kind = Handoff.Reason.UNHELPFUL
    else:
        return None
    return Failure(experience.request, experience.reply, kind)


def _remembered(handoff: Handoff, asked: list[str]) -> list[str]:
    """What never fades, such as an allergy, and what bears on the questions."""
    conversation = handoff.conversation
    avatar = Avatar.objects.filter(respondent=conversation.respondent_id).first()
    owner = Owner.of(conversation.end_user, avatar, conversation.pk)
    stated = {fact.text: fact.lasting for fact in facts_current(owner).filter(inferred=False)}
    related = {each.text for each in facts_search(owner=owner, query=" ".join(asked), k=SHOWN)}
    return [text for text, lasting in stated.items() if lasting or text in related]
