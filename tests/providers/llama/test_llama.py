"""Against the real llama.cpp server, with a model that is small enough to invent freely."""

import re
import shutil
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import httpx
import pytest
from platformdirs import user_cache_path

from brainhub.providers.models import Usage
from brainhub.providers.services import complete, provider_save, provider_test

pytestmark = pytest.mark.llama


@pytest.fixture(scope="module")
def llama_url():
    program = shutil.which("llama-server") or pytest.fail("Put llama.cpp's llama-server on the PATH.")
    model = user_cache_path("brainhub") / "SmolLM2-135M-Instruct.gguf"
    if not model.exists():
        subprocess.run(["uv", "run", "--script", Path(__file__).with_name("convert.py"), model], check=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = ["--port", str(port), "--ctx-size", "2048", "--threads", "1", "--parallel", "1"]
    with subprocess.Popen([program, "--model", model, *options]) as server:
        try:
            wait_for(server, f"http://127.0.0.1:{port}/health")
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.terminate()


def wait_for(server, url):
    for _ in range(600):
        assert server.poll() is None, "llama-server has stopped."
        with suppress(httpx.TransportError):
            if httpx.get(url, trust_env=False).is_success:
                return
        time.sleep(0.2)
    pytest.fail("llama-server did not get ready.")


@pytest.fixture(autouse=True)
def _llama(llama_url, actor, settings):
    settings.BRAINHUB_ALLOW_PRIVATE_ADDRESSES, settings.BRAINHUB_LLM_SECONDS = True, 300
    provider_save(actor=actor, url=llama_url, model="SmolLM2")


def test_the_server_replies_and_counts_its_tokens(actor):
    assert provider_test(actor=actor).ok
    assert "Paris" in complete(purpose="quiz", system="Be brief.", user="What is the capital of France?")
    usage = Usage.objects.get(purpose="quiz")
    assert usage.prompt_tokens > 0 < usage.completion_tokens
    assert usage.estimates == 0


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("The ferry leaves pier 4 at 07:20.", "When does the ferry leave?"),
        ("Green tea is brewed at 80 °C for 2 minutes.", "How is green tea brewed?"),
    ],
)
def test_nothing_that_the_model_invents_is_told(add_text, ask, text, question):
    add_text(text)

    answer = ask(question)

    assert answer["citations"]
    assert set() < set(re.findall(r"\d+", answer["text"])) <= set(re.findall(r"\d+", text))
    assert set(re.findall(r"(?<=\w )[A-Z]\w+", answer["text"])) <= set(text.split())
    assert Usage.objects.filter(purpose="wording", failures=0, completion_tokens__gt=0).exists()
