import signal
import socket
from urllib.parse import quote

import httpx
import psutil
import pytest

from brainhub.runtime.application import health_problem
from brainhub.runtime.database import connect
from brainhub.runtime.installation import Installation
from brainhub.runtime.processes import find, is_alive
from tests.plugins.server import Server


def family(server):
    return psutil.Process(server.process.pid).children(recursive=True)


def list_avatars(server, api_key):
    return httpx.get(f"{server.url}/api/v1/avatars", headers={"Authorization": f"Bearer {api_key}"}, trust_env=False)


def test_a_new_installation_is_healthy_and_local_and_offers_its_first_admin_a_link(server):
    listening = {found.laddr.ip for child in family(server) for found in child.net_connections("inet")}

    assert health_problem(server.url) is None
    assert listening == {"127.0.0.1"}
    assert server.setup_link.startswith(f"{server.url}/")


def test_jobs_give_way_to_answers(server):
    assert find(server.installation, "worker").nice() > find(server.installation, "web").nice()


def test_a_second_start_from_the_same_home_is_refused_and_harms_nothing(server):
    result = server.run("up", "--port", "0", check=False)

    assert result.returncode == 1
    assert "already running" in result.stderr
    assert health_problem(server.installation.served_url) is None


def test_a_busy_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as occupant:
        port = occupant.getsockname()[1]
        result = Server(tmp_path).run("up", "--port", str(port), check=False)

    assert result.returncode == 1
    assert f"Port {port} is already in use" in result.stderr


def test_an_encoder_that_cannot_be_had_stops_the_start_with_advice(tmp_path):
    server = Server(tmp_path, env={"BRAINHUB_ENCODER": str(tmp_path / "missing")})

    result = server.run("up", "--port", "0", check=False)

    assert result.returncode == 1
    assert "BRAINHUB_ENCODER" in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.stops_server
def test_an_installation_outlives_the_death_of_any_or_all_of_its_processes(server):
    tenant = server.create_tenant("茶叶工坊")
    assert tenant["name"] == "茶叶工坊"

    victims = {name: find(server.installation, name) for name in ("postgres", "valkey", "worker", "encoder")}
    for victim in victims.values():
        victim.kill()
    server.wait_until(lambda: all(find(server.installation, name) not in (None, victims[name]) for name in victims))
    server.wait_until(lambda: health_problem(server.url) is None)
    assert list_avatars(server, tenant["api_key"]).status_code == 200

    everything = family(server)
    for process in everything:
        process.suspend()  # So that none of them tidies up after the others.
    server.stop(signal.SIGKILL)
    for process in filter(is_alive, everything):
        process.kill()
    server.start()
    assert list_avatars(server, tenant["api_key"]).status_code == 200

    everything = family(server)
    assert server.stop(signal.SIGINT) == 0
    assert not any(map(is_alive, everything))


@pytest.fixture
def supplied_services():
    """This test run's own servers, as an operator would name them."""
    own = Installation.from_env()
    with connect(own, user="postgres") as admin:
        admin.execute("CREATE DATABASE operators TEMPLATE template0")
        yield {
            "DATABASE_URL": f"postgresql://postgres@{quote(str(own.postgres_sockets), safe='')}/operators",
            "REDIS_URL": f"unix://{own.valkey_socket}?db=7",
        }
        admin.execute("DROP DATABASE operators WITH (FORCE)")


def test_supplied_services_replace_the_embedded_ones_and_take_the_demo(tmp_path, supplied_services):
    with Server(tmp_path, "--demo", env=supplied_services) as server:
        assert "Traceback" not in server.output
        assert list_avatars(server, server.create_tenant("Workshop")["api_key"]).status_code == 200
        assert httpx.get(server.setup_link, trust_env=False).status_code == 200
        assert not (tmp_path / "postgres").exists()
        assert find(server.installation, "valkey") is None

        everything = family(server)
        assert server.stop(signal.SIGTERM) == 0
        assert not any(map(is_alive, everything))


def test_the_web_process_holds_neither_the_model_nor_what_only_jobs_need(server):
    server.wait_until(lambda: httpx.get(f"{server.url}/accounts/login/", trust_env=False).status_code < 500)

    mapped = " ".join(each.path for each in find(server.installation, "web").memory_maps())

    assert "psycopg" in mapped
    assert "onnxruntime" not in mapped
    assert "pdfium" not in mapped
