import subprocess
import sys
import zipfile

import httpx
import pytest
from click.testing import CliRunner
from django.core.files.base import ContentFile
from django.test import Client

from brainhub.cli import main, mirror
from brainhub.tenants.services import key_create
from knowledge.library.models import Document
from knowledge.library.services import document_add_file


@pytest.fixture
def sent(monkeypatch, run_jobs):
    """The methods of the requests that the command sends. They go straight to the application."""
    methods = []

    def handle(_transport, request):
        methods.append(request.method)
        body, headers = request.read(), {"Authorization": request.headers["Authorization"]}
        kind, path = request.headers.get("Content-Type"), request.url.raw_path.decode()
        response = Client().generic(request.method, path, body, kind, headers=headers)
        run_jobs()
        return httpx.Response(response.status_code, content=response.content)

    monkeypatch.setattr(httpx.HTTPTransport, "handle_request", handle)
    return methods


@pytest.fixture
def sync(actor, avatar, sent):
    _, key = key_create(actor=actor, name="Sync", scopes=["build"], avatar_id=avatar.pk)

    def sync(folder, *more, key=key):
        arguments = ["sync", str(folder), "--url", "http://testserver", "--key", key, "--avatar", str(avatar.pk)]
        return CliRunner().invoke(main, [*arguments, *more], catch_exceptions=False)

    return sync


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def documents():
    return sorted(Document.objects.values_list("filename", "text"))


def test_a_folder_is_followed_and_nothing_else_is_touched(sync, sent, tmp_path, actor, avatar):
    document_add_file(actor=actor, collection=avatar.collection, file=ContentFile(b"Uploaded.", "gate.txt"))
    sync(write(tmp_path / "other", {"gate.txt": "Elsewhere."}))
    files = {"gate.txt": "Blue.", "茶/分级.txt": "特级。", "pier.txt": "Closed.", ".git/config": "Hidden."}
    folder = write(tmp_path / "port", files)
    assert sync(folder).output.endswith("3 added, 0 replaced, 0 removed, 0 unchanged, 0 failed.\n")

    (folder / "gate.txt").unlink()
    sent.clear()
    result = sync(write(folder, {"pier.txt": "Open."}))

    assert result.output.endswith("0 added, 1 replaced, 1 removed, 1 unchanged, 0 failed.\n")
    assert (result.exit_code, sent.count("POST")) == (0, 1)
    assert documents() == [
        ("gate.txt", "Elsewhere."),
        ("gate.txt", "Uploaded."),
        ("pier.txt", "Open."),
        ("茶/分级.txt", "特级。"),
    ]


def test_a_zip_is_followed_and_what_breaks_keeps_its_documents(sync, tmp_path):
    with zipfile.ZipFile(tmp_path / "port.zip", "w") as archive:
        archive.writestr("gate.txt", "Blue.")
    sync(write(tmp_path, {"pier.txt": "Closed."}))
    assert "2 unchanged" in sync(tmp_path).output

    result = sync(write(tmp_path, {"port.zip": "No zip.", "pier.txt": ""}))

    assert (result.exit_code, "2 failed" in result.output) == (1, True)
    assert documents() == [("pier.txt", ""), ("pier.txt", "Closed."), ("port.zip/gate.txt", "Blue.")]


def test_watching_sends_changes_and_outlasts_a_folder_that_is_away(sync, tmp_path, monkeypatch):
    folder = write(tmp_path / "port", {"gate.txt": "Blue."})

    def stop():
        raise KeyboardInterrupt

    away = tmp_path / "away"
    steps = [lambda: folder.rename(away), lambda: write(away.rename(folder), {"pier.txt": "Open."}), stop]
    sleep = mirror.time.sleep
    monkeypatch.setattr(mirror.time, "sleep", lambda seconds: steps.pop(0)() if seconds == 7 else sleep(seconds))

    assert "Trying again" in sync(folder, "--watch", "--interval", "7").output
    assert documents() == [("gate.txt", "Blue."), ("pier.txt", "Open.")]


def test_a_wrong_key_is_a_plain_error(sync, tmp_path):
    result = sync(tmp_path, key="wrong")

    assert (result.exit_code, "valid API key" in result.output) == (1, True)


def test_the_command_needs_no_django():
    code = "import sys, brainhub.cli.mirror; sys.exit('django' in sys.modules)"

    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
