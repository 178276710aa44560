"""Finds the passages that fit a question, and the sentences that answer it. See docs/search.md."""

from knowledge.library.search import jobs  # noqa: F401  Registers its job and its task.
from knowledge.library.search.candidates import Candidate as Found
from knowledge.library.search.finding import MAX_HITS, search
from knowledge.library.search.indexing import EncodedPassages, document_unindex, passages_encode, passages_index
from knowledge.library.search.quoting import quote
from knowledge.library.search.ranking import Appraisal
from knowledge.library.search.results import Hit, Quotation

__all__ = [
    "MAX_HITS",
    "Appraisal",
    "EncodedPassages",
    "Found",
    "Hit",
    "Quotation",
    "document_unindex",
    "passages_encode",
    "passages_index",
    "quote",
    "search",
]
