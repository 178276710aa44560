"""What an avatar's expertise learned from end users' consultations."""

from typing import Any

from django.db.models import QuerySet

from avatars.expertise.changes import expertise_save, training_queue
from avatars.expertise.flesh.stored import readable
from avatars.expertise.models import Case, Expertise, Training
from avatars.expertise.vocabulary import Vocabulary, fold

Terms = list[dict[str, Any]]


def terms_without(expertise: Expertise, cases: QuerySet[Case]) -> Terms:
    """The vocabulary, less the values that only these cases brought. One that was given synonyms is the expert's."""
    if not (brought := _values(expertise, cases)):
        return expertise.terms
    others = Case.objects.filter(avatar=expertise.avatar_id).exclude(pk__in=cases)
    return _without(expertise.terms, brought - _values(expertise, others) - _listed_before(expertise, cases))


def cases_unlearn(expertise: Expertise, cases: QuerySet[Case]) -> None:
    """Deletes them with every version of the model that knew them, and trains again. `expertise` must be locked."""
    terms = terms_without(expertise, cases)
    gone = _listed(expertise.terms) - _listed(terms)
    trainings = Training.objects.filter(avatar=expertise.avatar_id)
    listing = [pk for pk, its_terms in trainings.values_list("pk", "terms") if gone & _listed(its_terms)]
    trainings.filter(case_ids__overlap=list(cases.values_list("pk", flat=True))).delete()
    trainings.filter(pk__in=listing).delete()
    cases.delete()
    expertise.terms, expertise.training = terms, trainings.defer("parameters").order_by("number").last()
    expertise_save(expertise)
    training_queue(actor=None, avatar=expertise.avatar)


def _values(expertise: Expertise, cases: QuerySet[Case]) -> set[tuple[str, str]]:
    vocabulary, found = Vocabulary.from_json(expertise.terms), set()
    for findings, outcomes in cases.values_list("findings", "outcomes").iterator():
        for name, stored in (findings | outcomes).items():
            if (term := vocabulary.get(name)) and term.values:
                for value in readable(term, [(stored, 1)]):
                    found |= {(term.name, fold(f"{each}")) for each in (value if isinstance(value, tuple) else [value])}
    return found


def _listed_before(expertise: Expertise, cases: QuerySet[Case]) -> set[tuple[str, str]]:
    earlier = Training.objects.filter(
        avatar=expertise.avatar_id, created_at__lt=cases.earliest("created_at").created_at
    )
    return _listed(earlier.order_by("number").values_list("terms", flat=True).last() or [])


def _listed(terms: Terms) -> set[tuple[str, str]]:
    return {(term["name"], fold(value)) for term in terms for value in term["values"]}


def _without(terms: Terms, gone: set[tuple[str, str]]) -> Terms:
    def kept(term: dict[str, Any]) -> list[str]:
        own = term["value_synonyms"]
        return [value for value in term["values"] if value in own or (term["name"], fold(value)) not in gone]

    return [{**term, "values": kept(term)} for term in terms]
