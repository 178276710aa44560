"""Reads dimensions, states and implications from headings, tables, lists and sentences, in English and Chinese."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from avatars.teams.goals.studying.findings import Ask, Finding, Question
from avatars.teams.goals.writing.arranging import heading_of
from avatars.teams.goals.writing.notes import Note, citations_of, size_of
from brainhub.language.text import sentence_spans

MOST_NAMED = 8  # Words or Chinese characters in the name of a dimension or a state.
MOST_SAID = 400  # Characters in a sentence that is read.

_STOPS = " .。!！;；:：,，"
_ARTICLE = re.compile(r"^(?:the|a|an|your|its|either) ", re.IGNORECASE)
_CONDITIONALS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?:if|when|whenever) (?P<when>.+?),? then (?P<then>.+)",
        r"(?:if|when|whenever) (?P<when>.+?), (?!and |or )(?P<then>.+)",
        r"(?P<then>.+?)(?<!even)(?<!only)(?<!check)(?<!see)(?<!ask)(?<!as),? (?:if|when) (?P<when>.+)",
        r"(?:如果|假如|要是|一旦|若(?!干))(?P<when>.+?)(?:的话)?(?:[，,](?!并且|而且|或)(?:那么|那就|就|则)?|那么)(?P<then>.+)",
        r"当?(?P<when>[^，,]+?)(?<![小同平有及暂按随])(?:的时候|时)[，,](?:就|则)?(?P<then>.+)",
    )
]
_IS = re.compile(
    r"(.+?)(?: (?:is|are) |(?<![不还但或])是|(?<![因作成认以不行])为|(?=不?(?:高于|低于|大于|小于|超过)))(.+)",
    re.IGNORECASE,
)
_COMPOUND = re.compile(r"\b(?:and|or|but|unless|it|you|they|there)\b|并且|而且|且|或|但", re.IGNORECASE)
_RANGE = re.compile(
    r"(.+?)(?: (?:can be|may be|is either|is one of|comes? in|falls? into)\b:? |可?以?分为|可以是|可能是)[:：]?(.+)",
    re.IGNORECASE,
)
_APART = re.compile(r",? (?:or|and) |[,;，；、\n]|或者?|以及|(?<=\w\w)和(?=\w)", re.IGNORECASE)
_LABELLED = re.compile(r"(.+?)(?:: |：| [-–—] )(.+)")
_OWNED = re.compile(r"(.+?)(?:的|['’]s )(.+)")
_COUNTED = re.compile(r"[两二三四五六七八九十几等]+[种类]$")


def findings_of(notes: Sequence[Note], topic: str) -> Iterator[Finding]:
    headed, lead = set(), ""
    for note in notes:
        heading = name if _is_name(name := heading_of(note)) else ""
        found = list(_in_note(note, heading or lead))
        # A table or a range names its own dimension, which its heading would only repeat.
        if heading and heading not in headed and not any(each.dimension and each.state for each in found):
            # Beneath a document's own heading, a section is a dimension and its subsections are the states.
            above = note.headings[-2] if len(note.headings) > 2 else ""
            found.insert(0, Finding(above, heading) if _is_name(above) else Finding(heading))
        headed.add(heading)
        if not note.is_item:
            lead = _tidy(note.text) if note.text.endswith((":", "：")) else ""
        cited = citations_of([note])
        for each in found:
            # In a study of 月季, 月季的土壤 is 土壤.
            if (owned := _OWNED.fullmatch(each.dimension)) and owned[1].casefold() in topic.casefold():
                each = replace(each, dimension=owned[2])
            yield replace(each, said=note.text, source=note.supplied_by, document_id=note.document_id, citations=cited)


def answers_in(text: str, question: Question, *, is_reply: bool) -> list[Finding]:
    """A person's reply answers the question even in bare words. What an avatar found must show that it does."""
    sentences = [text[start:end] for start, end in sentence_spans(text)]
    if question.ask == Ask.FURTHER and is_reply:
        return [Finding(further=each) for each in sentences if len(each) <= MOST_SAID]
    if read := [replace(each, said=said) for said in sentences for each in _in_sentence(said)]:
        return read
    if question.ask == Ask.IMPLIES and (is_reply or question.state.casefold() in text.casefold()):
        return [Finding(question.dimension, question.state, _tidy(text)[:MOST_SAID], said=text[:MOST_SAID])]
    names = [name for name in map(_tidy, _APART.split(text)) if _is_name(name)] if is_reply else []
    return [Finding(question.dimension, name) if question.ask == Ask.STATES else Finding(name) for name in names]


def _in_note(note: Note, heading: str) -> Iterator[Finding]:
    if note.cells:
        (dimension, state), *rest = note.cells
        if len(note.text) <= MOST_SAID:
            yield Finding(dimension or heading, state)
            yield from (Finding(dimension or heading, state, value, column) for column, value in rest)
    elif read := _in_sentence(note.text):
        yield from read
    elif note.is_item and heading:
        labelled = _LABELLED.fullmatch(note.text[:MOST_SAID])
        state, implies = map(_tidy, labelled.groups()) if labelled else (_tidy(note.text), "")
        # A numbered item is a step to take, and no state.
        if _is_name(state) and (implies or not note.quote[0].isdigit()):
            yield Finding(heading, state, implies)


def _in_sentence(sentence: str) -> list[Finding]:
    if len(sentence) > MOST_SAID or sentence.endswith(("?", "？")):
        return []
    sentence = sentence.strip(_STOPS)
    if conditional := next(filter(None, (each.fullmatch(sentence) for each in _CONDITIONALS)), None):
        when, then = _tidy(conditional["when"]), conditional["then"].strip(_STOPS)
        simple = None if _COMPOUND.search(when) else _IS.fullmatch(when)
        if simple and _is_name(simple[1]):
            return [Finding(_tidy(simple[1]), _tidy(simple[2]), then)]
        return [Finding("", when, then)] if when and then else []
    if ranged := _RANGE.fullmatch(sentence):
        states = [_tidy(each) for each in _APART.split(_COUNTED.sub("", ranged[2]))]
        if len(states) > 1 and all(map(_is_name, [ranged[1], *states])):
            return [Finding(_tidy(ranged[1]), state) for state in states]
    return []


def _tidy(words: str) -> str:
    return _ARTICLE.sub("", " ".join(words.split()).strip(_STOPS).removeprefix("- "))


def _is_name(words: str) -> bool:
    return 0 < size_of(words, "en") <= MOST_NAMED and not words.endswith(("?", "？"))
