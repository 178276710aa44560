import subprocess
import sys

import httpx
import pytest

from tests.plugins.server import Server


def test_a_new_tenant_comes_with_a_working_key_and_an_invitation_for_its_owner(server):
    tenant = server.create_tenant("Workshop", "--owner", "owner@example.com")

    with httpx.Client(trust_env=False, follow_redirects=True) as client:
        avatars = client.get(f"{server.url}/api/v1/avatars", headers={"Authorization": f"Bearer {tenant['api_key']}"})
        invitation = client.get(tenant["invitation_link"])
    assert tenant.keys() == {"id", "name", "api_key", "invitation_link"}
    assert avatars.json()["results"] == []
    assert "Workshop" in invitation.text


@pytest.mark.parametrize(
    "command",
    [("tenant", "create", "Workshop", "--json", "--owner", "no address"), ("user", "reset-link", "nobody@example.com")],
)
def test_a_refusal_is_one_plain_line(server, command):
    result = server.run(*command, check=False)

    assert (result.returncode, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    assert line.startswith("Error: ")


def test_a_command_says_when_nothing_is_running(tmp_path):
    result = Server(tmp_path).run("tenant", "create", "Workshop", check=False)

    assert result.returncode == 1
    assert "Start `brainhub up`" in result.stderr


def test_the_doctor_finds_a_running_installation_well(server):
    assert {line.split()[0] for line in server.run("doctor").stdout.splitlines()} == {"ok"}


def test_the_doctor_names_each_fault_of_a_stopped_installation(tmp_path):
    result = Server(tmp_path, env={"BRAINHUB_CACHE": str(tmp_path / "empty")}).run("doctor", check=False)

    faults = {line.split()[1] for line in result.stdout.splitlines() if line.startswith("FAULT")}
    assert result.returncode == 1
    assert faults >= {"Programs", "Encoder", "Database", "Valkey", "Web", "Worker", "Scheduler"}


def test_the_command_line_loads_nothing_heavy_until_it_is_needed():
    script = "import sys, brainhub.cli; print(*sys.modules)"

    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()

    assert not {"django", "numpy", "psycopg", "rattler", "redis"} & set(loaded)
