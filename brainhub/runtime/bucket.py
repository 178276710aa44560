"""Files in S3-compatible storage, which behave as local ones do. Only imported where a bucket is set."""

import os
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cached_property
from tempfile import SpooledTemporaryFile
from typing import Any
from uuid import uuid4

import boto3
import botocore.session
from boto3.exceptions import Boto3Error
from boto3.s3.transfer import TransferConfig
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from django.core.files import File
from storages.backends.s3 import S3Storage

from brainhub.runtime.errors import StorageUnavailable

IN_MEMORY_BYTES = 2**20
# The machine's own AWS profile and files have no say.
NO_AMBIENT_SETTINGS = {
    "profile": (None, None, None, None),
    "config_file": (None, None, os.devnull, None),
    "credentials_file": (None, None, os.devnull, None),
}
CLIENT = Config(
    signature_version="s3v4",
    s3={"addressing_style": "path"},
    connect_timeout=3,
    read_timeout=15,
    retries={"mode": "standard", "total_max_attempts": 2},
    max_pool_connections=32,
    request_checksum_calculation="when_required",  # Few other servers know Amazon's newer checksums.
    response_checksum_validation="when_required",
)


@contextmanager
def _outages_named() -> Iterator[None]:
    try:
        yield
    except (BotoCoreError, Boto3Error, ClientError) as error:
        if isinstance(error, ClientError) and error.response.get("Error", {}).get("Code") == "NoSuchKey":
            raise FileNotFoundError(str(error)) from error
        raise StorageUnavailable(str(error)) from error


def _connect(endpoint_url: str, access_key: str, secret_key: str, region_name: str) -> Any:
    core = botocore.session.Session(session_vars=NO_AMBIENT_SETTINGS)
    core.set_config_variable("defaults_mode", "legacy")  # "auto" would ask the instance's metadata for its region.
    session = boto3.Session(access_key, secret_key, region_name=region_name, botocore_session=core)
    return session.resource("s3", endpoint_url=endpoint_url, config=CLIENT)


@_outages_named()
def bucket_try(*, bucket_name: str, **options: str) -> None:
    """Writes, reads and deletes a file, without Django."""
    trial = _connect(**options).Object(bucket_name, f"trial-{uuid4()}")
    trial.put(Body=b"trial")
    trial.get()["Body"].read()
    trial.delete()


class BucketStorage(S3Storage):
    def __init__(self, **options: Any) -> None:
        super().__init__(
            file_overwrite=False, session_profile=None, transfer_config=TransferConfig(use_threads=False), **options
        )

    @cached_property
    def connection(self) -> Any:
        """One for all threads, since each request has a new thread. The client inside it is safe to share."""
        return _connect(self.endpoint_url, self.access_key, self.secret_key, self.region_name)

    @_outages_named()
    def _open(self, name: str, mode: str = "rb") -> File:
        """Fetched at once, so that an outage comes before a response has begun."""
        copy = SpooledTemporaryFile(IN_MEMORY_BYTES)  # noqa: SIM115 (The caller closes it.)
        with closing(self.bucket.Object(name).get()["Body"]) as body:
            shutil.copyfileobj(body, copy)
        copy.seek(0)
        return File(copy, name)

    _save = _outages_named()(S3Storage._save)
    delete = _outages_named()(S3Storage.delete)
    exists = _outages_named()(S3Storage.exists)
    listdir = _outages_named()(S3Storage.listdir)
    size = _outages_named()(S3Storage.size)
