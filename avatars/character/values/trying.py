"""Tries a question against an avatar's values alone, with nobody's memory and nothing recorded."""

from dataclasses import dataclass

from django.utils import translation

from avatars.character.selectors import character_of
from avatars.character.values.asking import Asked, asked_in
from avatars.character.values.opinions import options_of, view_on
from avatars.character.values.selectors import values_of
from avatars.character.values.telling import reason_text
from avatars.character.values.utility import Person
from avatars.profiles.models import Avatar
from avatars.profiles.selectors import INSIDERS
from brainhub.brain.repertoire import repertoire_of
from brainhub.language.text import language_of
from brainhub.tenants.actors import Actor


@dataclass(frozen=True, slots=True)
class Weighed:
    thing: str
    utility: float
    barred: bool
    reasons: list[dict[str, str | float]]


@dataclass(frozen=True, slots=True)
class Trial:
    answer: str | None
    options: list[Weighed]


def values_try(*, actor: Actor, avatar: Avatar, question: str) -> Trial:
    """A thing's bare name will do for a question."""
    actor.require(*INSIDERS)
    values, language = values_of(avatar), language_of(question)
    options = options_of(values, asked_in(question) or Asked(question, for_opinion=True, bare=True))
    character, repertoire = character_of(avatar), repertoire_of(avatar.mind_id)
    with translation.override("zh-hans" if language == "zh" else "en"):
        view = view_on(values, options, character=character, repertoire=repertoire, person=Person(), language=language)
    if not view:
        return Trial(None, [])
    weighed = [
        Weighed(
            each.thing,
            round(each.utility, 3),
            each.barred,
            [{"text": reason_text(each.thing, reason), "amount": round(reason.amount, 3)} for reason in each.reasons],
        )
        for each in view.appraisals
    ]
    return Trial(view.text, weighed)
