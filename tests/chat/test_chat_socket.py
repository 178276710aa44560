import pytest
from asgiref.sync import async_to_sync, sync_to_async

pytestmark = pytest.mark.django_db(transaction=True)


async def exchange(socket, **question):
    await socket.send_json_to(question)
    messages = [await socket.receive_json_from(30)]
    while messages[-1]["type"] not in {"answer", "error"}:
        messages.append(await socket.receive_json_from(30))
    return messages


def test_steps_and_words_arrive_before_the_answer(open_socket, owner, avatar, add_text):
    add_text("The ferry leaves pier 4 at 07:20.")

    @async_to_sync
    async def talk():
        socket = open_socket(f"/ws/avatars/{avatar.pk}/chat", owner)
        await socket.connect(30)
        refused = await exchange(socket, question="")
        first = await exchange(socket, question="When does the ferry leave?")
        second = await exchange(socket, question="Why?", conversation=first[-1]["conversation"])
        await sync_to_async(owner.logout)()
        signed_out = await exchange(socket, question="When does the ferry leave?")
        await socket.disconnect()
        return refused, first, second, signed_out

    refused, first, second, signed_out = talk()

    assert [message["type"] for message in first[-3:]] == ["step", "text", "answer"]
    assert "07:20" in first[-2]["text"]
    assert second[-1]["conversation"] == first[-1]["conversation"]
    assert [message["type"] for message in refused + signed_out] == ["error", "error"]


def test_other_tenants_other_sites_and_strangers_are_not_let_in(
    open_socket, owner, avatar, make_member, other_tenant, client
):
    rival, path = make_member(tenant=other_tenant), f"/ws/avatars/{avatar.pk}/chat"

    @async_to_sync
    async def admitted(*arguments):
        socket = open_socket(*arguments)
        connected, _ = await socket.connect(30)
        await socket.disconnect()
        return connected

    assert admitted(path, owner)
    assert not admitted(path, rival)
    assert not admitted(path, client)
    assert not admitted(path, owner, b"http://elsewhere.example")
    assert not admitted(f"/ws/c/{avatar.link_token}", owner)
