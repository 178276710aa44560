"""Training, measuring and restoring the versions of an avatar's model."""

from collections.abc import Callable
from uuid import UUID

from django.db import transaction
from django.db.models import BigIntegerField, Func, Max, QuerySet
from django.shortcuts import get_object_or_404

from avatars.expertise.changes import expertise_lock, expertise_save, training_queue
from avatars.expertise.flesh.stored import unit_pin
from avatars.expertise.learning import fit, measure
from avatars.expertise.models import Case, Expertise, Training
from avatars.expertise.practice import is_current
from avatars.expertise.selectors import cases_learned, expert_name, own_cases, samples_of, shared_rules
from avatars.expertise.skeleton import skeleton_of
from avatars.expertise.vocabulary import Vocabulary
from avatars.profiles.models import Avatar
from brainhub.brain.minds import revise
from brainhub.events.models import Job
from brainhub.events.queue import job_enqueue
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.journal import emit

MEASURE_JOB = "expertise.measure"
VERSIONS_KEPT = 100


@transaction.atomic
def training_request(*, actor: Actor, avatar: Avatar) -> Job:
    actor.require(Ability.TEACH, Ability.BUILD)
    return training_queue(actor=actor, avatar=avatar)


def training_run(*, avatar: Avatar, progress: Callable[[float], None] | None = None) -> Training | None:
    """Trains on the rules and cases as they stand, unless that has been done. None where there are neither."""
    shared = tuple(shared_rules(avatar.mind_id))
    with transaction.atomic():
        # Locked, so that the rules and the list of cases are those of one moment.
        expertise = expertise_lock(avatar)
        if expertise.training and is_current(expertise.training, expertise, shared):
            return expertise.training
        in_use = list(Case.objects.filter(avatar=avatar, status=Case.Status.ACTIVE).values_list("pk", flat=True))
    skeleton = skeleton_of(Vocabulary.from_json(expertise.terms), expertise.rules, shared)
    if not (in_use or skeleton.rules or expertise.training):
        return None
    samples = list(samples_of(cases_learned(expertise), skeleton.vocabulary))
    replica = fit(skeleton.vocabulary, skeleton.rules, samples, progress=progress)
    training = Training(
        avatar=avatar,
        changes=expertise.changes,
        rules=expertise.rules,
        shared_rules=list(shared),
        terms=expertise.terms,
        expert=expert_name(expertise),
        pooled=expertise.pooled,
        case_ids=in_use,
        rule_count=len(skeleton.rules),
        case_count=len(samples),
        parameters=replica.dumps(),
    )
    return _adopt(training)


@transaction.atomic
def _adopt(training: Training) -> Training | None:
    expertise = Expertise.objects.select_for_update().filter(avatar=training.avatar).first()
    if not expertise:
        return None  # The avatar was deleted meanwhile.
    if (other := expertise.training) and (other.changes > training.changes or other.made_from == training.made_from):
        return other  # Trained or restored meanwhile.
    versions = Training.objects.filter(avatar=training.avatar)
    training.number = (versions.aggregate(last=Max("number"))["last"] or 0) + 1
    training.save()
    expertise.training = training
    expertise.save(update_fields=["training"])
    versions.filter(number__lte=training.number - VERSIONS_KEPT).delete()
    revise([training.avatar.mind_id])
    emit("model.trained", subject=training.avatar, name=training.avatar.name, number=training.number)
    job_enqueue(MEASURE_JOB, subject=training.pk)
    return training


def training_measure(*, training_id: UUID) -> None:
    training = Training.objects.defer("parameters", "case_ids").filter(pk=training_id).first()
    if not training or training.measures is not None:
        return
    skeleton = skeleton_of(Vocabulary.from_json(training.terms), training.rules, training.shared_rules)
    cases = Case.objects.filter(pk__in=_case_ids(training))
    samples = samples_of(cases if training.pooled else own_cases(cases, training.expert), skeleton.vocabulary)
    measures = measure(skeleton.vocabulary, skeleton.rules, list(samples))
    with transaction.atomic():
        if Training.objects.filter(pk=training_id).update(measures=measures):
            emit("model.measured", subject=training.avatar_id, name=training.avatar.name, number=training.number)


@transaction.atomic
def training_restore(*, actor: Actor, avatar: Avatar, number: int) -> Training:
    """Brings back a version with its rules, findings and cases. Later cases are set aside, and later versions stay."""
    actor.require(Ability.TEACH, Ability.BUILD)
    expertise = expertise_lock(avatar)
    training = get_object_or_404(Training.objects.defer("parameters"), avatar=avatar, number=number)
    if training.changes == expertise.changes:
        return training
    if not expertise.training or expertise.training.changes != expertise.changes:
        training_run(avatar=avatar)  # Or rules that were saved a moment ago would be in no version.
    cases, wanted = Case.objects.filter(avatar=avatar), _case_ids(training)
    cases.filter(status=Case.Status.ACTIVE).exclude(pk__in=wanted).update(status=Case.Status.SET_ASIDE)
    cases.filter(status=Case.Status.SET_ASIDE, pk__in=wanted).update(status=Case.Status.ACTIVE)
    earlier = Vocabulary.from_json(training.terms)
    for term in Vocabulary.from_json(expertise.terms):
        if term.unit and (was := earlier.named(term.name)) and was.unit != term.unit:
            unit_pin(avatar, term)
    # Sign-off guards users and is no part of the model, so going back never lifts it.
    held = {term["name"] for term in expertise.terms if term["held"]}
    terms = [
        {**term, "held": True, "edited": True} if term["name"] in held and not term["held"] else term
        for term in training.terms
    ]
    expertise.rules, expertise.terms, expertise.pooled = training.rules, terms, training.pooled
    expertise.expert = "" if training.expert == avatar.replica_of else training.expert
    expertise.training = training
    expertise_save(expertise)
    if cases.filter(status=Case.Status.ACTIVE).count() == len(training.case_ids):
        training.changes = expertise.changes
        training.save(update_fields=["changes"])
    else:
        training_queue(actor=actor, avatar=avatar)  # One of its cases has been erased since.
    emit("model.restored", subject=avatar, actor=actor, name=avatar.name, number=number)
    return training


def _case_ids(training: Training) -> QuerySet:
    each = Func("case_ids", function="unnest", output_field=BigIntegerField())
    return Training.objects.filter(pk=training.pk).values_list(each)
