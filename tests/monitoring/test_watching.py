import errno
import io
import json
import logging
import threading
from dataclasses import replace

import httpx
import psycopg
import pytest
import redis
from asgiref.sync import async_to_sync
from channels.testing import WebsocketCommunicator
from django import db
from prometheus_client.parser import text_string_to_metric_families

from brainhub.asgi import application
from brainhub.events import health
from brainhub.events.monitoring import watching
from brainhub.events.monitoring.counting import model_call_watched
from brainhub.events.monitoring.tally import Tally, tally
from brainhub.events.queue import KINDS, job_enqueue
from brainhub.language.llm import Fault, ProviderError
from brainhub.runtime.errors import RuntimeProblem
from brainhub.runtime.logs import JsonFormatter, TextFormatter, logging_settings
from brainhub.tenants import middleware
from brainhub.web.outages import is_outage

SECRET = "swordfish"


@pytest.fixture
def call(transactional_db):
    """Through the whole ASGI application, which Django's test client goes round."""

    @async_to_sync
    async def call(method, path, **options):
        transport = httpx.ASGITransport(application)
        async with httpx.AsyncClient(transport=transport, base_url="http://testserver") as client:
            return await client.request(method, path, **options)

    return call


@pytest.fixture
def key(api):
    return {"Authorization": api.defaults["HTTP_AUTHORIZATION"]}


@pytest.fixture
def logs(caplog):
    """Both formats, at their most talkative."""
    caplog.set_level(logging.DEBUG, "brainhub")
    streams = {JsonFormatter: io.StringIO(), TextFormatter: io.StringIO()}
    handlers = [logging.StreamHandler(stream) for stream in streams.values()]
    for handler, formatter in zip(handlers, streams, strict=True):
        handler.setFormatter(formatter())
        logging.root.addHandler(handler)
    yield lambda: (
        [json.loads(line) for line in streams[JsonFormatter].getvalue().splitlines()],
        "".join(stream.getvalue() for stream in streams.values()),
    )
    for handler in handlers:
        logging.root.removeHandler(handler)


def test_no_secret_in_a_question_a_path_a_header_or_a_database_error_reaches_a_log(
    call, key, avatar, logs, monkeypatch
):
    ask = f"/api/v1/avatars/{avatar.pk}/ask"
    asked = call("POST", ask, json={"question": f"Is {SECRET} safe?"}, headers={**key, "X-Request-ID": "trace-1"})
    call("GET", f"/api/v1/users/{SECRET}/facts?q={SECRET}", headers=key)
    call("GET", f"/c/{SECRET}", headers={"Cookie": f"a={SECRET}", "X-Request-ID": f"{SECRET} and more"})
    call("GET", "/", headers={"Host": f"{SECRET}.example"})
    call("POST", f"/c/{SECRET}/x", headers={"Authorization": f"Bearer {SECRET}"})
    logging.getLogger("library").warning(f"Cannot read {SECRET}")
    logging.getLogger("library").warning("Cannot read %s", SECRET)
    logging.getLogger("brainhub").warning("Not sent: %s", ValueError(SECRET))
    monkeypatch.setattr(middleware, "_identify", lambda _: db.connection.cursor().execute("SELECT %s::int", [SECRET]))
    failed = call("GET", f"/api/v1/users/{SECRET}/facts")

    lines, everything = logs()
    assert SECRET not in everything
    assert key["Authorization"].split()[1] not in everything
    assert (asked.status_code, asked.headers["X-Request-ID"]) == (200, "trace-1")
    route = "/api/v1/avatars/<uuid:avatar_id>/ask"
    assert {"request_id": "trace-1", "route": route, "status": 200}.items() <= lines[0].items()
    assert lines[0]["tenant"] == str(avatar.tenant_id)
    [failure] = [line for line in lines if line["message"] == "A request failed."]
    assert (failed.status_code, failure["request_id"]) == (500, failed.headers["X-Request-ID"])
    assert failure["errors"][1]["type"] == "psycopg.errors.InvalidTextRepresentation (22P02)"
    assert any("test_watching" in frame for frame in failure["errors"][0]["frames"])


def test_a_jobs_lines_name_it_and_its_tenant_but_not_its_errors_words(tenant, logs, run_jobs, monkeypatch):
    monkeypatch.setitem(
        KINDS, "example", replace(next(iter(KINDS.values())), run=lambda _: int(SECRET), on_failure=None)
    )
    job = job_enqueue("example")
    run_jobs()

    lines, everything = logs()
    assert {(line.get("job"), line.get("tenant")) for line in lines} == {(str(job.pk), str(tenant.pk))}
    assert [line["outcome"] for line in lines if "outcome" in line] == ["retried"] * 3 + ["failed"]
    assert lines[0]["errors"][0]["type"] == "ValueError"
    assert SECRET not in everything


def test_a_mistyped_log_setting_is_named():
    with pytest.raises(RuntimeProblem, match="BRAINHUB_LOG_FORMAT must be one of: text, json"):
        logging_settings({"BRAINHUB_LOG_FORMAT": "xml"})


def test_metrics_need_the_token_and_add_up_every_process(call, key, avatar, settings):
    assert call("GET", "/metrics").status_code == 404
    settings.BRAINHUB_METRICS_TOKEN = "scraper"
    assert call("GET", "/metrics", headers={"Authorization": "Bearer other"}).status_code == 401

    call("POST", f"/api/v1/avatars/{avatar.pk}/ask", json={"question": "Why?"}, headers=key)
    call("BREW", f"/{SECRET}")
    call("POST", "/mcp")
    job_enqueue("example")
    with pytest.raises(ProviderError), model_call_watched("wording"):
        raise ProviderError(Fault.TIMEOUT)
    for _ in range(2):
        other = Tally()
        other.add("job_attempts", "example", "done")
        other.sockets["/ws/c/"] += 3
        other.flush()
    text = call("GET", "/metrics", headers={"Authorization": "Bearer scraper"}).text

    found = {
        (sample.name.removeprefix("brainhub_"), *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }
    route = "/api/v1/avatars/<uuid:avatar_id>/ask"
    assert found["requests_total", "POST", route, "200"] == found["request_seconds_count", route] == 1
    assert found["requests_total", "other", "unmatched", "404"] == found["requests_total", "POST", "/mcp", "401"] == 1
    assert sum(count for series, count in found.items() if series[0] == "answers_total") == 1
    assert found["model_calls_total", "timeout", "wording"] == 1
    assert (found["job_attempts_total", "example", "done"], found["open_sockets", "/ws/c/"]) == (2, 6)
    assert found["jobs_unfinished",] >= 1
    assert found["oldest_job_seconds",] > 0


def test_probes_answer_to_any_host_and_while_a_service_hangs(call, monkeypatch):
    assert call("GET", "/readyz", headers={"Host": "pod.internal"}).status_code == 200
    released, calls = threading.Event(), []
    monkeypatch.setitem(health.CHECKS, "database", health.Probe(lambda: calls.append(1) or released.wait()))
    monkeypatch.setattr(health, "READY_SECONDS", 0.05)

    replies = [call("GET", path) for path in ("/readyz", "/readyz", "/livez")]
    released.set()

    assert [reply.status_code for reply in replies] == [503, 503, 200]
    assert (replies[0].json()["database"], calls) == (False, [1])


def test_a_body_that_is_too_large_is_refused_at_every_door_without_reading_on(call, settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE, sent = 2**20, []

    async def chunks():
        for _ in range(50):
            sent.append(1)
            yield bytes(2**19)

    for path in ("/api/v1/avatars", "/v1/chat/completions", "/mcp", "/a2a/x"):
        reply = call("POST", path, content=chunks(), headers={"Content-Length": str(50 * 2**19)})
        assert (reply.status_code, reply.json()["error"]["code"], sent) == (413, "too_large", [])
    page = call("POST", "/accounts/login/", content=chunks())
    assert (page.status_code, len(sent)) == (413, 3)
    assert "A request may hold at most 1 MB." in page.text
    assert call("POST", "/api/v1/avatars", files={"file": bytes(2**21)}).status_code == 401


def test_a_service_that_is_away_gives_503_at_every_door(call, key, avatar, monkeypatch):
    def away(*args, **kwargs):
        raise db.OperationalError from psycopg.OperationalError()

    monkeypatch.setattr("django.db.backends.utils.CursorWrapper.execute", away)
    replies = [call("POST", path, headers=key) for path in ("/api/v1/avatars", "/v1/chat/completions", "/mcp")]
    replies.append(call("POST", f"/a2a/{avatar.pk}", headers=key, follow_redirects=True))
    page = call("GET", f"/c/{SECRET}")
    monkeypatch.undo()

    assert {(reply.status_code, reply.headers.get("Retry-After")) for reply in [*replies, page]} == {(503, "5")}
    assert {reply.json()["error"]["code"] for reply in replies} == {"unavailable"}
    assert "<h1>Brainhub is unavailable for a moment</h1>" in page.text


def test_only_what_waiting_mends_is_an_outage():
    full = OSError(errno.ENOSPC, "No space")
    assert all(map(is_outage, [full, psycopg.errors.DiskFull(), psycopg.errors.AdminShutdown(), redis.TimeoutError()]))
    assert not any(map(is_outage, [FileNotFoundError(), psycopg.errors.UniqueViolation(), redis.DataError(), None]))


@pytest.mark.asyncio
async def test_a_socket_is_counted_while_open_and_closed_by_a_frame_that_is_too_large():
    async def echo(scope, receive, send):
        await receive()
        await send({"type": "websocket.accept"})
        while text := (await receive()).get("text"):
            await send({"type": "websocket.send", "text": text})

    before = tally.sockets["/ws/c/"]
    socket = WebsocketCommunicator(watching.Watched(echo), "/ws/c/token")
    await socket.connect()
    await socket.send_to("x" * watching.MAX_FRAME)
    assert len(await socket.receive_from()) == watching.MAX_FRAME
    assert tally.sockets["/ws/c/"] == before + 1

    await socket.send_to("x" * (watching.MAX_FRAME + 1))
    assert (await socket.receive_output())["code"] == 1009
    await socket.wait()
    assert tally.sockets["/ws/c/"] == before
