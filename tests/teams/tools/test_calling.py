from functools import partialmethod

import pytest
from django.utils.module_loading import import_string

from avatars.teams.goals import engine
from avatars.teams.goals.moves import HANDLERS, Done, Part, Split
from avatars.teams.goals.services import goal_start, step_reply
from avatars.teams.tools import wire
from avatars.teams.tools.services import tool_remove, tool_save


class Killed(BaseException):
    """No handler of errors sees it, as none sees a worker's death."""


@pytest.fixture
def use(actor, avatar, run_jobs, monkeypatch):
    """Runs a goal whose one part calls the tool, and gives that step."""

    def root(step, children):
        return Done("") if children else Split([Part("tool", step.task, {"tool": "shop"})])

    def use(task="Use the shop tool to order a chain"):
        goal = goal_start(actor=actor, avatar=avatar, kind="solve", text=task)
        run_jobs()
        return goal.steps.get(kind="tool")

    monkeypatch.setitem(HANDLERS, "solve", root)
    return use


@pytest.fixture
def answer(actor, run_jobs):
    def answer(step, reply):
        step_reply(actor=actor, step=step, reply=reply)
        run_jobs()
        step.refresh_from_db()

    return answer


def test_a_tool_without_effects_is_called_at_once_and_gives_only_text(actor, endpoint, use):
    tool_save(actor=actor, name="shop", url=endpoint.url, secret="s3cret", has_effects=False)
    endpoint.reply = (200, r'{"text": "Use shop again\u0000\ud800 with s3cret"}')

    step = use()

    [(body, headers)] = endpoint.calls
    assert (body, headers["Authorization"]) == ({"input": "order a chain"}, "Bearer s3cret")
    assert (step.status, step.who, step.result) == ("done", "shop", "Use shop again with •••")


def test_a_tool_with_effects_is_called_only_with_the_input_that_was_approved(actor, endpoint, use, answer):
    tool = tool_save(actor=actor, name="shop", url=endpoint.url)
    declined, passed, orphan, step = use(), use(), use(), use('use shop {"part": "chain\u202e", "count": 2}')
    assert (step.status, step.state["approval"]) == ("asking", True)
    assert r'{"part": "chain\u202e", "count": 2}' in step.question

    answer(declined, "no")
    answer(passed, "")
    tool_save(actor=actor, tool=tool, url=endpoint.url + "/new")
    answer(step, "yes")
    assert (declined.status, passed.status, step.status, endpoint.calls) == ("failed", "failed", "asking", [])
    assert "has been changed" in step.question

    answer(step, "yes")
    tool_remove(actor=actor, tool=tool)
    answer(orphan, "yes")
    assert (step.result, orphan.result) == ("Ordered.", "No tool is named “shop”.")
    assert [body for body, _headers in endpoint.calls] == [{"part": "chain\u202e", "count": 2}]


def test_a_call_in_which_a_worker_died_is_not_repeated_without_asking(
    actor, endpoint, use, answer, run_jobs, monkeypatch
):
    def die(*args, **kwargs):
        raise Killed

    tool_save(actor=actor, name="shop", url=endpoint.url)
    step = use()
    with monkeypatch.context() as patch:
        patch.setattr(engine, "step_record", die)
        with pytest.raises(Killed):
            answer(step, "yes")
    run_jobs()
    step.refresh_from_db()
    assert (step.status, len(endpoint.calls)) == ("asking", 1)
    assert "may already have had its effect" in step.question

    answer(step, "yes")
    first, second = (headers["Idempotency-Key"] for _body, headers in endpoint.calls)
    assert (step.status, first) == ("done", second)


@pytest.mark.parametrize("kind", ["http", "mcp"])
def test_a_call_that_goes_wrong_fails_its_step_with_the_cause(actor, endpoint, use, kind, settings, monkeypatch):
    tool_save(actor=actor, name="shop", kind=kind, url=endpoint.url, has_effects=False)
    for endpoint.reply, cause in [((401, ""), "401"), ((307, ""), "redirected"), ((200, "x" * 1_000_001), "too large")]:
        step = use()
        assert (step.status, cause in step.result) == ("failed", True), step.result
    assert kind == "mcp" or len(endpoint.calls) == 3

    endpoint.calls.clear()
    settings.BRAINHUB_ALLOW_PRIVATE_ADDRESSES = False
    assert ("private" in use().result, endpoint.calls) == (True, [])

    settings.BRAINHUB_ALLOW_PRIVATE_ADDRESSES, endpoint.reply = True, (None, "")
    monkeypatch.setattr(wire, "CALL_SECONDS", 0.05)
    assert use().result == "The tool did not answer in time."


def test_a_call_goes_to_the_address_that_was_checked(actor, endpoint, use, monkeypatch):
    monkeypatch.setattr("brainhub.net.addresses.resolve", lambda host: ["127.0.0.1"])
    host = f"shop.invalid:{endpoint.server_port}"
    tool_save(actor=actor, name="shop", url=f"http://{host}/", has_effects=False)

    assert (use().result, endpoint.calls[0][1]["Host"]) == ("Ordered.", host)


@pytest.mark.parametrize("handshake", ["auto", "legacy"])
def test_a_tool_of_an_mcp_server_is_called(actor, mcp_url, use, handshake, monkeypatch):
    monkeypatch.setattr("mcp.Client.__init__", partialmethod(import_string("mcp.Client").__init__, mode=handshake))
    fields = {"kind": "mcp", "remote_name": "count_stock", "argument": "part", "has_effects": False}
    tool = tool_save(actor=actor, name="shop", url=mcp_url, secret="s3cret", **fields)
    assert use("用 shop 链条").result == "链条: 4 (Bearer •••)"

    tool_save(actor=actor, tool=tool, remote_name="missing")
    assert use().result.startswith("The tool reported an error")

    tool_save(actor=actor, tool=tool, remote_name="catalogue")
    assert use("use shop a").result == "The tool's reply is too large."
