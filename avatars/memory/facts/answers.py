"""Answers a user's question about themselves, in their own words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from uuid import UUID

from django.utils import dateformat
from django.utils.translation import gettext as _

from avatars.memory.facts.attention import FADED, attention_of, by_attention
from avatars.memory.facts.learning import claim_of, is_assistant
from avatars.memory.facts.selectors import MOST_SEARCHED, facts_about
from avatars.memory.models import Episode, Fact
from avatars.memory.owners import Owner
from avatars.memory.reading.claims import gist
from avatars.memory.reading.questions import Question
from avatars.memory.reading.statements import claims_in, is_question
from avatars.memory.reading.words import PETS, role_in
from avatars.memory.recall import recall

MOST_TOLD = 12
MOST_QUOTED = 3


@dataclass(frozen=True, slots=True)
class Answer:
    text: str
    is_known: bool = True
    is_meant: bool = True  # False where the question may as well be for the avatar's own knowledge.
    recalled: tuple[UUID, ...] = ()
    forgotten: tuple[UUID, ...] | None = None  # The facts and episodes that are to go, where the user asked for that.


def answer_for(*, owner: Owner, question: Question, now: datetime) -> Answer | None:
    """None where the memory has nothing to do with the question. `now` is in the user's zone."""
    stored = owner.rows(Fact).filter(speaker="").order_by("-lasting", "-attended_at")[:MOST_SEARCHED]
    facts = sorted(stored, key=lambda fact: fact.valid_from)
    current = [fact for fact in facts if fact.valid_until is None]
    wish, about = question.wish, question.about
    if wish == "forget":
        return _forgetting(owner, facts, about, now)
    if wish == "everything" or (wish == "told" and not about and not question.start):
        vivid = [fact for fact in by_attention(current, now) if attention_of(fact, now) >= FADED]
        return _telling(vivid, now, renews=False) or Answer(
            _("You have not told me anything about yourself yet."), False
        )
    if wish == "told":
        return _told(owner, question, current, now) or _untold()
    if wish == "when":
        dated = [fact for fact in facts_about(current, about) if fact.starts_on or fact.kind == Fact.Kind.EVENT]
        dated = dated or [fact for fact in facts_about(current, about) if fact.topic == "my birthday"]
        return _telling(dated[::-1], now) or (_untold(is_meant=False) if question.looks_back else None)
    if wish == "doings":
        return (
            _telling([fact for fact in current if fact.kind == Fact.Kind.EVENT and _falls_in(fact, question)], now)
            or _untold()
        )
    if wish == "whether":
        return _telling(facts_about(current, about), now) or _untold(is_meant=False)
    held = current if about == "plan" or not question.end else _held_on(facts, question.end, now)
    if wish == "topic":
        if question.is_of_before:
            held = [fact for fact in facts if fact.valid_until and _on_topic([fact], question, now)][-1:] or held
        return _telling(_on_topic(held, question, now), now) or _untold(is_meant=question.is_plain)
    found = _on_thing(held, about)
    if wish == "where":
        return _telling([fact for fact in found if fact.topic.endswith("/place")], now)
    if question.looks_back and not question.end:
        found = [fact for fact in _on_thing(facts, about) if fact.valid_until][-1:] + found
    return _telling(found, now) or _untold(is_meant=False)


def _untold(*, is_meant: bool = True) -> Answer:
    return Answer(_("I don't know. You have not told me that."), is_known=False, is_meant=is_meant)


def _held_on(facts: Sequence[Fact], day: date, now: datetime) -> list[Fact]:
    end = datetime.combine(day, time.max, now.tzinfo)
    return [fact for fact in facts if fact.valid_from <= end and (fact.valid_until is None or fact.valid_until > end)]


def _falls_in(fact: Fact, question: Question) -> bool:
    if not (question.start and question.end):
        return True
    return bool(fact.starts_on and fact.ends_on and fact.starts_on <= question.end and fact.ends_on >= question.start)


def _on_topic(facts: Sequence[Fact], question: Question, now: datetime) -> list[Fact]:
    topic = question.about
    if topic == "plan":
        plans = [
            fact for fact in facts if fact.kind == Fact.Kind.PLAN and not fact.denied and _falls_in(fact, question)
        ]
        return [fact for fact in plans if question.start or not fact.ends_on or fact.ends_on >= now.date()]
    if topic in ("likes", "dislikes"):
        return by_attention(
            [each for each in facts if each.topic == "likes" and each.denied == (topic != "likes")], now
        )
    if topic in ("keeps", "pets"):
        found = [fact for fact in facts if fact.topic == "keeps" or _is_pet(fact)]
        found = [fact for fact in found if _is_pet(fact) and topic == "pets"] or found
        return [fact for fact in found if not fact.denied] or found
    topics = {"job": ("job", "employer"), "employer": ("job", "employer")}
    found = [fact for fact in facts if fact.topic in topics.get(topic, (topic,))]
    return [fact for fact in found if not fact.denied] or found


def _is_pet(fact: Fact) -> bool:
    return bool(re.fullmatch(PETS, fact.topic))


def _on_thing(facts: Sequence[Fact], thing: str) -> list[Fact]:
    """What the user has said of this very thing: "my kiln" is not "my kiln's shelf"."""
    thing = thing.removesuffix("'s name")
    wanted = gist(role_in(thing) or thing)
    found = [fact for fact in facts if not fact.inferred and gist(fact.topic.partition("/")[0]) == wanted]
    if thing in ("pet", "pets", "宠物"):
        found += [fact for fact in facts if _is_pet(fact) and fact not in found]
    if role_in(thing):  # "My daughter Emma" is "my daughter".
        people = (fact for fact in facts if fact.kind == Fact.Kind.PERSON and not fact.inferred and fact not in found)
        found += [fact for fact in people if wanted <= gist(fact.topic.partition("/")[0]) and thing.isascii()]
    found = found or [
        fact for fact in facts if fact.topic in ("has", "keeps", "drive", "ride") and wanted <= gist(fact.value)
    ]
    return [fact for fact in found if not fact.denied] or found if wanted else []


def _told(owner: Owner, question: Question, current: Sequence[Fact], now: datetime) -> Answer | None:
    facts = [] if question.start else by_attention(facts_about(current, question.about), now)
    if facts:
        return _telling(facts, now)
    if question.start and question.end:
        span = (
            datetime.combine(question.start, time.min, now.tzinfo),
            datetime.combine(question.end, time.max, now.tzinfo),
        )
        said = list(owner.rows(Episode).filter(at__range=span).defer("vector").order_by("-at")[:MOST_SEARCHED])
    else:
        said = _recalled(owner, question.about)
    wanted = gist(question.about)
    said = [
        each for each in said if not is_assistant(each) and not is_question(each.text) and wanted <= gist(each.text)
    ]
    lines = [_quoted(each.text, each.at.astimezone(now.tzinfo).date()) for each in said[:MOST_QUOTED]]
    return Answer("\n\n".join(lines)) if lines else None


def _recalled(owner: Owner, words: str) -> list[Episode]:
    ids = [pk for each in recall(owner=owner, query=words, k=MOST_TOLD * 2) for pk in each.message_ids]
    episodes = Episode.objects.filter(memory=owner.memory, message_id__in=ids).defer("vector")
    return sorted(episodes, key=lambda episode: ids.index(episode.message_id))


def _forgetting(owner: Owner, facts: Sequence[Fact], about: str, now: datetime) -> Answer:
    claims = claims_in(about, now)  # "I live in Lyon" may have been learned from "I moved to Lyon".
    found = [fact for fact in facts if any(claim.repeats(claim_of(fact)) for claim in claims)]
    found = found or facts_about(facts, about) or _on_thing(facts, about)
    wanted = gist(about)
    said = [each for each in _recalled(owner, about) if wanted and wanted <= gist(each.text)]
    if not found and not said:
        return Answer(_("You have not told me that, so there is nothing to forget."), is_meant=False, forgotten=())
    return Answer(_("I have forgotten that."), forgotten=tuple(each.pk for each in [*found, *said]))


def _telling(facts: Sequence[Fact], now: datetime, *, renews: bool = True) -> Answer | None:
    """A list of everything renews nothing, or nothing on it would ever fade. No allergy is left off for room."""
    told = [fact for place, fact in enumerate(facts) if place < MOST_TOLD or fact.lasting]
    lines = dict.fromkeys(_line(fact, now) for fact in told)
    return Answer("\n\n".join(lines), recalled=tuple(fact.pk for fact in told if renews)) if lines else None


def _line(fact: Fact, now: datetime) -> str:
    if fact.inferred:
        return _("My own impression, which you did not tell me: %(text)s") % {"text": fact.text}
    if not (fact.starts_on and fact.ends_on):
        return _quoted(fact.text, fact.valid_from.astimezone(now.tzinfo).date())
    about = {"words": fact.text, "start": _day(fact.starts_on), "end": _day(fact.ends_on)}
    if fact.starts_on == fact.ends_on:
        return _("On %(start)s. You told me: “%(words)s”") % about
    return _("Between %(start)s and %(end)s. You told me: “%(words)s”") % about


def _quoted(words: str, day: date) -> str:
    return _("You told me on %(day)s: “%(words)s”") % {"day": _day(day), "words": words}


def _day(day: date) -> str:
    # Translators: a date, in Django's format characters.
    return dateformat.format(day, _("j F Y"))
