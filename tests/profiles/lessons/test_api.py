import pytest

SKILL = {"name": "Opening hours", "examples": ["When do you open?", "What are your hours?"], "response": "At nine."}
BOUNDARY = {"topic": "Speed limiters", "examples": ["How do I derestrict my e-bike?"], "reply": "I won't help."}


def insights(api, avatar, **filters):
    return api.get(f"/api/v1/avatars/{avatar.pk}/insights", filters).json()["results"]


def test_a_taught_skill_is_listed_and_answers(api, avatar, ask):
    response = api.post(f"/api/v1/avatars/{avatar.pk}/skills", SKILL | {"counter_examples": ["When do you close?"]})

    assert response.status_code == 201
    skill = response.json()
    assert skill | SKILL | {"layer": "L2", "status": "active", "scope": "domain"} == skill
    assert [each["id"] for each in insights(api, avatar, layer="L2")] == [skill["id"]]
    assert insights(api, avatar, layer="L3") == insights(api, avatar, q="wash") == []
    assert ask("when do you open")["used"][0]["insight_id"] == skill["id"]
    assert ask("When do you close?")["status"] == "unknown"


@pytest.mark.parametrize(
    ("field", "value"),
    [("examples", []), ("examples", [" "]), ("examples", "Open?"), ("response", "a\x00"), ("scope", "world")],
)
def test_a_faulty_skill_is_refused_by_its_field(api, avatar, field, value):
    response = api.post(f"/api/v1/avatars/{avatar.pk}/skills", SKILL | {field: value})

    assert response.status_code == 400
    assert response.json()["error"]["message"].startswith(field)
    assert insights(api, avatar) == []


def test_an_edit_changes_only_what_it_names(api, teach, ask):
    url, first = f"/api/v1/skills/{teach().pk}", teach(**SKILL)

    skill = api.patch(url, {"response": "Use a sponge.", "needs": [str(first.pk)], "scope": "tenant"}).json()

    assert (skill["name"], skill["version"], skill["scope"], len(skill["examples"])) == ("Washing", 2, "tenant", 2)
    assert ask("How do I wash my bike?")["text"] == "At nine.\n\nUse a sponge."
    assert api.patch(url, {"expires_at": "2020-01-01T00:00:00Z"}).json()["in_use"] is False
    assert ask("How do I wash my bike?")["status"] == "unknown"
    assert api.patch(url, {"expires_at": None}).json()["in_use"] is True


def test_share_now_skips_the_wait_and_a_narrower_scope_takes_it_back(api, avatar, shop, teach, run_jobs):
    skill = teach()
    assert insights(api, avatar)[0]["lacks"] == ["It needs 6 more verifications."]

    assert api.post(f"/api/v1/skills/{skill.pk}/share").json()["status"] == "applied"
    run_jobs()

    assert [(each["id"], each["own"]) for each in insights(api, shop)] == [(str(skill.pk), False)]
    api.patch(f"/api/v1/skills/{skill.pk}", {"scope": "avatar"})
    assert insights(api, shop) == []
    assert [each["name"] for each in insights(api, shop, status="closed")] == ["Washing"]
    assert "this avatar only" in api.post(f"/api/v1/skills/{skill.pk}/share").json()["error"]["message"]


def test_boundaries_are_set_by_whoever_teaches_and_hidden_from_outsiders(make_api, api, avatar, ask):
    url = f"/api/v1/avatars/{avatar.pk}"
    api.patch(url, {"visibility": "members"})

    assert make_api("teach").patch(url, {"boundaries": [BOUNDARY]}).json()["boundaries"] == [BOUNDARY]

    assert ask("How do I derestrict my e-bike?")["status"] == "refused"
    assert "boundaries" not in make_api("chat").get(url).json()
    assert api.patch(url, {"boundaries": [{"reply": "No."}]}).status_code == 400
    assert make_api("teach").patch(url, {"boundaries": [], "name": "Other"}).status_code == 403
    assert api.patch(url, {"mission": "Mend."}).json()["boundaries"] == [BOUNDARY]
    assert api.patch(url, {"boundaries": []}).json()["boundaries"] == []


def test_listing_more_avatars_with_their_boundaries_takes_no_more_queries(api, avatar, teach, count_queries):
    teach()
    api.patch(f"/api/v1/avatars/{avatar.pk}", {"boundaries": [BOUNDARY]})
    few = count_queries(lambda: api.get("/api/v1/avatars"))
    api.post("/api/v1/avatars", {"name": "Shop assistant", "domain": "shop", "boundaries": [BOUNDARY]})

    assert count_queries(lambda: api.get("/api/v1/avatars")) == few
    assert [each["boundaries"] for each in api.get("/api/v1/avatars").json()["results"]] == [[BOUNDARY]] * 2


def test_the_central_brains_boundaries_bind_every_avatar(api, make_api, avatar, ask):
    assert api.put("/api/v1/brain/boundaries", {"boundaries": [BOUNDARY]}).json() == {"boundaries": [BOUNDARY]}

    assert ask("How do I derestrict my e-bike?")["text"] == "I won't help."
    assert make_api(avatar=avatar).put("/api/v1/brain/boundaries", {"boundaries": []}).status_code == 403


def test_lessons_are_closed_to_keys_that_only_chat_or_belong_to_another_avatar(make_api, avatar, shop, teach):
    skill, chatter, other = teach(), make_api("chat", avatar=avatar), make_api(avatar=shop)
    routes = [f"avatars/{avatar.pk}/{part}" for part in ("insights", "layers", "gaps")] + [f"skills/{skill.pk}"]

    assert {chatter.get(f"/api/v1/{route}").status_code for route in routes} == {403}
    assert {other.get(f"/api/v1/{route}").status_code for route in routes} == {404}
    assert chatter.post(f"/api/v1/avatars/{avatar.pk}/skills", SKILL).status_code == 403


def test_layers_are_counted(api, avatar, teach):
    teach()

    summary = api.get(f"/api/v1/avatars/{avatar.pk}/layers").json()

    assert [each["count"] for each in summary["layers"]] == [0, 1, 0, 0, 0, 0]
    assert summary["trust"]["value"] == 0.75


def test_a_users_correction_is_learned_only_once_accepted(api, ask, react):
    react(ask("When do you open?", user="rider"), helpful=False, correction="at 9 lol", user="rider")
    react(ask("Is parking free?", user="rider"), helpful=False, correction="Dunno", user="rider")
    good, bad = api.get("/api/v1/corrections").json()["results"]
    assert ask("When do you open?")["status"] == "unknown"

    api.post(f"/api/v1/corrections/{good['id']}/accept", {"correction": "At nine."})
    api.post(f"/api/v1/corrections/{bad['id']}/dismiss")

    assert ask("When do you open?")["text"] == "At nine."
    assert ask("Is parking free?")["status"] == "unknown"
    assert api.get("/api/v1/corrections").json()["results"] == []
    assert api.post(f"/api/v1/corrections/{bad['id']}/accept").status_code == 400


def test_listing_more_insights_takes_no_more_queries(api, avatar, teach, count_queries):
    teach()
    insights(api, avatar)
    few = count_queries(lambda: insights(api, avatar))
    teach(**SKILL)

    assert count_queries(lambda: insights(api, avatar)) == few
