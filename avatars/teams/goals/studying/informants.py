"""Those whom a study asks, besides the library and the expert: a vocabulary, other avatars and the language model."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from posixpath import commonpath
from typing import cast

from avatars.chat.answering.inquiry import Candidate
from avatars.expertise.selectors import expertise_of, skeleton_get
from avatars.expertise.vocabulary import Term
from avatars.profiles.models import Avatar
from avatars.teams.answering import consult
from avatars.teams.goals.studying.findings import Ask, Finding, Question, key_of, unanswered
from avatars.teams.goals.studying.reading import MOST_SAID, answers_in
from avatars.teams.goals.writing.subject import CLOSE
from brainhub.brain.models import Domain, Scope
from brainhub.brain.repertoire import repertoire_of
from brainhub.brain.texts import substance
from brainhub.language.encoders import default_encoder
from brainhub.providers.proposing import list_in, propose, text_in
from knowledge.library.models import Source

MOST_COLLEAGUES = 6
MOST_QUESTIONS = 8  # To each of them.
MOST_TERMS = 40
MOST_PROPOSED = 12  # Of each kind, from the model.
MOST_NAME = 80

TASK = (
    "Help to study a topic, in the topic's language. Name its dimensions, the states that each can take, what a state "
    "implies, and what else should be asked. Answer the open questions first. Reply as "
    '{"dimensions": [{"name": "", "states": [{"name": "", "implies": ""}]}], "questions": [{"text": ""}]}.'
)


def from_vocabulary(avatar: Avatar, topic: str, known: Sequence[Finding]) -> Iterator[Finding]:
    """The terms that the topic or the library names. Where the topic is an outcome, every finding bears on it."""
    vocabulary = skeleton_get(expertise_of(avatar)).vocabulary
    if not (terms := [*vocabulary.outcomes, *vocabulary.findings][: 5 * MOST_TERMS]):
        return
    vectors = default_encoder().encode([topic, *(term.name for term in terms)])
    dimensions = {key_of(each.dimension) for each in known if each.dimension}

    def is_named(term: Term) -> bool:
        return any(substance(name) and substance(name) <= substance(topic) for name in (term.name, *term.values))

    named = [
        term for term, near in zip(terms, vectors[1:] @ vectors[0], strict=True) if near >= CLOSE or is_named(term)
    ]
    wholly = any(term in vocabulary.outcomes for term in named)
    for term in [each for each in terms if wholly or each in named or key_of(each.name) in dimensions][:MOST_TERMS]:
        yield from (Finding(term.name, value, source=avatar.name) for value in term.values[:MOST_PROPOSED] or [""])
        if term.question:
            yield Finding(further=term.question, source=avatar.name)


def colleagues_of(avatar: Avatar) -> list[Avatar]:
    """A team's members first, and then those whose domains are nearest."""
    members = set(Avatar.objects.filter(seats__team=avatar.pk).values_list("pk", flat=True))
    others = Avatar.objects.filter(is_team=False).exclude(pk=avatar.pk).select_related("mind__domain")

    def distance(other: Avatar) -> tuple[bool, int]:
        return other.pk not in members, -len(commonpath([_path(other), _path(avatar)]))

    return sorted(others.order_by("created_at"), key=distance)[:MOST_COLLEAGUES]


def from_colleague(colleague: Avatar, asker: Avatar, topic: str, known: Sequence[Finding]) -> Iterator[Finding]:
    questions = dict.fromkeys([Question(Ask.DIMENSIONS), Question(Ask.FURTHER), *unanswered(known)])
    heard = {each.sentence for each in known}
    for question in list(questions)[:MOST_QUESTIONS]:
        # The bare topic finds what no avatar was taught to call its dimensions.
        envelope = consult(colleague, topic if question.ask == Ask.DIMENSIONS else question.worded(topic))
        if not (envelope.is_answered and envelope.result and _may_share(envelope.result, colleague, asker)):
            continue
        cited = [each | {"supplied_by": colleague.name} for each in envelope.evidence]
        document = cited[0]["document_id"] if cited else ""
        found = [each for each in answers_in(envelope.text, question, is_reply=False) if each.sentence not in heard]
        heard.update(each.sentence for each in found)
        for each in found:
            yield replace(each, source=colleague.name, kind=Source.Kind.AVATAR, citations=cited, document_id=document)


def _may_share(result: Candidate, colleague: Avatar, asker: Avatar) -> bool:
    """Its documents' words, and the lessons whose scope reaches the asker. Never what its own rules conclude."""
    lessons = [repertoire_of(colleague.mind_id).by_holding.get(each.holding_id) for each in result.used]
    in_scope = (
        each is not None
        and (
            each.scope == Scope.TENANT
            or (each.scope == Scope.DOMAIN and f"{_path(asker)}/".startswith(f"{each.path}/"))
        )
        for each in lessons
    )
    return bool(lessons or result.citations) and all(in_scope) and not (result.advice or result.interview)


def _path(avatar: Avatar) -> str:
    return cast(Domain, avatar.mind.domain).path


def from_model(topic: str, known: Sequence[Finding]) -> Iterator[Finding]:
    data = {
        "topic": topic,
        "dimensions": list(dict.fromkeys(each.dimension for each in known if each.dimension))[:MOST_TERMS],
        "open": [each.worded(topic) for each in unanswered(known)[:MOST_QUESTIONS]],
    }
    proposal = propose(purpose="studying", task=TASK, data=data, max_tokens=1200)
    for dimension in list_in(proposal, "dimensions", MOST_PROPOSED):
        if name := text_in(dimension, "name", MOST_NAME):
            yield Finding(name)
            for each in list_in(dimension, "states", MOST_PROPOSED):
                if state := text_in(each, "name", MOST_NAME):
                    yield Finding(name, state, text_in(each, "implies", MOST_SAID))
    texts = (text_in(each, "text", MOST_SAID) for each in list_in(proposal, "questions", MOST_PROPOSED))
    yield from (Finding(further=text) for text in texts if text)
