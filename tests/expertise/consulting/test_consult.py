import pytest

from avatars.expertise.models import Case, Consultation

ILL = {"temperature": 39.2, "took antipyretic": False, "cough": True, "sputum": "yellow", "chest pain": True}
TOLERANT = {**ILL, "penicillin allergy": False}


def test_rules_alone_conclude_as_soon_as_they_are_saved(put_rules, consult):
    put_rules()

    advice = consult(ILL)

    assert (advice["status"], advice["conclusion"], advice["ask_next"]) == ("answered", "pneumonia", None)
    assert advice["ranking"][0]["probability"] > 0.8
    assert [(step["line"], step["fired"]) for step in advice["derivation"]] == [(2, True), (3, True), (4, True)]


def test_it_asks_for_what_would_decide_its_rules_and_never_for_what_the_user_does_not_know(put_rules, consult):
    put_rules()
    findings = {"cough": "yes", "sputum": "Green", "took_antipyretic": "no"}

    assert consult(findings)["ask_next"] == "temperature"
    assert consult({**findings, "temperature": None})["ask_next"] != "temperature"


def test_where_no_rule_is_left_standing_it_declines(put_rules, consult):
    put_rules()

    advice = consult({"temperature": 36.5, "cough": False, "sputum": "clear", "chest pain": False, "breathing": "slow"})

    assert (advice["status"], advice["conclusion"]) == ("unknown", None)


def test_cases_teach_what_no_rule_says_and_each_outcome_feeds_the_next(clinic, consult):
    advice = consult({"sneezing": True, "itchy eyes": True, "cough": False})

    assert [(each["name"], each["value"]) for each in advice["outcomes"]] == [
        ("conclusion", "allergy"),
        ("treatment", "antihistamine"),
    ]
    assert advice["similar"][0]["outcomes"]["conclusion"] == "allergy"


def test_findings_unlike_any_case_are_declined(clinic, consult):
    advice = consult({"temperature": 250, "sputum": "purple"})

    assert (advice["status"], advice["conclusion"], advice["ask_next"]) == ("unknown", None, None)


def test_a_prohibition_is_asked_about_and_beats_every_case(clinic, consult):
    assert consult(ILL)["ask_next"] == "penicillin allergy"
    assert consult(TOLERANT)["outcomes"][1]["value"] == "penicillin"

    treatment = consult({**ILL, "penicillin allergy": True})["outcomes"][1]

    assert treatment["forbidden"] == ["penicillin"]
    assert "penicillin" not in [treatment["value"], *(each["conclusion"] for each in treatment["ranking"])]


def test_a_red_flag_holds_before_the_model_is_trained_again(clinic, put_rules, consult):
    put_rules('IF temperature >= 39 THEN hot\nIF hot AND "chest pain" THEN red_flag = "Go to hospital."')

    advice = consult(ILL)

    assert (advice["status"], advice["red_flag"], advice["conclusion"]) == ("handed_off", "Go to hospital.", None)
    assert len(advice["derivation"]) == 2


def test_a_red_flag_can_rest_on_what_the_cases_conclude(clinic, put_rules, consult):
    put_rules("IF conclusion = pneumonia THEN red_flag")

    assert consult(ILL, finish=True)["status"] == "handed_off"
    assert consult({"sneezing": True, "itchy eyes": True}, finish=True)["status"] == "answered"


def test_values_are_read_in_any_unit_and_unknown_names_are_reported(clinic, consult):
    advice = consult({"Temperature": "102.2 °F", "shoe size": 44})

    assert advice["findings"] == {"temperature": pytest.approx(39)}
    assert advice["ignored"] == ["shoe size"]


@pytest.mark.parametrize("findings", [{"temperature": "high"}, {"cough": {"a": 1}}, ["cough"], {"sputum": "x" * 3000}])
def test_what_cannot_be_a_finding_is_refused(put_rules, api, avatar, findings):
    put_rules()

    response = api.post(f"/api/v1/avatars/{avatar.pk}/consult", {"findings": findings})

    assert response.status_code == 400
    assert response.json()["error"]["message"].startswith("findings: ")


def test_an_avatar_with_no_rules_or_cases_says_so(api, avatar):
    response = api.post(f"/api/v1/avatars/{avatar.pk}/consult", {"findings": {}})

    assert "no rules or cases" in response.json()["error"]["message"]


def test_an_outsider_gets_no_rule_case_or_treatment_until_the_expert_signs(clinic, consult, api, make_api):
    outsider = make_api("chat", avatar=clinic)

    advice = consult(TOLERANT, api=outsider)
    url = f"/api/v1/consultations/{advice['consultation']}"

    assert (advice["conclusion"], advice["held"]) == ("pneumonia", ["treatment"])
    assert (advice["derivation"], advice["similar"], len(advice["outcomes"])) == ([], [], 1)
    assert outsider.get(url).json()["outcomes"] == {"conclusion": "pneumonia"}
    assert outsider.post(f"{url}/confirm").status_code == 403
    assert make_api("chat", avatar=clinic).get(url).status_code == 404

    assert api.post(f"{url}/confirm", {"outcomes": {"treatment": "doxycycline"}}).status_code == 200

    assert outsider.get(url).json()["outcomes"]["treatment"] == "doxycycline"
    assert Case.objects.get(origin="consultation").outcomes["treatment"] == "doxycycline"
    assert api.post(f"{url}/reject").status_code == 400


def test_a_rejected_treatment_is_never_shown_or_learned(clinic, consult, api, make_api):
    outsider = make_api("chat", avatar=clinic)
    url = f"/api/v1/consultations/{consult(TOLERANT, api=outsider)['consultation']}"

    api.post(f"{url}/reject", {"note": "Come in."})

    assert outsider.get(url).json()["outcomes"] == {"conclusion": "pneumonia"}
    assert not Case.objects.filter(origin="consultation").exists()


def test_an_expert_who_only_tries_a_case_leaves_no_record(clinic, consult, owner):
    consult(TOLERANT)
    panel = owner.post(f"/avatars/{clinic.pk}/try", {"story": "Sneezing and itchy eyes, no cough."})

    assert "antihistamine" in panel.text
    assert not Consultation.objects.exists()


def test_a_slip_in_another_finding_hides_no_red_flag(put_rules, consult):
    put_rules('IF "chest pain" THEN red_flag\nIF cough THEN conclusion = cold')

    assert consult({"chest pain": True, "cough": "a bit"})["status"] == "handed_off"


def test_a_user_cannot_name_their_own_treatment(clinic, consult):
    advice = consult({**ILL, "penicillin allergy": True, "treatment": "penicillin"}, user="patient", finish=True)

    assert advice["ignored"] == ["treatment"]
    assert Consultation.objects.get().outcomes.get("treatment") != "penicillin"


def test_nothing_is_concluded_from_nothing(clinic, consult):
    assert consult({"shoe size": 44}, finish=True)["status"] == "unknown"


def test_a_unit_is_converted_as_it_is_in_a_chat(put_rules, consult):
    put_rules()

    assert consult({"temperature": "102.2 F"})["findings"] == {"temperature": pytest.approx(39)}
