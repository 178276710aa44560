"""What one passage has in common with a question, sentence by sentence. Ranking and quoting both judge by it."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from knowledge.library.search.entries import Entry
from knowledge.library.search.query import Query

# A word that only begins alike (a misspelling, "evolve" for "evolution") is worth part of a match.
PREFIX_LENGTH = 4
PREFIX_CREDIT = 0.6


@dataclass(frozen=True, slots=True, eq=False)
class Evidence:
    query: Query
    entry: Entry
    in_sentences: np.ndarray  # Sentences by terms: how fully each holds each, from 0 to 1.
    in_heading: np.ndarray  # The same for the nearest heading.
    in_context: np.ndarray  # The same for the title and all the headings.
    phrases: np.ndarray  # For each sentence, the share of the question's neighbouring terms that are neighbours there.
    similarities: np.ndarray  # Each sentence's cosine with the question.
    heading_similarity: float
    passage_similarity: float

    @property
    def best_similarity(self) -> float:
        return max([self.heading_similarity, *self.similarities.tolist()])

    @property
    def coverage(self) -> float:
        """The share of the question's weight that the passage holds, with its headings."""
        held = np.maximum(self.in_sentences.max(axis=0, initial=0), self.in_context)
        return float(held @ self.query.shares)


def gather_evidence(query: Query, entry: Entry) -> Evidence:
    if query.is_traditional:
        entry = replace(entry, wording=entry.wording.simplified())
    wording = entry.wording
    lines = (wording.outline, wording.heading, *wording.lines)
    everything = wording.all_terms
    held = np.zeros((len(lines), len(query.terms)), dtype=np.float32)
    for column, term in enumerate(query.terms):
        if (whole := f" {term} ") in everything:
            held[:, column] = [whole in line for line in lines]
        elif (prefix := _prefix(term)) and prefix in everything:
            held[:, column] = [PREFIX_CREDIT * (prefix in line) for line in lines]

    pairs = [pair for a, b in pairwise(query.terms) if (pair := f" {a} {b} ") in everything]
    phrases = np.array([sum(pair in line for pair in pairs) for line in wording.lines]) / max(len(query.terms), 1)
    similarities = entry.vectors @ query.vector
    return Evidence(
        query=query,
        entry=entry,
        in_sentences=held[2:],
        in_heading=held[1],
        in_context=np.maximum(held[0], held[1]),
        phrases=phrases,
        similarities=similarities[1:],
        heading_similarity=float(similarities[0]),
        passage_similarity=float(entry.vector @ query.vector),
    )


def _prefix(term: str) -> str:
    if len(term) <= PREFIX_LENGTH or not term.isalpha():
        return ""
    return f" {term[: max(PREFIX_LENGTH, len(term) - 3)]}"
