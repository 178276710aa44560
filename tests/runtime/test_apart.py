"""Two web processes and a worker, each in its own home, on one database, one Valkey and a SeaweedFS bucket."""

import io
import shutil
import signal
import socket
import subprocess
import time
import zipfile
from contextlib import ExitStack, suppress

import httpx
import pytest
from PIL import Image

from brainhub.runtime.bucket import BucketStorage
from brainhub.runtime.installation import Installation
from tests.plugins.server import BRAINHUB, Server

pytestmark = pytest.mark.s3

NOTES = "A bicycle chain should be oiled every 200 kilometres."
WEED_PORTS = [f"{part}.port{kind}" for part in ("master", "volume", "filer", "s3") for kind in ("", ".grpc")]


def free_ports(count):
    with ExitStack() as stack:
        return [stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]


def eventually(look):
    deadline = time.monotonic() + 300
    while time.monotonic() < deadline:
        with suppress(httpx.TransportError):
            if found := look():
                return found
        time.sleep(0.3)
    raise AssertionError("Waited in vain.")


@pytest.fixture
def spawn(tmp_path):
    with ExitStack() as stack:

        def spawn(name, command, env=None):
            log = stack.enter_context((tmp_path / f"{name}.log").open("ab"))
            process = stack.enter_context(subprocess.Popen(command, env=env, stdout=log, stderr=log, cwd=tmp_path))
            stack.callback(process.kill)
            return process

        yield spawn


class Bucket:
    def __init__(self, folder, spawn):
        ports = dict(zip(WEED_PORTS, free_ports(len(WEED_PORTS)), strict=True))
        self.folder, self.spawn, self.ports, self.url = folder, spawn, ports, f"http://127.0.0.1:{ports['s3.port']}"
        given = {"URL": self.url, "BUCKET": "files", "ACCESS_KEY": "made-up", "SECRET_KEY": "made-up-too"}
        self.env = {f"BRAINHUB_S3_{name}": value for name, value in given.items()}
        options = {"access_key": "made-up", "secret_key": "made-up-too", "region_name": "us-east-1"}
        self.bucket = BucketStorage(endpoint_url=self.url, bucket_name="files", **options).bucket

    def start(self):
        weed = shutil.which("weed")
        assert weed, "Put SeaweedFS's `weed` on the PATH."
        command = [weed, "server", "-s3", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false"]
        command += [f"-dir={self.folder}", "-s3.port.iceberg=0", "-volume.max=20"]
        command += ["-master.volumeSizeLimitMB=16", "-filer.localSocket=filer.sock", "-s3.localSocket=s3.sock"]
        command += [f"-{name}={port}" for name, port in self.ports.items()]
        # With these keys, as in the Compose file, the first upload creates the bucket.
        keys = {"AWS_ACCESS_KEY_ID": "made-up", "AWS_SECRET_ACCESS_KEY": "made-up-too"}
        self.process = self.spawn("weed", command, keys)
        eventually(lambda: httpx.get(f"{self.url}/healthz", trust_env=False).is_success)

    def names(self):
        return [each.key for each in self.bucket.objects.all()]


def test_processes_in_different_homes_share_their_files_and_outlive_the_storage(tmp_path, spawn):
    bucket, services = Bucket(tmp_path, spawn), Installation.from_env()
    bucket.start()
    env = bucket.env | {
        "DATABASE_URL": f"postgresql://brainhub@/brainhub?host={services.postgres_sockets}",
        "REDIS_URL": f"unix://{services.valkey_socket}?db=5",
        "BRAINHUB_SECRET_KEY": "made up",
        "AWS_PROFILE": "a profile that must not be looked for",
    }
    admin = Server(tmp_path / "admin", env=env)

    def start(name, *arguments):
        return spawn(name, [*BRAINHUB, *arguments], Server(tmp_path / name, env=env).env)

    mistaken = Server(tmp_path / "admin", env=env | {"BRAINHUB_S3_SECRET_KEY": "mistyped"})
    assert "Files cannot be kept in the bucket" in mistaken.run("migrate", check=False).stderr
    assert "brainhub migrate" in admin.run("worker", check=False).stderr
    assert "one-time link" in admin.run("migrate").stdout
    ports = free_ports(2)
    processes = [start(f"web{port}", "web", f"--port={port}") for port in ports]
    processes += [start("worker", "worker"), start("scheduler", "scheduler")]
    headers = {"Authorization": f"Bearer {admin.create_tenant('Workshop')['api_key']}"}
    one, two = (
        httpx.Client(base_url=f"http://127.0.0.1:{port}/api/v1", headers=headers, trust_env=False, timeout=120)
        for port in ports
    )
    for web in (one, two):
        eventually(lambda web=web: web.get(web.base_url.join("/healthz")).is_success)

    avatar = "/avatars/" + one.post("/avatars", json={"name": "Mechanic", "domain": "repair"}).json()["id"]
    one.post(f"{avatar}/documents", files={"file": ("链条.txt", NOTES.encode())}).raise_for_status()
    [document] = eventually(lambda: two.get(f"{avatar}/documents?status=ready").json()["results"])
    assert "200 kilometres" in two.post(f"{avatar}/ask", json={"question": "How often is a chain oiled?"}).text
    assert two.get(f"/documents/{document['id']}/download").text == NOTES

    Image.new("RGB", (40, 40)).save(picture := io.BytesIO(), "PNG")
    shown = one.put(f"{avatar}/picture", files={"file": ("face.png", picture.getvalue())}).json()["picture"]
    shown = two.base_url.join(httpx.URL(shown).path)
    assert two.get(shown).headers["Content-Type"] == "image/webp"

    one.post("/tenant/export").raise_for_status()
    eventually(lambda: one.get("/tenant/export").json()["status"] == "ready")
    with zipfile.ZipFile(io.BytesIO(two.get("/tenant/export.zip").content)) as archive:
        assert NOTES.encode() in map(archive.read, archive.namelist())

    bucket.process.terminate()
    bucket.process.wait()
    refused = one.post(f"{avatar}/documents", files={"file": ("more.txt", b"Pump the tyres.")})
    assert (refused.status_code, refused.json()["error"]["code"]) == (503, "unavailable")
    assert (two.get(f"/documents/{document['id']}/download").status_code, two.get(shown).status_code) == (503, 503)
    assert len(two.get(f"{avatar}/documents").json()["results"]) == 1
    assert one.delete(f"{avatar}/picture").status_code == 204
    bucket.start()
    eventually(lambda: two.get(f"/documents/{document['id']}/download").text == NOTES)
    eventually(lambda: two.get(shown).status_code == 404)

    one.delete(f"/documents/{document['id']}").raise_for_status()
    assert not [name for name in bucket.names() if document["id"] in name]
    one.post("/tenant/erasure", json={"name": "Workshop"}).raise_for_status()
    eventually(lambda: not bucket.names())
    assert not list(tmp_path.glob("*/media/*"))

    for process in processes:
        process.terminate()
    assert {process.wait(timeout=60) for process in processes} <= {0, -signal.SIGTERM}
