import errno
import queue
import threading

import pytest
from django.core.cache import cache
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import connection
from redis import ConnectionError

from brainhub.events import crew, lanes
from brainhub.events.crew import Crew, lane_sweep, turn_take
from brainhub.events.files import file_discard
from brainhub.events.lanes import Lane, line_next
from brainhub.events.models import Job
from brainhub.events.queue import KINDS, JobKind, job_enqueue, jobs_enqueue, lane_of, wake_worker
from brainhub.events.runner import PATIENCE_SECONDS, job_run_next, rest_seconds
from brainhub.runtime.errors import StorageUnavailable
from brainhub.tenants.scope import current_tenant_id, tenant_scope

PATIENCE = 60


@pytest.fixture(autouse=True)
def _short_waits(monkeypatch):
    monkeypatch.setattr(lanes, "WAIT_SECONDS", 0.02)


@pytest.fixture
def declare(monkeypatch):
    return lambda kind, run, lane=Lane.INTAKE: monkeypatch.setitem(KINDS, kind, JobKind(run, None, lane))


def test_what_a_conversation_waits_for_has_a_lane_of_its_own():
    assert (lane_of("goal.step"), lane_of("document.read")) == (Lane.CHAT, Lane.INTAKE)


def test_tenants_stand_in_line_once_and_go_to_the_back_after_a_turn(tenant, other_tenant, monkeypatch):
    for each in (tenant, other_tenant, tenant, tenant):
        wake_worker(each.pk)
    assert line_next(Lane.INTAKE) == tenant.pk

    monkeypatch.setattr(crew, "TURN_SECONDS", 0)
    turn_take(tenant.pk, Lane.INTAKE)

    assert [line_next(Lane.INTAKE) for _ in range(3)] == [other_tenant.pk, tenant.pk, None]


def test_the_sweep_finds_jobs_whose_wake_up_was_lost_and_each_runs_in_its_tenant(declare, tenant, other_tenant):
    ran_in = []
    declare("test", lambda job: ran_in.append(current_tenant_id()))
    for each in (tenant, other_tenant):
        with tenant_scope(each.pk):
            job_enqueue("test")

    with tenant_scope(None):
        for lane in Lane:
            lane_sweep(lane)
        assert line_next(Lane.CHAT) is None
        while waiting := line_next(Lane.INTAKE):
            turn_take(waiting, Lane.INTAKE)

    assert sorted(ran_in) == sorted([tenant.pk, other_tenant.pk])


@pytest.mark.django_db(transaction=True)
def test_a_backlog_holds_up_neither_chat_nor_another_tenant_and_is_freed_at_a_stop(declare, tenant, other_tenant):
    begun, release = queue.Queue(), threading.Event()
    declare("long", lambda job: begun.put("long") or release.wait(PATIENCE))
    declare("short", lambda job: begun.put("short"))
    declare("reply", lambda job: begun.put("reply"), Lane.CHAT)
    worker = Crew([Lane.CHAT, Lane.INTAKE], concurrency=1)
    worker.start()
    try:
        jobs_enqueue("long", subjects=[None] * 5)
        assert begun.get(timeout=PATIENCE) == "long"
        wake_worker(tenant.pk)
        job_enqueue("reply")
        assert begun.get(timeout=PATIENCE) == "reply"
        with tenant_scope(other_tenant.pk):
            job_enqueue("short")
        assert begun.get(timeout=PATIENCE) == "short"

        worker.stop(seconds=0)
        assert set(Job.objects.filter(kind="long").values_list("status", "attempts")) == {("queued", 0)}
    finally:
        release.set()
        worker.stop(seconds=PATIENCE)


@pytest.mark.parametrize("outage", [StorageUnavailable(), ConnectionError(), OSError(errno.ENOSPC, "Full")])
def test_an_outage_rests_a_job_and_costs_it_no_attempt_until_patience_runs_out(declare, tenant, run_jobs, outage):
    def fail(job):
        raise outage

    declare("test", fail)
    job = job_enqueue("test")
    for _ in range(5):
        assert job_run_next()
        assert not job_run_next()
        cache.delete(f"job:resting:{job.pk}")
    assert Job.objects.values_list("status", "attempts").get() == ("queued", 0)

    cache.set(f"job:outage:{job.pk}", cache.get(f"job:outage:{job.pk}") - PATIENCE_SECONDS)
    assert job_run_next()
    assert Job.objects.get().attempts == 1


@pytest.mark.django_db(transaction=True)
def test_a_lost_connection_costs_a_job_no_attempt(declare, tenant):
    declare("test", lambda job: connection.cursor().execute("SELECT pg_terminate_backend(pg_backend_pid())"))
    job_enqueue("test")

    assert job_run_next()
    assert Job.objects.values_list("status", "attempts").get() == ("queued", 0)


def test_rests_grow_with_the_outage():
    assert [rest_seconds(seconds) for seconds in (0, 40, 3600)] == [2, 10, 30]


def test_a_file_that_cannot_be_deleted_now_is_deleted_later(
    tenant, run_jobs, monkeypatch, django_capture_on_commit_callbacks
):
    def away(name):
        raise StorageUnavailable

    name = default_storage.save(f"{tenant.pk}/old", ContentFile(b"old"))
    with monkeypatch.context() as patch, django_capture_on_commit_callbacks(execute=True):
        patch.setattr(default_storage, "delete", away)
        file_discard(name)
    assert default_storage.exists(name)

    run_jobs()
    assert not default_storage.exists(name)
