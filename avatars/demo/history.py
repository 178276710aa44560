"""Plays the demo's scenes, once its documents have been read and its models trained."""

import logging
from dataclasses import replace
from uuid import UUID, uuid4

from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import Http404

from avatars.chat.initiative.words import in_language_of
from avatars.demo.scenes import EXPERT, SCENES, Stage
from avatars.profiles.selectors import avatar_list
from avatars.teams.models import Agent, Tool
from brainhub.events.models import Job
from brainhub.events.queue import job_enqueue
from brainhub.providers.models import Provider
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.locks import claim
from brainhub.tenants.models import EndUser
from brainhub.tenants.scope import current_tenant_id, tenant_lock
from brainhub.webhooks.models import Webhook

logger = logging.getLogger(__name__)

HISTORY_JOB = "demo.history"


def history_queue() -> None:
    if _unplayed() and not Job.objects.filter(kind=HISTORY_JOB, finished_at=None).exists():
        job_enqueue(HISTORY_JOB)


def history_play(*, patience: int = 5) -> list[str]:
    """Gives the scenes that it played. While other work is left it goes to the back of the queue, `patience` times."""
    if patience and (others := _other_work()):
        for job_id in others:
            with claim(job_id, wait=True):
                pass  # No other worker is busy with it any more.
        job_enqueue(HISTORY_JOB, patience=patience - 1)
        return []
    return [user for user in _unplayed() if _play(user)]


def _other_work() -> list[UUID]:
    return list(Job.objects.filter(finished_at=None).exclude(kind=HISTORY_JOB).values_list("pk", flat=True))


def _unplayed() -> list[str]:
    """None in a demo that its owner has connected to anything outside, which made-up users must not reach."""
    if any(outlet.objects.exists() for outlet in (Provider, Webhook, Tool, Agent)):
        return []
    known = set(EndUser.objects.filter(kind=EndUser.Kind.PARTNER, name__in=SCENES).values_list("name", flat=True))
    return [user for user in SCENES if user not in known]


def _play(user: str) -> bool:
    """Whole or not at all: the owner may have changed the avatar so that the scene no longer fits."""
    name, scene = SCENES[user]
    expert = replace(Actor.system(current_tenant_id()), user_name=EXPERT)
    visitor = Actor(expert.tenant_id, frozenset({Ability.CHAT}), visitor=uuid4().hex, user_name=user)
    try:
        with transaction.atomic(), in_language_of(user):
            tenant_lock(HISTORY_JOB)
            if user not in _unplayed() or not (avatar := avatar_list(actor=expert).filter(name=name).first()):
                return False
            scene(Stage(expert, avatar, visitor))
    except (ValidationError, Http404) as refusal:
        logger.warning("The demo's scene %s was left out: %s", scene.__name__, type(refusal).__name__)
        return False
    return True
