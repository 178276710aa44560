"""The whole installation's figures, as Prometheus reads them."""

from collections.abc import Callable, Iterator
from itertools import accumulate

from django.utils import timezone
from prometheus_client import generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily, Metric

from brainhub.events.health import Probe, outcomes
from brainhub.events.models import Job
from brainhub.events.monitoring.counting import BUCKETS, COUNTERS, HISTOGRAMS
from brainhub.events.monitoring.tally import tally
from brainhub.tenants.directory import count_and_oldest

PATIENCE_SECONDS = 3


def _counted() -> Iterator[Metric]:
    tally.flush()
    totals = tally.totals()
    for name, (meaning, labels) in COUNTERS.items():
        counter = CounterMetricFamily(f"brainhub_{name}", meaning, labels=labels)
        for series in sorted(series for series in totals if series[0] == name):
            counter.add_metric(series[1:], totals[series])
        yield counter
    for name, (meaning, label) in HISTOGRAMS.items():
        histogram = HistogramMetricFamily(f"brainhub_{name}", meaning, labels=[label])
        for value in sorted({series[1] for series in totals if series[0] == name}):
            counts = accumulate(totals.get((name, value, bucket), 0) for bucket in BUCKETS)
            histogram.add_metric([value], list(zip(BUCKETS, counts, strict=True)), totals.get((name, value, "sum"), 0))
        yield histogram
    sockets = GaugeMetricFamily("brainhub_open_sockets", "WebSockets that are open.", labels=["route"])
    for route, count in tally.open_sockets().items():
        sockets.add_metric([route], count)
    yield sockets


def _backlog() -> Iterator[Metric]:
    count, oldest = count_and_oldest(Job, finished_at=None, tenant__suspended_at=None, tenant__deleted_at=None)
    age = (timezone.now() - oldest).total_seconds() if oldest else 0
    yield GaugeMetricFamily("brainhub_jobs_unfinished", "Jobs that wait or run.", count)
    yield GaugeMetricFamily("brainhub_oldest_job_seconds", "The age of the oldest of them.", age)


def _probe(source: Callable[[], Iterator[Metric]]) -> Probe:
    return Probe(lambda: list(source()))


class Installation:
    """A collector. What a service cannot give is left out, so that the rest is still seen."""

    sources = {"valkey": _probe(_counted), "database": _probe(_backlog)}

    def collect(self) -> Iterator[Metric]:
        up = GaugeMetricFamily("brainhub_service_up", "Whether the service gave its figures.", labels=["service"])
        for service, metrics in outcomes(self.sources, seconds=PATIENCE_SECONDS).items():
            up.add_metric([service], metrics is not None)
            yield from metrics or []
        yield up


def metrics_text() -> bytes:
    return generate_latest(Installation())
