"""How a character puts an answer: what it says before and after it, and the layout. Pure."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from avatars.character.models import Character
from avatars.character.mood import Mood
from avatars.character.stories import Story, story_told
from avatars.character.voice import Voice

LOW, HIGH, VERY_HIGH = 0.4, 0.6, 0.8

Remark = tuple[str, str]  # The setting behind it, and its words.


@dataclass(frozen=True, slots=True)
class Situation:
    language: str = "en"
    is_answer: bool = True  # It tells something, and is no courtesy or question back.
    is_unknown: bool = False
    is_first: bool = True
    confidence: float = 1
    source: str = ""
    abusive: bool = False
    wants_it_plain: bool = False
    form_asked: str = ""
    form_asked_before: str = ""  # Earlier in the conversation.
    story: Story | None = None  # One that fits, and has not been told.
    mood: Mood = field(default_factory=Mood)


@dataclass(frozen=True, slots=True)
class Manner:
    before: str = ""
    after: str = ""
    form: str = ""
    causes: tuple[str, ...] = ()


def voice_in(character: Character, language: str) -> Voice:
    return Voice(**character.voice.get(language, {}))


def manner_for(character: Character, situation: Situation) -> Manner:
    """Its words are in the active language. With every setting in the middle and an even mood, there are none."""
    voice = voice_in(character, situation.language)
    form = situation.form_asked if character.obedience >= HIGH else ""
    form = form or (situation.form_asked_before if character.obedience >= VERY_HIGH else "")
    before, after = list(_firmness(character, situation)), list(_cautions(character, situation))
    if not (situation.abusive or situation.wants_it_plain or form == "brief"):
        before += _openings(character, situation, voice)
        after += _closings(character, situation, voice)
    causes = [*(cause for cause, _words in (*before, *after)), *(["obedience"] if form else [])]
    gap = "" if situation.language == "zh" else " "
    return Manner(
        before=gap.join(_in_voice(each, voice) for each in before),
        after="\n\n".join(_in_voice(each, voice) for each in after),
        form=form,
        causes=tuple(dict.fromkeys(causes)),
    )


def _firmness(character: Character, situation: Situation) -> Iterator[Remark]:
    if not situation.abusive:
        return
    if character.hostility >= VERY_HIGH:
        yield "hostility", _("I do not accept being spoken to like that. I will keep to the question.")
    elif character.hostility >= HIGH:
        yield "hostility", _("Please keep it civil.")
    elif character.hostility <= LOW:
        yield "hostility", _("I can tell that this is frustrating.")


def _cautions(character: Character, situation: Situation) -> Iterator[Remark]:
    if situation.is_answer and character.worry >= HIGH and situation.confidence <= character.worry:
        yield "worry", _("If much depends on this, it is worth checking with a person.")


def _openings(character: Character, situation: Situation, voice: Voice) -> Iterator[Remark]:
    mood = situation.mood.name
    if situation.is_unknown and character.agreeableness >= HIGH:
        yield "agreeableness", _("I am sorry that I cannot be of more use here.")
    if not situation.is_answer:
        return
    if mood == "subdued":
        yield "mood", _("I will keep to what I know.")
        return
    if voice.opener and character.extraversion > LOW:
        yield "voice", _sentence(voice.opener, situation.language, exclaim=False)
    elif situation.is_first and character.agreeableness >= HIGH:
        yield "agreeableness", _("Thank you for your question.") if voice.is_formal else _("I am glad you asked.")
    if mood == "cheerful":
        yield "mood", _("It is a pleasure to help.")


def _closings(character: Character, situation: Situation, voice: Voice) -> Iterator[Remark]:
    if not situation.is_answer:
        return
    if situation.source and character.conscientiousness >= HIGH:
        yield "conscientiousness", _("You can check this in “%(title)s”.") % {"title": situation.source}
    if situation.mood.name == "subdued":
        return
    if situation.story and character.openness >= HIGH:
        yield "openness", story_told(situation.story)
    if character.extraversion >= HIGH:
        yield "extraversion", _invitation(voice)
    if voice.sign_off and character.extraversion > LOW:
        yield "voice", _sentence(voice.sign_off, situation.language, exclaim=voice.is_lively)


def _invitation(voice: Voice) -> str:
    if voice.is_formal:
        return _("Please let me know if I may help further.")
    return _("Anything else?") if voice.is_terse else _("Tell me how it goes, if you like, or ask me more.")


def _sentence(phrase: str, language: str, *, exclaim: bool) -> str:
    return phrase + ("。！" if language == "zh" else ".!")[exclaim]


def _in_voice(remark: Remark, voice: Voice) -> str:
    cause, words = remark
    if cause in ("voice", "openness", "conscientiousness"):  # These hold the expert's words, or a title.
        return words
    if voice.is_formal:
        return words.replace("你", "您")
    if voice.is_casual:
        for long, short in (("I am", "I'm"), ("I will", "I'll"), ("t is", "t's"), ("do not", "don't"), ("您", "你")):
            words = words.replace(long, short)
    return words
