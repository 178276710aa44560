"""What is counted, and under which labels."""

import logging
import time
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager

from brainhub.events.models import Job
from brainhub.events.monitoring.tally import tally
from brainhub.language.llm import ProviderError
from brainhub.runtime.logs import log_fields

logger = logging.getLogger(__name__)

BOUNDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 120)
BUCKETS = (*map(str, BOUNDS), "+Inf")

# By name: the meaning, and the labels.
COUNTERS = {
    "requests": ("HTTP requests.", ("route", "method", "status")),
    "sockets": ("WebSockets accepted.", ("route",)),
    "answers": ("Answers given, at any door.", ("status",)),
    "job_attempts": ("Attempts at jobs.", ("kind", "outcome")),
    "model_calls": ("Calls to language models.", ("purpose", "outcome")),
}
HISTOGRAMS = {
    "request_seconds": ("Time until the last byte of a response.", "route"),
    "job_seconds": ("Time of an attempt at a job.", "kind"),
    "model_call_seconds": ("Time of a call to a language model.", "purpose"),
}


def observe(histogram: str, label: str, seconds: float) -> None:
    tally.add(histogram, label, BUCKETS[bisect_left(BOUNDS, seconds)])
    tally.add(histogram, label, "sum", amount=seconds)


def answer_counted(status: str) -> None:
    tally.add("answers", str(status))


@contextmanager
def job_watched(job: Job) -> Iterator[None]:
    """Round one attempt. A job that it leaves unfinished will be tried again."""
    began = time.perf_counter()
    with log_fields(job=job.pk, tenant=job.tenant_id):
        try:
            yield
        finally:
            seconds, outcome = time.perf_counter() - began, str(job.status) if job.finished_at else "retried"
            tally.add("job_attempts", job.kind, outcome)
            observe("job_seconds", job.kind, seconds)
            logger.info("Job", extra={"fields": {"kind": job.kind, "outcome": outcome, "ms": round(seconds * 1000)}})


@contextmanager
def model_call_watched(purpose: str) -> Iterator[None]:
    began, outcome = time.perf_counter(), "stopped"
    try:
        yield
        outcome = "ok"
    except ProviderError as error:
        outcome = str(error.fault)
        raise
    finally:
        tally.add("model_calls", str(purpose), outcome)
        observe("model_call_seconds", str(purpose), time.perf_counter() - began)
