"""The answer to a question in a document's own words, or none."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from brainhub.language.encoders import default_encoder
from brainhub.language.questions import subject_terms
from brainhub.language.scripts import simplified
from knowledge.library.search.confidence import confidence, names_another_code
from knowledge.library.search.evidence import gather_evidence
from knowledge.library.search.query import MAX_QUERY_CHARACTERS, weigh_query
from knowledge.library.search.ranking import Match
from knowledge.library.search.results import Hit, Quotation
from knowledge.library.search.rows import names_another_row, rows_asked, rows_of
from knowledge.library.search.sentences import MAX_SENTENCES, choose_sentences
from knowledge.library.search.swaps import names_another_case, swaps_key_word

# The least confidence that is quoted, by an avatar's strictness.
THRESHOLDS = {"relaxed": 0.3, "balanced": 0.5, "strict": 0.75}
MIN_CONFIDENCE = THRESHOLDS["balanced"]


def quote(
    *, question: str, hits: Sequence[Hit], vector: np.ndarray | None = None, min_confidence: float = MIN_CONFIDENCE
) -> Quotation | None:
    """One to three sentences, or rows of a table, from the best hit that states anything. None is "I don't know".

    It calls no database. For the question that found the hits, it encodes nothing but a word that seems swapped.
    """
    question = question[:MAX_QUERY_CHARACTERS]
    if not hits or not subject_terms(simplified(question)):
        return None
    query = hits[0].match.evidence.query
    if question != query.text:
        vector = default_encoder().encode([question])[0] if vector is None else vector
        query = weigh_query(question, vector, query.statistics)

    for hit in hits:
        match = hit.match
        if match.evidence.query is not query:
            # Its lead was won on another question.
            match = replace(match, evidence=gather_evidence(query, match.evidence.entry), lead=0.0)
        if names_another_code(match.evidence):
            continue
        sentences = choose_sentences(match.evidence)
        if quotation := _quotation(hit, match, sentences) if sentences else _answer_beneath(hit, match, hits):
            if quotation.confidence < min_confidence:
                return None
            # The hits after a near miss fit still less, so none of them is tried.
            return None if _is_about_another_thing(hit, match, sentences.start if sentences else 0) else quotation
    return None


def with_other_rows(quotation: Quotation, hits: Sequence[Hit]) -> list[Quotation]:
    """The quotation and, where it is of a table, the rows apart from it that were asked about too, in their order."""
    table = quotation.hit.document_id, quotation.hit.headings
    parts = sorted((hit for hit in hits if (hit.document_id, hit.headings) == table), key=lambda hit: hit.start)
    rows = [(hit, row) for hit in parts for row in rows_of(hit.match.evidence.entry)]
    starts = [hit.start + hit.match.evidence.entry.wording.spans[row.start][0] for hit, row in rows]
    if quotation.start not in starts:
        return [quotation]
    asked = rows_asked([(hit.match.evidence, row) for hit, row in rows], starts.index(quotation.start))
    apart = (rows[index] for index in asked if not quotation.start <= starts[index] < quotation.end)
    others = (replace(_quotation(hit, hit.match, row), confidence=quotation.confidence) for hit, row in apart)
    return sorted([quotation, *others], key=lambda each: each.start)


def is_row(quotation: Quotation) -> bool:
    entry, start = quotation.hit.match.evidence.entry, quotation.start - quotation.hit.start
    return any(entry.wording.spans[sentence][0] == start for row in rows_of(entry) for sentence in row)


def _is_about_another_thing(hit: Hit, match: Match, sentence: int) -> bool:
    evidence, heading = match.evidence, (hit.title, *hit.headings)[-1]
    if swaps_key_word(evidence, heading=heading, sentence=sentence):
        return True
    return names_another_row(evidence, sentence) if rows_of(evidence.entry) else names_another_case(evidence)


def _answer_beneath(question: Hit, match: Match, hits: Sequence[Hit]) -> Quotation | None:
    """Where a long answer was split from its question, the question's fit vouches for the answer's opening."""
    end = question.start + len(question.text)
    if question.text.endswith(("?", "？")):
        for hit in hits:
            if hit.document_id == question.document_id and 0 <= hit.start - end <= len("\n\n"):
                spans = hit.match.evidence.entry.wording.spans
                opening = _quotation(hit, hit.match, range(min(len(spans), MAX_SENTENCES)))
                return replace(opening, confidence=confidence(match, opening.text))
    return None


def _quotation(hit: Hit, match: Match, sentences: range) -> Quotation:
    spans = match.evidence.entry.wording.spans
    start, end = spans[sentences[0]][0], spans[sentences[-1]][1]
    text = hit.text[start:end]
    return Quotation(hit, text, hit.start + start, hit.start + end, hit.page, confidence(match, text))
