"""Where one installation keeps its data and finds its services. Reading this starts nothing."""

import hashlib
import os
import re
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self
from urllib.parse import urlsplit

import dj_database_url
import platformdirs

from brainhub.runtime.errors import RuntimeProblem
from brainhub.runtime.files import write_private

DEFAULT_PORT = 8000
DEFAULT_SHUTDOWN_SECONDS = 30
DATABASE_NAME = APPLICATION_ROLE = "brainhub"
LOCAL_HOSTS = ("localhost", "127.0.0.1", "[::1]")

# A socket's path holds about 100 bytes, and has to pass through URLs and libpq's comma-separated hosts.
FIT_FOR_SOCKETS = re.compile(r"[A-Za-z0-9_./-]{1,75}")


@dataclass(frozen=True, slots=True)
class Installation:
    home: Path
    cache: Path
    external_database_url: str = field(default="", repr=False)
    external_redis_url: str = field(default="", repr=False)
    configured_secret_key: str = field(default="", repr=False)
    configured_url: str = ""
    configured_hosts: tuple[str, ...] = ()
    shutdown_seconds: int = DEFAULT_SHUTDOWN_SECONDS

    @classmethod
    def from_env(cls, env: Mapping[str, str] = os.environ) -> Self:
        return cls(
            home=_folder(env.get("BRAINHUB_HOME") or platformdirs.user_data_dir("brainhub")),
            cache=_folder(env.get("BRAINHUB_CACHE") or platformdirs.user_cache_dir("brainhub")),
            external_database_url=env.get("DATABASE_URL", "").strip(),
            external_redis_url=_redis_url(env.get("REDIS_URL", "").strip()),
            configured_secret_key=env.get("BRAINHUB_SECRET_KEY", ""),
            configured_url=_web_address(env.get("BRAINHUB_URL", "").strip()),
            configured_hosts=tuple(env.get("BRAINHUB_ALLOWED_HOSTS", "").replace(",", " ").split()),
            shutdown_seconds=_shutdown_seconds(env.get("BRAINHUB_SHUTDOWN_SECONDS", "").strip()),
        )

    @property
    def media(self) -> Path:
        return self.home / "media"

    @property
    def logs(self) -> Path:
        return self.home / "logs"

    @property
    def run(self) -> Path:
        """Locks and process records, which mean nothing once everything has stopped."""
        return self.home / "run"

    @property
    def sockets(self) -> Path:
        """The private folder through which the embedded services are reached. They open no port."""
        if FIT_FOR_SOCKETS.fullmatch(str(self.run)):
            return self.run
        # Not $TMPDIR, which may be long and may differ between two shells.
        return Path("/tmp") / f"brainhub-{hashlib.sha256(os.fsencode(self.home)).hexdigest()[:20]}"

    @property
    def postgres_sockets(self) -> Path:
        return self.sockets / "pg"

    @property
    def valkey_socket(self) -> Path:
        return self.sockets / "valkey.sock"

    @property
    def encoder_socket(self) -> Path:
        return self.sockets / "encoder.sock"

    @property
    def secret_key(self) -> str:
        if self.configured_secret_key:
            return self.configured_secret_key
        path = self.home / "secret-key"
        if not path.exists():
            write_private(path, secrets.token_urlsafe(50), replace=False)
        return path.read_text(encoding="utf-8").strip()

    @property
    def database(self) -> dict[str, Any]:
        """An entry for Django's DATABASES. Its connections are checked, because the server may be restarted."""
        if not self.external_database_url:
            return {
                "CONN_HEALTH_CHECKS": True,
                "ENGINE": "django.db.backends.postgresql",
                "NAME": DATABASE_NAME,
                "USER": APPLICATION_ROLE,
                "HOST": str(self.postgres_sockets),
                "PORT": 5432,  # Only names the socket; stated so that PGPORT cannot.
                "OPTIONS": {},
            }
        advice = (
            "DATABASE_URL must look like postgresql://user:password@host:5432/name, "
            "with any special characters in the password percent-encoded."
        )
        try:
            entry = dj_database_url.parse(self.external_database_url, conn_health_checks=True)
        except ValueError:
            raise RuntimeProblem(advice) from None  # The cause may quote the password.
        if entry["ENGINE"] != "django.db.backends.postgresql" or not entry["NAME"]:
            raise RuntimeProblem(advice)
        return {"OPTIONS": {}, **entry, "ENGINE": "brainhub.runtime.backend"}

    @property
    def redis_url(self) -> str:
        """For redis-py, and so for Channels and Django's cache."""
        return self.external_redis_url or f"unix://{self.valkey_socket}?db=0"

    @property
    def broker_url(self) -> str:
        """For Celery, which spells sockets differently."""
        if not self.external_redis_url:
            return f"redis+socket://{self.valkey_socket}?virtual_host=1"
        if self.external_redis_url.startswith("unix://"):
            return re.sub(r"(?<=[?&])db=", "virtual_host=", self.external_redis_url.replace("unix", "redis+socket", 1))
        return self.external_redis_url

    @property
    def served_url(self) -> str:
        """The address at which `brainhub up` last listened."""
        try:
            return (self.home / "address").read_text(encoding="utf-8").strip()
        except FileNotFoundError:
            return f"http://127.0.0.1:{DEFAULT_PORT}"

    def remember_address(self, url: str) -> None:
        write_private(self.home / "address", url)

    @property
    def base_url(self) -> str:
        """The address that goes into links, without a trailing slash."""
        return self.configured_url or self.served_url

    @property
    def allowed_hosts(self) -> list[str]:
        names = (urlsplit(url).hostname or "localhost" for url in (self.base_url, self.served_url))
        return list(dict.fromkeys([*LOCAL_HOSTS, *map(bracketed, names), *self.configured_hosts]))


def bracketed(host: str) -> str:
    """A host as URLs write it."""
    return f"[{host}]" if ":" in host else host


def _folder(name: str) -> Path:
    return Path(name).expanduser().resolve()


def _shutdown_seconds(text: str) -> int:
    if not re.fullmatch(r"[0-9]{0,5}", text):
        raise RuntimeProblem("BRAINHUB_SHUTDOWN_SECONDS must be a whole number of seconds, such as 30.")
    return int(text or DEFAULT_SHUTDOWN_SECONDS)


def _web_address(url: str) -> str:
    if url and not re.fullmatch(r"https?://([\w.-]+|\[[0-9a-fA-F:]+\])(:\d{1,5})?/?", url):
        raise RuntimeProblem("BRAINHUB_URL must be an address without a path, such as https://experts.example.com.")
    return url.rstrip("/")


def _redis_url(url: str) -> str:
    url = re.sub(r"^valkey(s?)://", r"redis\1://", url)  # The same protocol, but no client knows the name.
    if url and not url.startswith(("redis://", "rediss://", "unix://")):
        raise RuntimeProblem("REDIS_URL must start with redis://, rediss:// or unix://.")
    return url
