import re
from pathlib import Path

import httpx

MANUAL = Path(__file__).parents[2] / "docs" / "webhooks.md"
PATIENCE = 60


def test_a_running_server_delivers_past_slow_receivers_what_the_manuals_snippet_accepts(server, receiver, capsys):
    key = server.new_key("Listener")
    headers = {"Authorization": f"Bearer {key}"}
    with httpx.Client(base_url=f"{server.url}/api/v1", headers=headers, timeout=PATIENCE, trust_env=False) as api:

        def post(path, **body):
            response = api.post(path, json=body)
            assert response.is_success, response.text
            return response.json()

        slow = [post("/webhooks", url=f"{receiver.url}/slow", kinds=["feed"])["id"] for _ in range(5)]
        for each in slow:
            post(f"/webhooks/{each}/test")
        assert {receiver.got.get(timeout=PATIENCE).event["subject"] for _ in slow} == set(slow)

        secret = post("/webhooks", url=receiver.url, kinds=["avatar.created"])["secret"]
        avatar = post("/avatars", name="自行车技师", domain="repair/bicycles")
        request = receiver.got.get(timeout=PATIENCE)
        receiver.released.set()

        def attempts():
            return api.get(f"/webhooks/{slow[0]}/deliveries").json()["results"][0]["attempts"]

        server.wait_until(attempts)
        assert attempts()[0]["http_status"] == 204  # It was still waiting, so the event did not queue behind it.
        for each in api.get("/webhooks").json()["results"]:
            api.delete(f"/webhooks/{each['id']}")

    snippet = {}
    exec(re.search(r"```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.S)[1], snippet)
    assert snippet["receive"](secret, request.body, request.headers) == 204
    assert snippet["receive"](secret, request.body + b" ", request.headers) == 401
    assert capsys.readouterr().out == f"avatar.created {avatar['id']}\n"
