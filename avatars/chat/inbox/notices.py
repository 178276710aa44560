"""What the user is told about who has their conversation."""

from uuid import UUID

from django.utils.translation import gettext as _

from avatars.chat.inbox.presence import anybody_there


def outlook(*, respondent_id: UUID) -> str:
    if anybody_there(respondent_id=respondent_id):
        return _("I have passed this conversation to a person. Somebody is there now, and can join you here.")
    return _(
        "I have passed this conversation to a person. Nobody is there right now, so their reply will appear here "
        "later. Meanwhile you can go on asking me."
    )


def joined(person: str) -> str:
    if person:
        return _("%(person)s has joined. You are now talking to a person.") % {"person": person}
    return _("You are now talking to a person.")


def forwarded() -> str:
    return _("Your message has gone to the person who has this conversation.")


def handed_back(respondent: str) -> str:
    return _("The person has handed the conversation back. You are talking to %(name)s, an AI, again.") % {
        "name": respondent
    }


def left_waiting(respondent: str) -> str:
    return _("The person is away, so their reply will come later. Meanwhile you are talking to %(name)s, an AI.") % {
        "name": respondent
    }
