"""A real `brainhub up`, for browser tests and benchmarks:

with Server(home, "--demo") as server:
    api_key = server.create_tenant("Workshop")["api_key"]
"""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx
import pytest

from brainhub.runtime.installation import Installation
from tests.plugins.services import without_settings

BRAINHUB = (sys.executable, "-m", "brainhub.cli")
PATIENCE = 900  # Seconds. A first start downloads the encoder.


class Server:
    """One installation in `home`, on a free port. `arguments` go to `up`, and `env` is added to its environment."""

    def __init__(self, home, *arguments, env=None):
        self.home = Path(home)
        self.arguments = arguments
        self.env = {**without_settings(os.environ), "BRAINHUB_HOME": str(home), **(env or {})}
        self.installation = Installation.from_env(self.env)
        self.url = self.setup_link = self.process = self._first_key = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    @property
    def output(self):
        """All that `up` has printed since it was last started, the errors of its children included."""
        return (self.home / "up.out").read_text(encoding="utf-8", errors="replace")

    def start(self):
        self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        with (self.home / "up.out").open("wb") as output:
            self.process = subprocess.Popen(
                [*BRAINHUB, "up", "--port", "0", *self.arguments], env=self.env, stdout=output, stderr=output
            )
        try:
            self.wait_until(lambda: "Ctrl-C stops everything" in self.output, seconds=PATIENCE)
        except BaseException:
            self.stop()
            raise
        self.url = self.installation.served_url
        link = re.search(r"one-time link: (\S+)", self.output)
        self.setup_link = link and link[1]
        return self

    def stop(self, request=signal.SIGTERM):
        """Returns the exit code."""
        self.process.send_signal(request)
        return self.process.wait(timeout=60)

    def wait_until(self, condition, *, seconds=120):
        deadline = time.monotonic() + seconds
        while not condition():
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise AssertionError(f"Waited in vain. `brainhub up` printed:\n{self.output}")
            time.sleep(0.1)

    def run(self, *arguments, check=True):
        """Run a `brainhub` command against this installation, and return the CompletedProcess."""
        result = subprocess.run(
            [*BRAINHUB, *arguments], env=self.env, capture_output=True, encoding="utf-8", timeout=PATIENCE
        )
        if check and result.returncode:
            raise AssertionError(f"`brainhub {' '.join(arguments)}` failed:\n{result.stdout}{result.stderr}")
        return result

    def create_tenant(self, name, *arguments):
        return json.loads(self.run("tenant", "create", name, "--json", *arguments).stdout)

    def new_key(self, name="Workshop"):
        """Of a new tenant. Through the API, which is seconds quicker than the command."""
        self._first_key = self._first_key or self.create_tenant("First")["api_key"]
        headers = {"Authorization": f"Bearer {self._first_key}"}
        made = httpx.post(
            f"{self.url}/api/v1/tenants", json={"name": name}, headers=headers, timeout=60, trust_env=False
        )
        return made.json()["api_key"]


@pytest.fixture(scope="session")
def _installation():
    """Under `LC_ALL=C`, so that nothing leans on the locale. A test that needs the OpenID provider starts it."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        provider = f"http://localhost:{free.getsockname()[1]}"
    oidc = {"URL": provider, "CLIENT_ID": "brainhub", "CLIENT_SECRET": "made up", "NAME": "Staff directory"}
    env = {"LC_ALL": "C", "BRAINHUB_ALLOW_PRIVATE_ADDRESSES": "1"}  # Webhooks go to a receiver on loopback.
    env |= {f"BRAINHUB_OIDC_{name}": value for name, value in oidc.items()}
    with tempfile.TemporaryDirectory(prefix="brainhub-server-") as home, Server(home, env=env) as running:
        yield running


@pytest.fixture
def server(_installation):
    """Started again if an earlier test has stopped it."""
    return _installation if _installation.process.poll() is None else _installation.start()


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    """One process takes all the tests of the server, and at once, so that it starts once. The rest go by file."""
    for item in items:
        item.add_marker(pytest.mark.xdist_group("server" if "_installation" in item.fixturenames else item.location[0]))
    result = yield
    items.sort(key=lambda item: ("_installation" not in item.fixturenames, "stops_server" in item.keywords))
    return result
