"""Telling a service that is away or full, which waiting mends, from a fault in the code."""

import errno

import psycopg
import redis
from django import db
from kombu import exceptions as broker

from brainhub.runtime.errors import StorageUnavailable

RETRY_SECONDS = 5
FULL_DISK = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS}
# Connection, resources, shutdown, input and output, and a standby that takes no writes.
DATABASE_STATES = ("08", "53", "57P", "58", "25006")
VALKEY_ERRORS = (redis.ConnectionError, redis.TimeoutError, redis.OutOfMemoryError, redis.ReadOnlyError)


def is_outage(error: BaseException | None) -> bool:
    if isinstance(error, db.Error):
        return is_outage(error.__cause__)
    if isinstance(error, psycopg.Error):
        if error.sqlstate:
            return error.sqlstate.startswith(DATABASE_STATES)
        return isinstance(error, psycopg.OperationalError | psycopg.InterfaceError)
    if isinstance(error, redis.RedisError):
        return isinstance(error, VALKEY_ERRORS) or "MISCONF" in str(error)  # It cannot save to its disk.
    if isinstance(error, broker.OperationalError | StorageUnavailable):
        return True
    return isinstance(error, OSError) and error.errno in FULL_DISK
