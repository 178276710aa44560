"""The vocabulary as new cases meet it: what they call a term, and what they add to it. No Django."""

from dataclasses import dataclass, replace

from avatars.expertise.flesh.kinds import Cells, infer
from avatars.expertise.vocabulary import DIAGNOSES, Kind, Role, Term, Vocabulary, fold, is_treatment


@dataclass(frozen=True)
class Lexicon:
    stored: Vocabulary
    whole: Vocabulary  # With what the rules imply.

    def first_outcome(self) -> Term | None:
        """What a sheet's `conclusion` means, unless that would make a treatment of it."""
        first = self.whole.outcomes[:1]
        return next((term for term in first if not is_treatment(term.name) and not self.stands_in(term)), None)

    def stands_in(self, term: Term) -> bool:
        """An outcome only while there is no other. Beside a case's conclusion it is a step on the way."""
        by_name = fold(term.name) in DIAGNOSES or is_treatment(term.name)
        return term.role == Role.OUTCOME and not by_name and not self.stored.named(term.name)

    def find(self, name: str) -> Term | None:
        return self.whole.named(name) or (self.first_outcome() if fold(name) in DIAGNOSES else None)

    def term_for(self, name: str, cells: Cells, *, outcome: bool) -> Term:
        """The term that will read these cells. What only the rules say of it is not kept, as they may change."""
        stored, implied = self.stored.named(name), self.whole.named(name)
        settled = stored is not None and not stored.blank
        term = (stored if settled else implied) or Term(name, Kind.CHOICE)
        if outcome and term.role != Role.OUTCOME:
            kind = term.kind if settled else Kind.CHOICE
            term = replace(term, kind=kind, role=Role.OUTCOME, held=is_treatment(term.name))
        elif not outcome and self.stands_in(term):
            term = replace(term, role=Role.DERIVED)
        term = infer(term, cells, settled=settled)
        return term if settled else replace(term, values=())

    def with_terms(self, terms: list[Term]) -> Vocabulary:
        """What to store. The outcomes keep their order, but a new diagnosis comes before the treatments."""
        changed = self.stored.with_terms(terms)
        lasting = [term for term in self.whole.outcomes if not self.stands_in(term)]
        order = list(dict.fromkeys(term.name for term in (*lasting, *changed.outcomes)))
        if not self.first_outcome():
            order.sort(key=lambda name: fold(name) not in DIAGNOSES)
        while order and not changed.named(order[-1]):
            order.pop()
        # One that only the rules name is stored too, if it must stay ahead of another.
        implied = {term.name: replace(term, values=()) for term in self.whole.outcomes}
        placed = [changed.named(name) or implied[name] for name in order]
        return Vocabulary([*(term for term in changed if term.name not in order), *placed])
