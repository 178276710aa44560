"""An avatar's view on what a question asks about, for the chat and for trying it out."""

from dataclasses import dataclass
from functools import partial

from avatars.character.models import Character
from avatars.character.values.asking import Asked, options_in
from avatars.character.values.names import key_of
from avatars.character.values.telling import view_text
from avatars.character.values.utility import Appraisal, Person, Values, appraise, ranked
from brainhub.brain.repertoire import Repertoire
from brainhub.brain.texts import vector_of
from brainhub.language.text import language_of

CLASSES_CHECKED = 6  # Against the boundaries, for each option.


@dataclass(frozen=True, slots=True)
class View:
    text: str
    appraisals: list[Appraisal]  # The best first.


def options_of(values: Values, asked: Asked) -> list[str]:
    """Empty unless the avatar knows one of them. A known one is spelt as its admin wrote it."""

    def is_known(name: str) -> bool:
        return key_of(name) in values.names

    options = options_in(asked.subject, is_known)
    if not (all if asked.bare else any)(map(is_known, options)):
        return []
    return list({values.key(option): values.names.get(key_of(option), option) for option in options}.values())


def view_on(
    values: Values, options: list[str], *, character: Character, repertoire: Repertoire, person: Person, language: str
) -> View | None:
    """None where none of its stances bears on any option. The text is in the language that is active."""
    weigh = partial(appraise, values, patience=character.patience, altruism=character.altruism, person=person)
    if not any(weigh(option).has_view for option in options):
        return None
    appraisals = ranked(weigh(option, forbidden=_forbidden(values, option, repertoire)) for option in options)

    def name(thing: str) -> str:
        spellings = [thing, *(values.names.get(key, thing) for key in values.spellings(values.key(thing)))]
        return next((each for each in spellings if language_of(each) == language), thing)

    return View(view_text(appraisals, name), appraisals)


def _forbidden(values: Values, option: str, repertoire: Repertoire) -> list[str]:
    if not repertoire.boundaries.lessons:
        return []
    names = [option, *(values.names[key] for key in values.lineage(values.key(option))[1:CLASSES_CHECKED])]
    topics = {values.key(lesson.name) for lesson in repertoire.boundaries.lessons}
    named = [values.names.get(key, option) for key in values.lineage(values.key(option)) if key in topics]
    matches = ((name, repertoire.boundaries.match(name, partial(vector_of, name))) for name in names)
    return named or [name for name, match in matches if match and match.fits]
