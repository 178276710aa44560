import sys
import threading
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from brainhub.language.llm import Cancelled, Endpoint, Fault, ProviderError, Reply, client, converse
from brainhub.language.llm.protocol import request_for, retry_after
from brainhub.language.llm.reasoning import ReasoningFilter


@pytest.fixture
def server(provider_server, monkeypatch):
    monkeypatch.setattr(client, "FIRST_WAIT", 0)
    return provider_server


@pytest.fixture
def call(server):
    def call(*, reply=None, on_text=None, cancelled=None, **changes):
        endpoint = replace(Endpoint(server.url, server.model, server.key), **changes)
        hooks = {"reply": reply, "on_text": on_text, "cancelled": cancelled}
        return converse(endpoint, system="Be brief.", user="Hello?", max_tokens=50, **hooks)

    return call


def failure(call, **options):
    with pytest.raises(ProviderError) as caught:
        call(**options)
    return caught.value


def test_a_reply_comes_with_the_providers_own_count(server, call):
    server.say("Good morning, 早上好。")
    assert call() == Reply("Good morning, 早上好。", "stop", 11, 7)
    assert server.headers[0]["authorization"] == f"Bearer {server.key}"
    assert server.requests[0]["stream_options"] == {"include_usage": True}


def test_loading_the_client_is_not_the_providers_time(server, call, monkeypatch):
    wire = "brainhub.language.llm.wire"
    monkeypatch.delitem(sys.modules, wire, raising=False)
    monkeypatch.setattr(client, "time", SimpleNamespace(monotonic=lambda: 3600 * (wire in sys.modules)))
    server.say("Good morning.")
    assert call().text == "Good morning."


def test_text_is_passed_on_before_the_reply_has_ended(server, call):
    heard = threading.Event()
    server.stream(server.delta("One. "), heard, server.delta("Two."), *server.ending())
    assert call(plain=True, on_text=lambda text: heard.set()).text == "One. Two."


def test_odd_chunks_and_keep_alives_are_passed_over(server, call):
    parts = [{"type": "thinking", "thinking": [{"type": "text", "text": "Hm."}]}, {"type": "text", "text": "Hel\x00"}]
    odd = [{"choices": []}, ": alive", {"choices": [{"index": 0}]}, {"choices": None}, {"choices": [None]}, {}]
    server.stream(*odd, server.delta(None), server.delta(parts), server.delta("lo"), *server.ending())
    assert call().text == "Hello"


def test_a_provider_that_does_not_stream_is_understood(server, call):
    server.respond(200, {"choices": [{"message": {"content": "Hello there."}, "finish_reason": "stop"}]})
    assert call() == Reply("Hello there.", "stop", 4, 3, estimated=True)


@pytest.mark.parametrize("field", ["reasoning_content", "reasoning"])
def test_reasoning_in_a_field_of_its_own_is_left_out(server, call, field):
    server.stream(server.delta(**{field: "Hm."}), server.delta("Yes."), *server.ending())
    assert call().text == "Yes."


@pytest.mark.parametrize("text", ["<think>Hm. So.</think>\n\n1 < 2.", "Hm. So.</think>1 < 2."])
def test_reasoning_in_the_text_is_never_passed_on(server, call, text):
    server.say(text)
    heard = []
    assert call(on_text=heard.append).text == "".join(heard) == "1 < 2."


@settings(derandomize=True)
@given(st.sampled_from(["<think>a<b</think> x <t y<", "a</think>x <t y<", "x <t y<"]), st.sets(st.integers(0, 28)))
def test_where_chunks_are_cut_makes_no_difference(text, cuts):
    cuts, sieve = [0, *sorted(cuts), 99], ReasoningFilter(plain=False)
    assert "".join(map(sieve.feed, map(text.__getitem__, map(slice, cuts, cuts[1:])))) + sieve.end() == "x <t y<"


def test_reasoning_that_never_ends_is_no_reply(server, call):
    server.say("<think>Hm, and so")
    assert failure(call).fault == Fault.EMPTY


@pytest.mark.parametrize("last", [(), ({"error": {"code": 502}},), ("data: {broken",)])
def test_a_stream_that_breaks_is_estimated_and_not_tried_again(server, call, last):
    server.stream(server.delta("你好 abc"), *last)
    reply = Reply()
    assert failure(call, reply=reply).fault == Fault.BROKEN
    assert (reply.completion_tokens, reply.estimated, len(server.requests)) == (3, True, 1)


@pytest.mark.parametrize(
    ("status", "body", "fault", "attempts"),
    [
        (401, {"error": {"message": "Bad key"}}, Fault.KEY, 1),
        (404, "<html>", Fault.NOT_FOUND, 1),
        (400, {"error": "No."}, Fault.REJECTED, 1),
        (429, {"error": {"code": "insufficient_quota"}}, Fault.QUOTA, 1),
        (429, {"error": {"code": "rate_limit_exceeded"}}, Fault.BUSY, 3),
        (503, "", Fault.SERVER, 3),
        (200, {"error": {"code": 402, "message": "Pay"}}, Fault.QUOTA, 1),
        (200, "<html>", Fault.BROKEN, 1),
        (200, [], Fault.BROKEN, 1),
    ],
)
def test_each_error_is_named_and_only_passing_ones_are_tried_again(server, call, status, body, fault, attempts):
    for _ in range(4):
        server.respond(status, body)
    assert (failure(call).fault, len(server.requests)) == (fault, attempts)


def test_an_error_as_the_first_event_is_tried_again(server, call):
    server.stream({"error": {"code": 429, "message": "Busy"}})
    server.say("Now.")
    assert call().text == "Now."


def test_it_waits_as_long_as_it_is_asked_to(server, call, monkeypatch):
    waits, sleep = [], client.asyncio.sleep
    monkeypatch.setattr(client.asyncio, "sleep", lambda seconds: waits.append(seconds) or sleep(0))
    server.fail(429, {"Retry-After": "2"})
    server.fail(503, {"retry-after-ms": "1500"})
    server.say("Now.")
    assert call().text == "Now."
    assert [wait for wait in waits if wait] == [2, 1.5]


def test_it_gives_up_when_asked_to_wait_long(server, call):
    server.fail(429, {"Retry-After": format_datetime(datetime.now(UTC) + timedelta(hours=1), usegmt=True)})
    assert failure(call).wait > 3000
    assert len(server.requests) == 1


@pytest.mark.parametrize("value", ["", "soon", "nan", "inf"])
def test_a_senseless_wait_counts_as_none(value):
    assert retry_after({"retry-after": value}) is None


def test_rejected_parameters_are_renamed_or_left_out(server, call):
    server.fail(400, message="Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens'.", param="max_tokens")
    server.respond(422, {"detail": [{"loc": ["body", "stream_options"], "msg": "Extra inputs are not permitted"}]})
    server.say("Now.")
    assert call().text == "Now."
    assert server.requests[-1].keys() == {"model", "messages", "stream", "temperature", "max_completion_tokens"}


def test_openai_gets_the_name_that_its_reasoning_models_need():
    request = request_for(Endpoint("https://api.openai.com/v1", "any"), system="", user="", max_tokens=5)
    assert request.keys() & {"max_tokens", "max_completion_tokens", "temperature"} == {"max_completion_tokens"}


def test_a_redirect_is_not_followed(server, call):
    server.respond(307, "", {"Location": f"{server.url}/chat/completions"})
    server.say("Moved.")
    assert (failure(call).fault, len(server.requests)) == (Fault.REDIRECT, 1)


def test_nothing_is_taken_from_the_environment(server, call, monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(name, "ambient")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Secret: ambient")
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    server.say("Hello.")
    call(key="")
    assert "authorization" not in server.headers[0]
    assert "ambient" not in str(server.headers)
    assert failure(call, url="").fault == Fault.ADDRESS


def test_it_connects_to_the_address_that_was_checked(server, call):
    server.say("Hello.")
    host = f"provider.invalid:{server.server_port}"
    assert call(url=f"http://{host}/v1", addresses=("127.0.0.1",)).text == "Hello."
    assert server.headers[0]["host"] == host


def test_a_provider_that_cannot_be_spoken_to_is_unreachable(server, call):
    server.script.extend([lambda handler: None] * 3)
    assert failure(call).fault == Fault.UNREACHABLE


def test_a_silent_provider_runs_out_of_time(server, call):
    server.stream(...)
    assert failure(call, seconds=0.2).fault == Fault.TIMEOUT


def test_cancelling_hangs_up_on_a_silent_provider(server, call):
    server.stream(server.delta("One"), ...)
    with pytest.raises(Cancelled):
        call(cancelled=server.silent.is_set)
    assert server.hung_up.wait(10)


def test_an_endless_reply_is_cut_off(server, call):
    server.stream(*[": " + "x" * 100_000] * 90, server.delta("Hello."), *server.ending())
    assert failure(call).fault == Fault.BROKEN
