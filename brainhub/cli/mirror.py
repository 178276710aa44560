"""Brings an avatar's documents in step with a folder. The server marks them with their origin, so no state is kept."""

import hashlib
import os
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from uuid import UUID

import click
import httpx

LITTER = frozenset({"__macosx", "thumbs.db", "desktop.ini"})
POLL_SECONDS = 0.5

Listed = dict[str, Any]
Stamps = dict[str, tuple[int, int]]


class Interrupted(click.ClickException):
    """The server or the folder is away, and may come back."""


class Refused(click.ClickException):
    """The server will not take one file."""


def api_client(url: str, key: str) -> httpx.Client:
    base = url.rstrip("/").removesuffix("/api/v1")
    try:
        if httpx.URL(base).scheme in ("http", "https"):
            return httpx.Client(
                base_url=f"{base}/api/v1", headers={"Authorization": f"Bearer {key.strip()}"}, timeout=300
            )
    except (httpx.InvalidURL, UnicodeError) as error:
        raise click.UsageError("Check --url and --key: one of them has a character that cannot be sent.") from error
    raise click.UsageError("--url must begin with http:// or https://.")


@dataclass(kw_only=True)
class Mirror:
    client: httpx.Client
    folder: Path
    avatar: UUID
    origin: str
    say: Callable[[str], None]
    _stamps: Stamps | None = field(default=None, init=False)

    def step_if_changed(self) -> None:
        if (stamps := self._scan()) != self._stamps:
            self.step()
            self._stamps = stamps

    def step(self) -> dict[str, int]:
        """Sends what differs, waits until it is read, and only then removes what is gone, so a move leaves no gap."""
        tally = dict.fromkeys(("added", "replaced", "removed", "unchanged", "failed"), 0)

        def note(outcome: str, path: str) -> None:
            tally[outcome] += 1
            if outcome != "unchanged":
                self.say(f"{outcome:9}{path}")

        before = {document["filename"]: document for document in self._documents()}  # The newest of each name.
        present: set[str] = set()
        for path in self._scan():
            try:
                documents = self._send(path, before)
            except (Refused, OSError, UnicodeError) as problem:
                note("failed", f"{click.format_filename(path)}: {problem}")
                present.update(name for name in before if name == path or name.startswith(f"{path}/"))
                continue
            for document in documents:
                name, old = document["filename"], before.get(document["filename"])
                present.add(name)
                if document["status"] != "failed":
                    note("added" if not old else "unchanged" if old["id"] == document["id"] else "replaced", name)

        while any(next(self._documents(status=status, limit=1), None) for status in ("queued", "reading")):
            time.sleep(POLL_SECONDS)
        for document in list(self._documents()):
            if document["filename"] not in present:
                self._call("DELETE", f"/documents/{document['id']}")
                note("removed", document["filename"])
            elif document["error"]:
                note("failed", f"{document['filename']}: {document['error']}")
        return tally

    def _scan(self) -> Stamps:
        """A folder that cannot be listed stops the run, or its documents would seem to have been deleted."""

        def stop(error: OSError) -> None:
            raise Interrupted(f"{error.filename}: {error.strerror}.")

        stamps = {}
        for parent, folders, names in os.walk(self.folder, onerror=stop):
            folders[:] = sorted(filter(_is_wanted, folders))
            for file in (Path(parent, name) for name in sorted(filter(_is_wanted, names))):
                try:
                    if file.is_file():
                        stat = file.stat()
                        stamps[file.relative_to(self.folder).as_posix()] = stat.st_mtime_ns, stat.st_size
                except OSError as error:
                    stop(error)
        return stamps

    def _send(self, path: str, before: Mapping[str, Listed]) -> list[Listed]:
        """The documents of one file. A zip is always sent, and the server passes over what it has already."""
        with (self.folder / path).open("rb") as file:
            if path in before and before[path]["digest"] == hashlib.file_digest(file, "sha256").hexdigest():
                return [before[path]]
            file.seek(0)
            form = {"data": {"path": path, "origin": self.origin}, "files": {"file": (Path(path).name, file)}}
            added = self._call("POST", f"/avatars/{self.avatar}/documents", **form)
        return added.get("documents", [added])

    def _documents(self, **filters: Any) -> Iterator[Listed]:
        query = {"origin": self.origin, "limit": 500, **filters}
        while True:
            page = self._call("GET", f"/avatars/{self.avatar}/documents", params=query)
            yield from (document for document in page["results"] if document.get("origin") == self.origin)
            if not page["next"]:
                return
            query = dict(httpx.URL(page["next"]).params)  # Behind a proxy, the link itself may name another host.

    def _call(self, method: str, path: str, **options: Any) -> Any:
        try:
            response = self.client.request(method, path, **options)
        except httpx.HTTPError as error:
            raise Interrupted(f"{self.client.base_url} cannot be reached: {error}.") from error
        status = response.status_code
        if method == "DELETE" and status in (204, 404):
            return None
        try:
            body = response.json()
            if response.is_success:
                return body
            message = body["error"]["message"]
        except (ValueError, LookupError, TypeError):
            message = f"The reply (status {status}) is not from Brainhub's API. Check --url."
        if method == "POST" and status in (400, 413):
            raise Refused(message)
        raise (Interrupted if status >= 500 or status == 429 else click.ClickException)(message)


def _is_wanted(name: str) -> bool:
    return not name.startswith((".", "~$")) and name.lower() not in LITTER
