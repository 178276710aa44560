"""Which sentences of a passage answer a question."""

import re

import numpy as np

from brainhub.language.questions import asks_for_explanation, holds_number, subject_terms
from brainhub.language.scripts import simplified
from brainhub.language.text import is_list_item
from knowledge.library.search.evidence import Evidence
from knowledge.library.search.rows import Row, rows_asked, rows_of
from knowledge.library.search.swaps import next_cases

MAX_SENTENCES = 3

# One more sentence is quoted when it is this likely to hold the answer. Another row or item must be likelier.
SENTENCE_COST = 0.015
LINE_COST = 0.1

_MARKUP = re.compile(r"#{1,6}\s|```|~~~")


def choose_sentences(evidence: Evidence) -> range | None:
    """The shortest run of sentences that is likely to hold the answer, or None where the passage states nothing."""
    text, spans = evidence.entry.text, evidence.entry.wording.spans
    sentences = [text[start:end] for start, end in spans]
    states = _which_state_something(sentences, evidence)
    if not any(states) or _is_bare_label(evidence):
        return None
    opens_line = [index == 0 or "\n" in text[spans[index - 1][1] : start] for index, (start, _) in enumerate(spans)]

    def run_on(run: range, *, across_lines: bool) -> range:
        stop = run.stop
        while stop < min(run.start + MAX_SENTENCES, len(spans)) and states[stop]:
            if opens_line[stop] and not across_lines:
                break
            stop += 1
        return range(run.start, stop)

    def opening_from(index: int) -> range:
        first = states.index(True, index)
        return run_on(range(first, first + 1), across_lines=True)

    rows = rows_of(evidence.entry)
    if _heading_is_the_question(evidence) and not _singles_out_a_row(evidence, rows):
        return opening_from(0)
    stands_apart = [line or case for line, case in zip(opens_line, next_cases(evidence), strict=True)]
    likelihoods = _likelihoods(evidence, sentences, stands_apart)
    best = int(likelihoods.argmax())
    introduces = not states[best] or sentences[best][-1] in ":："
    if introduces and any(states[best + 1 :]):
        return opening_from(best + 1)

    if (at := next((index for index, row in enumerate(rows) if best in row), None)) is not None:
        return _adjoining_rows(evidence, rows, at)

    likelihoods = likelihoods * states / (likelihoods @ states)
    runs = [
        range(first, stop)
        for first in range(len(spans))
        for stop in range(first + 1, min(first + MAX_SENTENCES, len(spans)) + 1)
        if all(states[first:stop])
    ]
    gains = (likelihoods - SENTENCE_COST).tolist()
    run = max(runs, key=lambda run: sum(gains[i] - LINE_COST * (stands_apart[i] and i > run.start) for i in run))
    if asks_for_explanation(evidence.query.text):
        is_step = is_list_item(sentences[run.start]) and sentences[run.start][0].isdigit()
        return run_on(run, across_lines=is_step)
    return run


def _adjoining_rows(evidence: Evidence, rows: list[Row], best: int) -> range:
    """The best row, whole, with those next to it that were asked about too."""
    asked = rows_asked([(evidence, row) for row in rows], best)
    first = last = best
    while first - 1 in asked and rows[first - 1].stop == rows[first].start:
        first -= 1
    while last + 1 in asked and rows[last + 1].start == rows[last].stop:
        last += 1
    return range(rows[first].start, rows[last].stop)


def _which_state_something(sentences: list[str], evidence: Evidence) -> list[bool]:
    """Headings and questions only say what the sentences after them are about."""
    wording = evidence.entry.wording
    return [
        not (
            line.isspace()
            or (line == wording.heading and not sentence.endswith((".", "。")))
            or sentence.rstrip("*_").endswith(("?", "？"))
            or _MARKUP.match(sentence)
        )
        for sentence, line in zip(sentences, wording.lines, strict=True)
    ]


def _is_bare_label(evidence: Evidence) -> bool:
    """A heading with nothing under it is a passage of its own, and could only hand the question's words back."""
    entry = evidence.entry
    if len(entry.wording.lines) > 1 or not entry.text[-1].isalpha():
        return False
    return set(subject_terms(simplified(entry.text))) <= set(evidence.query.terms)


def _heading_is_the_question(evidence: Evidence) -> bool:
    """Whether the heading fits the question better than any sentence, and no sentence adds much of what was asked."""
    shares = evidence.query.shares
    added = (np.maximum(evidence.in_sentences - evidence.in_context, 0) @ shares).max()
    fits_best = evidence.heading_similarity > evidence.similarities.max()
    return bool(fits_best and added < 0.25 and not evidence.query.asks_for_number)


def _singles_out_a_row(evidence: Evidence, rows: list[Row]) -> bool:
    holding = sum((evidence.in_sentences[row.start : row.stop] == 1).any(axis=0).astype(int) for row in rows)
    return bool(rows) and bool(np.any((holding == 1) & (evidence.in_context == 0)))


def _likelihoods(evidence: Evidence, sentences: list[str], stands_apart: list[bool]) -> np.ndarray:
    """For each sentence, the chance that it holds the answer, given that the passage does."""
    query, held = evidence.query, evidence.in_sentences
    # A term that the heading or many sentences hold does little to single one out.
    own = (held / np.sqrt(np.maximum(held.sum(axis=0), 1))) @ (query.shares * (1 - evidence.in_context / 2))
    # "It" and "this" stand for what the sentence before has named, but the next row, item or case is another matter.
    inherited = np.concatenate([[0], np.maximum(held[:-1] - held[1:], 0) @ query.shares])
    numbers = np.array([query.asks_for_number and holds_number(sentence) for sentence in sentences])
    odds = np.exp(7.5 * own + 4.5 * evidence.similarities + 2.9 * inherited * ~np.array(stands_apart) + 2.7 * numbers)
    return odds / odds.sum()
