from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import httpx
import pytest
from asgiref.sync import async_to_sync
from django.core.cache import cache
from django.db import connection
from django.utils import timezone
from pytest_django.asserts import assertContains
from redis import RedisError

from avatars.chat.services import ask as ask_service
from avatars.profiles.models import Avatar
from avatars.profiles.selectors import actor_for_link
from brainhub.asgi import application
from brainhub.events.crew import turn_take
from brainhub.events.lanes import Lane
from brainhub.events.models import Job
from brainhub.language.llm import ProviderError
from brainhub.providers.models import Usage
from brainhub.providers.usage import call_counted
from brainhub.tenants import rates
from brainhub.tenants.models import Plan, QuestionCount, Tenant
from brainhub.tenants.questions import question_counted
from brainhub.tenants.quotas import month_start, quota_states
from brainhub.tenants.scope import tenant_scope
from brainhub.tenants.services import key_create
from brainhub.web.api import OverQuota, TooMany
from knowledge.library.models import Document
from knowledge.library.services import document_add_text

HALF_AN_MB = "a" * 2**19


@pytest.fixture
def limit(tenant):
    def limit(**limits):
        Tenant.objects.filter(pk=tenant.pk).update(plan=Plan.objects.create(name="Small", **limits))

    return limit


def used():
    return {state.name: state.used for state in quota_states()}


def refusal(response):
    return response.status_code, response.json()["error"]["code"]


def test_a_tenant_without_a_plan_has_no_limit_and_is_still_counted(ask, add_text):
    add_text("Oil the chain.")
    ask("What do I oil?")
    assert [state.limit for state in quota_states()] == [None] * 4
    assert used() == {"avatars": 1, "storage": 14, "questions": 1, "tokens": 0}


def test_an_avatar_or_team_past_the_quota_is_refused_until_one_is_deleted(limit, api, owner, avatar):
    limit(avatars=1)
    new = {"name": "Potter", "domain": "crafts"}
    assert refusal(api.post("/api/v1/avatars", new)) == (403, "quota_exceeded")
    team = {"name": "Team", "pattern": "route", "members": [avatar.pk]}
    assert refusal(api.post("/api/v1/teams", team)) == (403, "quota_exceeded")
    assertContains(owner.post("/avatars/new", new), "room for no more avatars")
    api.delete(f"/api/v1/avatars/{avatar.pk}")
    assert api.post("/api/v1/avatars", new).status_code == 201


def test_a_batch_that_does_not_fit_stores_nothing_and_a_replacement_fits_in_a_full_workspace(limit, api, avatar):
    limit(storage_mb=1)
    route = f"/api/v1/avatars/{avatar.pk}/documents"
    texts = [{"title": str(number), "text": HALF_AN_MB} for number in range(3)]
    assert refusal(api.post(f"{route}/batch", {"documents": texts})) == (403, "quota_exceeded")
    assert not Document.objects.exists()
    first = api.post(f"{route}/batch", {"documents": texts[:2]}).json()["results"][0]["id"]
    assert api.post(route, {"title": "More", "text": "b"}).status_code == 403
    assert api.post(route, {"title": "0", "text": "b" * 2**19, "replaces": first}).status_code == 202


def test_questions_end_at_the_quota_at_every_route_and_begin_again_next_month(limit, api, ask, avatar):
    limit(questions=1)
    conversation = ask("Hello")["conversation"]
    api.delete(f"/api/v1/conversations/{conversation}")
    chat = {"model": str(avatar.pk), "messages": [{"role": "user", "content": "Hello"}]}
    for route, body, code in (
        (f"/api/v1/avatars/{avatar.pk}/ask", {"question": "Hello"}, "quota_exceeded"),
        (f"/api/v1/avatars/{avatar.pk}/ask/stream", {"question": "Hello"}, "quota_exceeded"),
        ("/v1/chat/completions", chat, "insufficient_quota"),
        ("/v1/chat/completions", chat | {"stream": True}, "insufficient_quota"),
    ):
        response = api.post(route, body)
        assert refusal(response) == (429, code)
        assert 0 < int(response["Retry-After"]) <= 31 * 24 * 3600
    QuestionCount.objects.update(day=month_start() - timedelta(days=1))
    assert ask("Hello")


def test_a_question_that_fails_is_not_counted(api, avatar):
    asked = {"question": "Hello", "conversation": str(avatar.pk)}
    assert api.post(f"/api/v1/avatars/{avatar.pk}/ask", asked).status_code == 404
    assert used()["questions"] == 0


def test_with_its_tokens_used_up_an_avatar_answers_without_the_model(limit, provider, add_text, ask):
    add_text("Oil the chain every 200 kilometres.")
    before = used()["tokens"]
    limit(tokens=before + 5)
    answer = ask("How often should I oil the chain?")
    assert "200 kilometres" in answer["text"]
    assert "too few tokens left" in str(answer["trace"])
    assert used()["tokens"] == before


def test_a_call_is_charged_what_it_cost_and_not_what_it_reserved(tenant):
    with call_counted(purpose="test", at_most=500) as reply:
        assert used()["tokens"] == 500
        reply.prompt_tokens, reply.completion_tokens = 7, 3
    assert (used()["tokens"], Usage.objects.get().calls) == (10, 1)


def test_every_quota_holds_under_concurrent_requests(transactional_db, limit, actor, avatar, make_avatar):
    limit(avatars=4, storage_mb=2, questions=3, tokens=300)
    crowd = 6

    def question(number):
        with question_counted(actor):
            pass

    def call(number):
        with call_counted(purpose=str(number), at_most=100) as reply:
            reply.prompt_tokens = 100

    def upload(number):
        document_add_text(actor=actor, collection=collections[number % 4], title=str(number), text=HALF_AN_MB + "b")

    def admitted(action):
        together = Barrier(crowd)

        def run(number):
            try:
                with tenant_scope(actor.tenant_id):
                    connection.ensure_connection()
                    together.wait()
                    action(number)
            except (OverQuota, TooMany, ProviderError):
                return False
            finally:
                connection.close()
            return True

        with ThreadPoolExecutor(crowd) as pool:
            return sum(pool.map(run, range(crowd)))

    assert admitted(lambda number: make_avatar(str(number))) == 3
    collections = [each.collection for each in Avatar.objects.select_related("collection")]
    assert [admitted(action) for action in (upload, question, call)] == [3, 3, 3]


def test_a_key_is_held_to_the_stricter_rate_for_a_minute_and_other_keys_are_not(limit, api, client, monkeypatch):
    limit(key_rate=5)
    secret = api.post("/api/v1/keys", {"name": "Slow", "scopes": ["chat"], "rate": 2}).json()["api_key"]
    replies = [client.get("/api/v1/avatars", headers={"Authorization": f"Bearer {secret}"}) for _ in range(3)]
    assert [reply.status_code for reply in replies] == [200, 200, 429]
    assert refusal(replies[2]) == (429, "rate_limited")
    assert 0 < int(replies[2]["Retry-After"]) <= 60
    assert [api.get("/api/v1/avatars").status_code for _ in range(5)] == [200, 200, 200, 200, 429]

    def away(*args):
        raise RedisError

    monkeypatch.setattr(cache, "get_or_set", away)
    assert api.get("/api/v1/avatars").status_code == 200


def test_a_new_minute_admits_again():
    rates.rate_take("door", 1)
    with pytest.raises(TooMany):
        rates.rate_take("door", 1)
    cache.touch("rate:door", 0)
    rates.rate_take("door", 1)


def test_the_gateways_share_a_keys_rate_and_its_suspension(transactional_db, tenant, actor, avatar):
    _key, secret = key_create(actor=actor, name="Slow", scopes=["chat"], rate=1)

    @async_to_sync
    async def at_each_door():
        headers, transport = {"Authorization": f"Bearer {secret}"}, httpx.ASGITransport(application)
        async with httpx.AsyncClient(transport=transport, base_url="http://testserver", headers=headers) as http:
            return [await http.get("/v1/models"), await http.post("/mcp"), await http.post(f"/a2a/{avatar.pk}")]

    first, *others = at_each_door()
    assert first.status_code == 200
    assert [(refusal(each), "Retry-After" in each.headers) for each in others] == [((429, "rate_limited"), True)] * 2
    Tenant.objects.update(suspended_at=timezone.now())
    assert [refusal(each) for each in at_each_door()] == [(403, "suspended")] * 3


def test_each_visitor_has_a_rate_of_their_own(api, avatar):
    assert api.patch("/api/v1/tenant", {"visitor_rate": 1}).json()["visitor_rate"] == 1
    Avatar.objects.update(visibility="public", link_token="link")
    one, other = (actor_for_link(token="link", visitor=name) for name in ("one", "other"))
    ask_service(actor=one, avatar=avatar, question="Hello")
    with pytest.raises(TooMany):
        ask_service(actor=one, avatar=avatar, question="Hello")
    assert ask_service(actor=other, avatar=avatar, question="Hello")


def test_a_suspended_workspace_is_closed_to_all_and_its_jobs_wait(tenant, actor, api, owner, avatar):
    document_add_text(actor=actor, collection=avatar.collection, title="Notes", text="Oil the chain.")
    Avatar.objects.update(visibility="public", link_token="link")
    Tenant.objects.update(suspended_at=timezone.now())
    assert refusal(api.get("/api/v1/tenant")) == (403, "suspended")
    assertContains(owner.get("/avatars"), "This workspace is suspended.", status_code=403)
    assertContains(owner.post("/workspaces/new", {"name": "Way round"}), "no further workspace")
    assert owner.get("/c/link").status_code == 404
    turn_take(tenant.pk, Lane.INTAKE)
    assert Job.objects.get(kind="document.read").status == "queued"


def test_a_further_workspace_needs_the_plans_leave_and_gets_that_plan(limit, api, owner):
    limit(avatars=1)
    assert refusal(api.post("/api/v1/tenants", {"name": "Second"})) == (403, "quota_exceeded")
    assertContains(owner.post("/workspaces/new", {"name": "Second"}), "no further workspace")
    Plan.objects.update(allows_more_workspaces=True)
    api.post("/api/v1/tenants", {"name": "Second"})
    owner.post("/workspaces/new", {"name": "Third"})
    assert list(Tenant.objects.values_list("plan__name", flat=True)) == ["Small"] * 3
