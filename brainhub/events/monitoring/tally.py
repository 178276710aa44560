"""Counting. Each process counts in memory and adds its counts to Valkey, where those of all machines meet."""

import atexit
import json
import threading
import time
from collections import defaultdict
from functools import cached_property
from typing import cast
from uuid import uuid4

from django.conf import settings
from redis import Redis, RedisError

COUNTS = "metrics:counts"
SOCKETS = "metrics:sockets"
FLUSH_SECONDS = 5
SILENT_SECONDS = 3 * FLUSH_SECONDS  # After which a process has died, and its sockets with it.

Series = tuple[str, ...]  # A name, then the values of its labels.


class Tally:
    def __init__(self) -> None:
        self.sockets: defaultdict[str, int] = defaultdict(int)  # Open in this process, by route.
        self._counts: defaultdict[Series, float] = defaultdict(float)
        self._lock = threading.Lock()
        self._process = uuid4().hex
        self._flushing: threading.Thread | None = None

    def add(self, *series: str, amount: float = 1) -> None:
        """Labels are words from the code, never from a request or a tenant."""
        if not settings.BRAINHUB_METRICS_TOKEN:
            return
        with self._lock:
            self._counts[series] += amount
            if not self._flushing:
                self._flushing = threading.Thread(target=self._keep_flushing, name="metrics", daemon=True)
                self._flushing.start()
                atexit.register(self.flush)

    def flush(self) -> None:
        with self._lock:
            counts, self._counts = self._counts, defaultdict(float)
        try:
            with self._valkey.pipeline() as batch:
                for series, amount in counts.items():
                    batch.hincrbyfloat(COUNTS, json.dumps(series), amount)
                if self.sockets:
                    batch.hset(SOCKETS, self._process, json.dumps([time.time(), dict(self.sockets)]))
                batch.execute()
        except RedisError:
            with self._lock:
                for series, amount in counts.items():
                    self._counts[series] += amount

    def totals(self) -> dict[Series, float]:
        """Of the whole installation."""
        return {tuple(json.loads(series)): float(amount) for series, amount in self._read(COUNTS).items()}

    def open_sockets(self) -> dict[str, int]:
        """Of every living process."""
        totals: defaultdict[str, int] = defaultdict(int)
        for process, report in self._read(SOCKETS).items():
            reported_at, sockets = json.loads(report)
            if reported_at < time.time() - SILENT_SECONDS:
                self._valkey.hdel(SOCKETS, process)
                continue
            for route, count in sockets.items():
                totals[route] += count
        return totals

    def _read(self, key: str) -> dict[str, str]:
        return cast(dict[str, str], self._valkey.hgetall(key))

    @cached_property
    def _valkey(self) -> Redis:
        url = str(settings.CACHES["default"]["LOCATION"])
        return Redis.from_url(url, decode_responses=True, socket_timeout=2, socket_connect_timeout=2)

    def _keep_flushing(self) -> None:
        while True:
            time.sleep(FLUSH_SECONDS)
            self.flush()


tally = Tally()
