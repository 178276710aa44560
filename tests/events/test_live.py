import threading

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from django.db import connection, transaction

from brainhub.tenants.journal import emit, journal_read
from brainhub.tenants.scope import tenant_scope

pytestmark = pytest.mark.django_db(transaction=True)


def test_an_entry_that_commits_late_is_not_skipped(tenant):
    written, may_commit = threading.Event(), threading.Event()

    def slowly():
        with tenant_scope(tenant.pk), transaction.atomic():
            emit("test.slow")
            written.set()
            may_commit.wait(30)
        connection.close()

    thread = threading.Thread(target=slowly)
    thread.start()
    written.wait(30)
    emit("test.quick")
    seen = journal_read().last()
    may_commit.set()
    thread.join()

    assert seen.kind == "test.quick"
    assert [entry.kind for entry in journal_read(after=seen.position)] == ["test.slow"]


def test_a_page_catches_up_and_then_follows_its_own_tenant_only(open_socket, owner, other_tenant):
    position = journal_read().last().position
    emit("test.missed")

    def elsewhere_then_here():
        with tenant_scope(other_tenant.pk):
            emit("test.foreign")
        emit("test.new")

    @async_to_sync
    async def listen():
        socket = open_socket(f"/ws/live?after={position}", owner)
        await socket.connect(30)
        missed = await socket.receive_json_from(20)
        await sync_to_async(elsewhere_then_here)()
        new = await socket.receive_json_from(20)
        await socket.disconnect()
        return [missed["kind"], new["kind"]]

    assert listen() == ["test.missed", "test.new"]


def test_a_plain_member_cannot_follow_the_journal(open_socket, make_member):
    member = make_member("member")

    @async_to_sync
    async def admitted():
        return (await open_socket("/ws/live", member).connect(30))[0]

    assert not admitted()


def test_sign_ins_reach_only_the_pages_of_those_who_manage(open_socket, owner, make_member):
    operator, position = make_member("operator"), journal_read().last().position
    emit("account.signed_in")
    emit("test.other")

    @async_to_sync
    async def first_heard(client):
        socket = open_socket(f"/ws/live?after={position}", client)
        await socket.connect(30)
        heard = await socket.receive_json_from(20)
        await socket.disconnect()
        return heard["kind"]

    assert (first_heard(owner), first_heard(operator)) == ("account.signed_in", "test.other")
