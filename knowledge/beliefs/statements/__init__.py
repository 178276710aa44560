"""Whether two statements contradict each other, in English and Chinese. No language model, and no Django."""

from knowledge.beliefs.statements.comparing import Agreement, Difference, compare, conflicts, question_of_cell, weigh
from knowledge.beliefs.statements.reading import Statement
from knowledge.beliefs.statements.stating import value_in, value_stated
from knowledge.beliefs.statements.texts import statements_of

__all__ = [
    "Agreement",
    "Difference",
    "Statement",
    "compare",
    "conflicts",
    "question_of_cell",
    "statements_of",
    "value_in",
    "value_stated",
    "weigh",
]
