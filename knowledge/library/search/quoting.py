"""The answer to a question in a document's own words, or none."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from brainhub.language.encoders import default_encoder
from brainhub.language.questions import subject_terms
from knowledge.library.search.confidence import confidence, names_another_code
from knowledge.library.search.evidence import gather_evidence
from knowledge.library.search.query import MAX_QUERY_CHARACTERS, weigh_query
from knowledge.library.search.ranking import Match
from knowledge.library.search.results import Hit, Quotation
from knowledge.library.search.sentences import choose_sentences

# The least confidence that is quoted, by an avatar's strictness.
THRESHOLDS = {"relaxed": 0.3, "balanced": 0.5, "strict": 0.75}
MIN_CONFIDENCE = THRESHOLDS["balanced"]


def quote(
    *, question: str, hits: Sequence[Hit], vector: np.ndarray | None = None, min_confidence: float = MIN_CONFIDENCE
) -> Quotation | None:
    """One to three sentences from the best hit that states anything. None means "I don't know".

    Hits carry all that this needs, so for the question that found them it calls neither database nor encoder.
    """
    question = question[:MAX_QUERY_CHARACTERS]
    if not hits or not subject_terms(question):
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
        if not names_another_code(match.evidence) and (sentences := choose_sentences(match.evidence)):
            quotation = _quotation(hit, match, sentences)
            return quotation if quotation.confidence >= min_confidence else None
    return None


def _quotation(hit: Hit, match: Match, sentences: range) -> Quotation:
    spans = match.evidence.entry.wording.spans
    start, end = spans[sentences[0]][0], spans[sentences[-1]][1]
    text = hit.text[start:end]
    return Quotation(hit, text, hit.start + start, hit.start + end, hit.page, confidence(match, text))
