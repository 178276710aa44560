"""Celery's scheduler, of which only one at a time sends tasks."""

import logging
from typing import Any

import psycopg
from celery.beat import Scheduler

from brainhub.runtime.database import KEEPALIVE, Connection, connect
from brainhub.runtime.errors import RuntimeProblem
from brainhub.runtime.installation import Installation

logger = logging.getLogger(__name__)

STAND_BY_SECONDS = 2.0


class Leadership:
    """A lock that PostgreSQL passes on when its holder's connection ends."""

    def __init__(self, installation: Installation) -> None:
        self.installation = installation
        self.connection: Connection | None = None
        self.held = False

    def is_ours(self) -> bool:
        try:
            if self.connection is None:
                self.connection = connect(self.installation)
                self.connection.execute(KEEPALIVE)
            query = "SELECT true" if self.held else "SELECT pg_try_advisory_lock(hashtext('brainhub'), 1)"
            self.held = self.connection.execute(query).fetchone() == (True,)
        except (psycopg.Error, RuntimeProblem) as error:
            if self.connection:
                logger.warning("The scheduler waits for the database: %s", error)
            self.resign()
        return self.held

    def resign(self) -> None:
        if self.connection:
            self.connection.close()
        self.connection, self.held = None, False


class SoleScheduler(Scheduler):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        self.leadership = Leadership(Installation.from_env())
        super().__init__(*args, **kwargs)

    def tick(self, *args: Any, **kwargs: Any) -> float:
        if not self.leadership.is_ours():
            return STAND_BY_SECONDS
        return min(super().tick(*args, **kwargs), STAND_BY_SECONDS)
