import threading

import pytest
from django.core.exceptions import ValidationError
from django.db import connection
from pytest_django.asserts import assertContains

from brainhub.events.models import Job
from brainhub.events.queue import KINDS, JobKind, job_enqueue, job_progress
from brainhub.events.runner import job_run_next
from brainhub.tenants.scope import tenant_scope


@pytest.fixture
def queue(monkeypatch, tenant):
    def queue(run, on_failure=None, **arguments):
        monkeypatch.setitem(KINDS, "test", JobKind(run, on_failure))
        return job_enqueue("test", **arguments)

    return queue


def test_a_job_reports_its_progress_and_result(api, queue, run_jobs):
    def double(job):
        job_progress(job, 0.5)
        seen.append(api.get(url).json())
        return job.arguments["number"] * 2

    url, seen = f"/api/v1/jobs/{queue(double, number=21).pk}", []
    seen.append(api.get(url).json())
    run_jobs()
    seen.append(api.get(url).json())

    assert [(job["status"], job["progress"], job["result"], job["error"]) for job in seen] == [
        ("queued", 0, None, None),
        ("running", 0.5, None, None),
        ("done", 1, 42, None),
    ]


@pytest.mark.parametrize(
    ("error", "attempts", "words"), [(ValidationError("Row 3 is empty."), 1, "Row 3"), (OSError(), 3, "3 times")]
)
def test_a_refusal_fails_a_job_at_once_and_a_crash_after_three_attempts(queue, run_jobs, owner, error, attempts, words):
    def fail(job):
        raise error

    told = []
    job = queue(fail, on_failure=lambda job: told.append(job.error))
    run_jobs()
    job.refresh_from_db()

    assert (job.status, job.attempts, told) == ("failed", attempts, [job.error])
    assert words in job.error
    assertContains(owner.get("/activity?topic=job"), "Job failed")


@pytest.mark.parametrize("error", [ValidationError("Row 3 is empty."), PermissionError()])
def test_a_job_that_cannot_be_tidied_up_after_still_fails_and_holds_up_no_other(queue, run_jobs, error):
    def run(job):
        if job.arguments["bad"]:
            raise error

    def tidy_up(job):
        connection.cursor().execute("SELECT 1 / 0")

    for bad in (True, False):
        queue(run, on_failure=tidy_up, bad=bad)
    run_jobs()

    assert [job.status for job in Job.objects.order_by("created_at")] == ["failed", "done"]


@pytest.mark.django_db(transaction=True)
def test_a_running_job_is_left_alone_while_its_worker_lives_and_taken_over_when_it_is_gone(queue, tenant):
    def other_worker():
        with tenant_scope(tenant.pk):
            taken.append(job_run_next())
        connection.close()

    def run(job):
        thread = threading.Thread(target=other_worker)
        thread.start()
        thread.join()

    taken = []
    job = queue(run)
    Job.objects.update(status="running", attempts=1)  # As a killed worker leaves it.

    assert job_run_next()
    job.refresh_from_db()
    assert (job.status, job.attempts, taken) == ("done", 2, [False])


def test_healthz_names_the_part_that_is_down(client, db):
    response = client.get("/healthz")

    assert response.status_code == 503
    assert response.json() == {"database": True, "valkey": True, "encoder": True, "worker": False}


def test_the_journal_is_read_from_a_position(api, make_api, avatar):
    [created] = api.get("/api/v1/journal", {"kind": "avatar"}).json()["results"]
    api.delete(f"/api/v1/avatars/{avatar.pk}")

    later = api.get("/api/v1/journal", {"after": created["position"]}).json()["results"]

    assert [(entry["kind"], entry["subject"]) for entry in later] == [("avatar.deleted", str(avatar.pk))]
    assert make_api("chat").get("/api/v1/journal").status_code == 403
