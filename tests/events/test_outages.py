import asyncio
from contextlib import ExitStack
from types import SimpleNamespace
from uuid import uuid4

import pytest
from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import connection, connections

from benchmarks.faults.checks import Write, problems_in
from brainhub.events import layer
from brainhub.events.queue import job_enqueue
from brainhub.tenants.journal import journal_read
from brainhub.tenants.locks import claim, long_wait
from brainhub.tenants.models import JournalEntry


def test_hundreds_of_sockets_join_at_once_and_are_joined_again_once_valkey_is_back(monkeypatch):
    monkeypatch.setattr(layer, "RETRY_SECONDS", 0)
    name = uuid4().hex  # Earlier tests leave connections of their own behind.
    patient = layer.PatientLayer(hosts=[get_channel_layer().hosts[0] | {"client_name": name}], prefix=name)

    @async_to_sync
    async def heard():
        channels = [await patient.new_channel() for _ in range(300)]
        await asyncio.gather(*(patient.group_add("all", channel) for channel in channels))
        valkey = patient.connection(0)
        assert await valkey.zcard(patient._group_key("all")) == 300

        receiving = asyncio.create_task(patient.receive(channels[0]))
        waiting = []
        while not waiting:
            await asyncio.sleep(0.01)
            waiting = [each for each in await valkey.client_list() if each["name"] == name and "b" in each["flags"]]
        # What a restart does: the groups are forgotten, and the connections break.
        await valkey.delete(patient._group_key("all"))
        await asyncio.gather(*(valkey.client_kill_filter(_id=each["id"]) for each in waiting))
        async with asyncio.timeout(20):
            first = await receiving
            await patient.group_send("all", {"type": "news"})
            return [first, await patient.receive(channels[-1]), await patient.receive(channels[-1])]

    assert [message["type"] for message in heard()] == ["pushes.missed", "pushes.missed", "news"]


def test_a_page_from_before_a_restored_backup_starts_afresh(open_socket, owner):
    position = journal_read().last().position

    @async_to_sync
    async def first_heard():
        socket = open_socket(f"/ws/live?after={position + 50}", owner)
        await socket.connect(30)
        heard = await socket.receive_json_from(20)
        await socket.disconnect()
        return heard

    assert first_heard() == {"type": "reset", "position": position}


def test_a_change_whose_push_died_with_its_sender_is_found_all_the_same(open_socket, owner, tenant, monkeypatch):
    monkeypatch.setattr("brainhub.tenants.sockets.POLL_SECONDS", 0.2)

    @async_to_sync
    async def heard():
        socket = open_socket("/ws/live", owner)
        await socket.connect(30)
        await socket.receive_json_from(20)
        await JournalEntry.objects.acreate(kind="test.unannounced")
        found = await socket.receive_json_from(20)
        await socket.disconnect()
        return found["kind"]

    assert heard() == "test.unannounced"


@pytest.mark.django_db(transaction=True)
def test_long_waits_give_their_connection_back_or_else_take_only_half_of_the_pool(monkeypatch):
    monkeypatch.setattr("brainhub.tenants.locks.connection", pooled := Pooled(connections["default"]))
    with claim(uuid4()), ExitStack() as waits:
        assert [waits.enter_context(long_wait()) for _ in range(3)] == [True, True, False]
        assert connection.connection is not None
    with claim(uuid4()), long_wait() as may_wait:
        assert may_wait
    with long_wait() as may_wait:
        assert may_wait
        assert pooled.connection is None


class Pooled:
    pool = SimpleNamespace(max_size=4)

    def __init__(self, real):
        self.real = real

    def __getattr__(self, name):
        return getattr(self.real, name)


def test_the_fault_benchmark_notices_what_is_lost_doubled_stuck_or_unheard(tenant, api):
    for name in ("Once", "Twice", "Twice"):
        api.post("/api/v1/avatars", {"name": name, "domain": "repairs"})
    job_enqueue("test.stuck")
    acknowledged = [Write(tenant.pk, "avatar", name) for name in ("Once", "Twice", "Never")]

    problems = "\n".join(problems_in(tenant.pk, acknowledged=acknowledged, heard=[1]))

    assert "Once" not in problems
    for expected in (
        "Applied 2 times: the avatar “Twice”",
        "Lost: the avatar “Never”",
        "test.stuck is queued",
        "heard 1",
    ):
        assert expected in problems
