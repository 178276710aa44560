"""The versions of an avatar's model, and how two of them differ."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, QuerySet
from django.shortcuts import get_object_or_404

from avatars.expertise.models import Expertise, Training
from avatars.profiles.models import Avatar
from avatars.profiles.selectors import INSIDERS
from brainhub.rules import parse, show
from brainhub.tenants.actors import Actor


@dataclass(frozen=True, slots=True)
class Comparison:
    before: Training
    after: Training
    rules_added: list[str]
    rules_removed: list[str]
    cases_added: list[int]
    cases_removed: list[int]
    findings_changed: list[str]


def training_list(*, actor: Actor, avatar: Avatar) -> QuerySet[Training]:
    actor.require(*INSIDERS)
    trainings = Training.objects.filter(avatar=avatar).defer("parameters", "case_ids", "rules", "shared_rules", "terms")
    return trainings.annotate(in_use=Exists(Expertise.objects.filter(training=OuterRef("pk"))))


def training_get(*, actor: Actor, avatar: Avatar, number: int) -> Training:
    return get_object_or_404(training_list(actor=actor, avatar=avatar), number=number)


def trainings_compare(before: Training, after: Training) -> Comparison:
    old_rules, new_rules = _rules(before), _rules(after)
    old_terms, new_terms = ({term["name"]: term for term in each.terms} for each in (before, after))
    return Comparison(
        before,
        after,
        rules_added=list(new_rules - old_rules),
        rules_removed=list(old_rules - new_rules),
        cases_added=sorted({*after.case_ids} - {*before.case_ids}),
        cases_removed=sorted({*before.case_ids} - {*after.case_ids}),
        findings_changed=[name for name in old_terms | new_terms if old_terms.get(name) != new_terms.get(name)],
    )


def _rules(training: Training) -> Counter[str]:
    return Counter(show(rule) for text in (training.rules, *training.shared_rules) for rule in parse(text))
