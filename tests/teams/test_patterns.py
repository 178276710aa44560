from uuid import uuid4

import pytest
from django.urls import reverse

from avatars.chat.models import Handoff
from avatars.expertise.bone.services import rules_save
from avatars.teams.models import Step
from avatars.teams.patterns.managing import parts_of
from avatars.teams.patterns.voting import Vote, say_the_same, tally

FERRY, BREAD = "The ferry leaves pier 4 at 07:20.", "A rye loaf bakes for 40 minutes."
WHEN, HOW_LONG, PERIOD = (
    "When does the ferry leave?",
    "How long does a rye loaf bake?",
    "How long is the return period?",
)


def days(count, words="The return period is {} days."):
    return words.format(count)


def who_did_what():
    return list(Step.objects.exclude(parent=None).order_by("created_at").values_list("who", "kind"))


@pytest.fixture
def teach(api):
    def teach(avatar, request, reply):
        skill = {"name": request, "examples": [request], "response": reply, "scope": "avatar"}
        assert api.post(f"/api/v1/avatars/{avatar.pk}/skills", skill).status_code == 201

    return teach


def test_the_best_placed_member_answers_through_every_door_and_learns_from_corrections(
    api, ask, make_reader, make_team, teach
):
    harbour, baker = make_reader("Harbour", FERRY), make_reader("Baker", BREAD)
    team = make_team("route", harbour, baker)
    teach(baker, "Do you sell cakes?", "On Saturdays.")

    answer = team(WHEN)
    assert (answer["text"], answer["avatar"]) == (FERRY, str(harbour.pk))
    assert team("Do you sell cakes?")["avatar"] == team(HOW_LONG)["avatar"] == str(baker.pk)
    assert ask(WHEN, avatar=team)["text"] == FERRY
    assert team("Hello")["status"] == "answered"
    assert team.pk not in str(api.get("/api/v1/avatars").json())

    api.post(f"/api/v1/answers/{answer['id']}/feedback", {"helpful": False, "correction": "At 08:00."})
    assert ask(WHEN, avatar=harbour)["text"] == team(WHEN)["text"] == "At 08:00."


def test_a_hand_off_carries_a_summary_and_a_circle_of_them_ends_with_a_person(make_reader, make_team, teach):
    sales, billing = make_reader("Sales"), make_reader("Billing")
    teach(sales, "I want a refund", "That is for @Billing.")
    teach(billing, "I want a refund", "Ask @Sales.")

    answer = make_team("route", sales, billing)("I want a refund")

    assert answer["status"] == "handed_off"
    assert who_did_what() == [("Sales", "answer"), ("Billing", "answer")]
    assert Step.objects.get(who="Billing").constraints == {"summary": "Sales: That is for @Billing."}
    assert Handoff.objects.get().reason == "unclaimed"


def test_a_consultation_stays_with_its_member(actor, make_reader, make_team):
    clinic = make_reader("Clinic")
    rules = "IF fever AND cough THEN conclusion = flu\nIF fever AND NOT cough THEN conclusion = heatstroke"
    rules_save(actor=actor, avatar=clinic, text=rules)
    team = make_team("route", make_reader("Harbour", FERRY), clinic)

    first = team("I have a fever.")
    assert first["status"] == "asking"
    assert "flu" in team("yes", conversation=first["conversation"])["text"]


def test_one_wrong_member_does_not_carry_a_panel_and_is_shown_as_dissent(make_reader, make_team):
    right = make_reader("Shop", days(30)), make_reader("Law", days(30, "Our return period lasts {} days."))

    answer = make_team("panel", make_reader("Rumour", days(90)), *right)(PERIOD)

    held, dissent = answer["text"].split("\n\n")
    assert "30 days" in held
    assert dissent == f"Dissent, from Rumour: {days(90)}"
    assert len(answer["citations"]) == 3


def test_members_who_rest_on_one_source_count_once(make_reader, make_team):
    right = make_reader("Shop", days(30)), make_reader("Law", days(30, "Our return period lasts {} days."))
    echoes = [make_reader(name, f"{days(90)} {name} says so.", source="Blog") for name in ("One", "Two", "Three")]

    assert "30 days" in make_team("panel", *echoes, *right)(PERIOD)["text"].partition("\n")[0]


def test_a_debate_goes_on_only_while_there_is_new_evidence(make_reader, make_team):
    shop = make_reader("Shop", days(30), days(30, "Our return period lasts {} days."), BREAD)

    answer = make_team("debate", make_reader("Rumour", days(90)), shop, budget=10)(PERIOD)

    assert "30 days" in answer["text"].partition("\n")[0]
    assert who_did_what()[2:] == [("Shop", "evidence")]


@pytest.mark.parametrize(
    ("second", "source", "verdict"),
    [
        (days(30, "Our return period lasts {} days."), None, "has checked this"),
        (days(30, "Our return period lasts {} days."), "Terms", "unchecked"),
        (days(14), None, "Dissent"),
    ],
)
def test_a_review_needs_another_member_with_evidence_of_its_own(make_reader, make_team, second, source, verdict):
    team = make_team("review", make_reader("Shop", days(30), source="Terms"), make_reader("Law", second, source=source))

    assert verdict in team(PERIOD)["text"]


def test_a_manager_settles_each_part_once_and_names_the_gap(make_reader, make_team):
    team = make_team("manager", make_reader("Harbour", FERRY), make_reader("Baker", BREAD))

    answer = team(f"{WHEN} And {HOW_LONG.lower()} {WHEN} Who wrote Hamlet?")

    assert answer["text"].split("\n\n") == [FERRY, BREAD, "Nobody in this team can answer “Who wrote Hamlet?”."]
    assert len(answer["citations"]) == 2


@pytest.mark.parametrize(
    ("request_", "count"),
    [
        ("Who built it, and when did it open?", 2),
        ("Who built the bridge and in what year did the ferry stop?", 2),
        ("Who sells salt and pepper?", 1),
        ("渡轮几点开，另外面包要烤多久？", 2),
        ("渡轮几点开？面包要烤多久？", 2),
        ("渡轮几点开，面包要烤多久？", 2),
        ("如果下雨，渡轮几点开，谢谢", 1),
        ("渡轮几点开，为什么？", 1),
        ("除了渡轮，还有什么船？", 1),
        ("When does the ferry leave, and do dogs travel free?", 2),
        ("Where is the pier and I need to know when it opens", 2),
    ],
)
def test_a_request_is_split_at_its_questions(request_, count):
    assert len(parts_of(request_)) == count


@pytest.mark.parametrize(
    ("other", "same"),
    [("Paris has been the capital of France for long.", True), ("The capital of France is Lyon.", False)],
)
def test_answers_are_compared_by_what_they_add_to_the_question(other, same):
    assert say_the_same("What is the capital of France?", "The capital of France is Paris.", other) == same


def test_a_team_is_checked_changed_and_outlives_a_member(api, avatar, make_reader, make_team):
    harbour = make_reader("Harbour", FERRY)
    team = make_team("route", avatar)
    path = f"/api/v1/teams/{team.pk}"

    for wrong in ({"members": []}, {"members": [team.pk]}, {"pattern": "review"}, {"pattern": "mob"}):
        assert api.patch(path, wrong).status_code == 400
    assert api.patch(path, {"members": [uuid4()]}).status_code == 404
    assert api.patch(path, {"members": [harbour.pk], "name": "Port"}).json()["name"] == "Port"
    assert team(WHEN)["text"] == FERRY
    api.delete(f"/api/v1/avatars/{harbour.pk}")
    assert team(WHEN)["status"] == "handed_off"
    assert api.delete(path).status_code == 204


def test_a_manager_tells_a_request_from_background(make_reader, make_team, teach):
    teach(porter := make_reader("Porter"), "I lost my bag", "Go to the desk.")
    team = make_team("manager", porter, make_reader("Harbour", FERRY))

    assert team(f"I lost my bag. {WHEN}")["text"] == f"Go to the desk.\n\n{FERRY}"
    assert team(f"I am at the pier. {WHEN}")["text"] == FERRY


def test_the_red_flag_of_a_member_who_was_not_asked_stands(actor, make_reader, make_team):
    rules_save(
        actor=actor, avatar=(nurse := make_reader("Nurse")), text='IF mentions IN (咳血) THEN red_flag = "请就医。"'
    )
    members = make_reader("Port", "渡轮票价是80元。"), make_reader("Guide", "渡轮的票价为80元。"), nurse

    for pattern in ("route", "review", "manager"):
        assert make_team(pattern, *members, budget=1)("我咳血了，渡轮票价是多少？")["text"] == "请就医。"


def test_a_disputed_review_hears_the_others_and_outlives_its_members(api, make_reader, make_team):
    right = [
        make_reader(name, days(30, f"At the {name}, our return period lasts {{}} days.")) for name in ("shop", "mall")
    ]
    team = make_team("review", make_reader("Rumour", days(90)), *right)

    assert "30 days" in team(PERIOD)["text"].partition("\n")[0]

    for each in right:
        api.delete(f"/api/v1/avatars/{each.pk}")
    assert api.patch(f"/api/v1/teams/{team.pk}", {"name": "Returns"}).status_code == 200


def test_a_corrected_member_does_not_argue_against_its_correction(api, ask, make_reader, make_team):
    shop = make_reader("Shop", days(30), days(30, "Our return period lasts {} days."))
    api.post(f"/api/v1/answers/{ask(PERIOD, avatar=shop)['id']}/feedback", {"helpful": False, "correction": days(14)})

    assert "30 days" not in make_team("debate", shop, make_reader("Rumour", days(90)))(PERIOD)["text"]


def test_only_what_is_to_the_point_is_compared():
    def positions(*texts):
        votes = [Vote(str(n), text, 1, frozenset({str(n)}), is_quoted=True) for n, text in enumerate(texts)]
        return [each.members for each in tally(WHEN, votes)]

    fare = "A ferry ticket costs 40 euros."
    assert positions(fare, fare, FERRY) == [["2"]]
    assert positions(f"{FERRY} Dogs cost 3 euros.", f"{FERRY} Lunch costs 9 euros.") == [["0", "1"]]
    assert positions(FERRY, "The ferry departs at 08:45.") == [["0"], ["1"]]


def test_a_team_is_published_as_a_replica_of_nobody(owner, avatar, make_team):
    page = reverse("profiles:publication", args=[make_team("route", avatar).pk])
    assert "Replica of" not in owner.get(page).text
    assert "Public link" in owner.post(page, {"visibility": "public"}, follow=True).text
    assert "Replica of" in owner.get(reverse("profiles:publication", args=[avatar.pk])).text
