"""How likely it is that a passage answers a question at all."""

import math
import re

from brainhub.language.questions import holds_number, lacks_price
from brainhub.language.terms import is_code
from brainhub.language.text import language_of
from knowledge.library.search.evidence import Evidence
from knowledge.library.search.ranking import Match

_MAX_LEAD = 10.0
# The fit saw no larger collection, so size counts no further.
_MAX_PASSAGES = 300
# Below this many passages there are too few rivals for a lead to mean much.
_FEW_PASSAGES = 12
_MAX_LEAD_BY_MEANING = 4.0
_CODE_PARTS = re.compile(r"([a-z]+)(.+)")


def confidence(match: Match, quoted: str) -> float:
    """From 0 to 1, by logistic fits that docs/benchmarks/search.md describes."""
    evidence, query = match.evidence, match.evidence.query
    coverage, similarity = evidence.coverage, evidence.best_similarity
    size = math.log(min(max(query.statistics.passages, 1), _MAX_PASSAGES))

    # A passage convinces by standing out from the rest or, where many say much the same, by a close fit alone.
    stands_out = -7.4 + 3.7 * coverage + 3.0 * similarity + 0.56 * min(match.lead, _MAX_LEAD) + 0.19 * size
    fits_closely = -7.6 + 8.3 * coverage + 5.2 * similarity - 0.29 * size
    odds = max(stands_out, fits_closely)
    # With few rivals any passage on the subject stands out, so what it lacks of the question counts against it.
    smallness = min(max(2 * (1 - query.statistics.passages / _FEW_PASSAGES), 0.0), 1.0)
    odds -= smallness * 0.13 * (1 - coverage) * query.weight
    if language_of(query.text) != language_of(evidence.entry.text):
        # No shared words can be expected, so meaning decides.
        alone = -5.6 + 6.8 * similarity + 2.9 * evidence.passage_similarity
        lead = min(match.lead, _MAX_LEAD_BY_MEANING)
        among_rivals = -5.0 + 3.0 * similarity + 2.6 * evidence.passage_similarity + 1.1 * lead
        odds = max(odds, smallness * alone + (1 - smallness) * among_rivals)

    odds -= 2.7 * (query.asks_for_number and not holds_number(quoted))
    odds -= 4.0 * lacks_price(query.text, quoted)
    odds -= 2.3 * _lacks_a_number(evidence)
    return 1 / (1 + math.exp(-odds))


def names_another_code(evidence: Evidence) -> bool:
    """Whether the passage is about VK-3127 where VK-3199 was asked for. Nothing else in it can make up for that."""
    terms = evidence.entry.wording.all_terms
    for code in filter(is_code, evidence.query.terms):
        letters, number = _CODE_PARTS.findall(code)[0]
        if f" {code} " not in terms and f" {number} " not in terms and re.search(rf" {letters} ?\d", terms):
            return True
    bare = (term for term in evidence.query.terms if term.isdecimal() and len(term) > 2 and f" {term} " not in terms)
    return any(re.search(rf" [a-z]+\d{{{len(number)}}} ", terms) for number in bare)


def _lacks_a_number(evidence: Evidence) -> bool:
    """Whether the question gives a year, a size or the like that the passage does not."""
    asked, terms = evidence.query.terms, evidence.entry.wording.all_terms
    codes = " ".join(filter(is_code, asked))
    return any(term[0].isdigit() and term not in codes and f" {term} " not in terms for term in asked)
