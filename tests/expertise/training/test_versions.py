import io

import numpy as np
import pytest

from avatars.expertise.models import Case, Training

SNEEZES = "sneezing,rash,author,conclusion\n"
OWN, OTHERS = "yes,no,Herbalist,cold\nno,yes,Herbalist,hives\n" * 3, "yes,no,Locum,allergy\n" * 12


@pytest.fixture
def models(avatar):
    return f"/api/v1/avatars/{avatar.pk}/models"


def test_a_version_is_measured_three_ways_and_holds_no_pickle(clinic, api, models, owner):
    version = api.get(models).json()["results"][0]
    diagnosis = version["measures"]["outcomes"][0]

    assert (version["rule_count"], version["case_count"], version["in_use"]) == (4, 24, True)
    assert diagnosis["accuracy"]["rules"] < 0.5 < 0.9 < diagnosis["accuracy"]["both"]
    assert "Learning curve" in owner.get(f"/avatars/{clinic.pk}/model").text
    with np.load(io.BytesIO(Training.objects.get(number=2).parameters), allow_pickle=False) as arrays:
        assert all(arrays[name].dtype != object for name in arrays)


def test_training_again_with_nothing_changed_makes_no_version(clinic, api, models, run_jobs):
    job = api.post(models).json()["job"]
    run_jobs()

    assert api.get(f"/api/v1/jobs/{job}").json()["result"] == {"version": 2}


def test_versions_are_compared_and_restored_both_ways(avatar, api, owner, models, put_rules, post_cases, consult):
    post_cases(SNEEZES + OWN)
    put_rules("IF rash THEN skin")
    post_cases(SNEEZES + OTHERS)
    sneezing = {"sneezing": True, "rash": False}
    assert consult(sneezing)["conclusion"] == "allergy"
    last = api.get(models).json()["results"][0]["number"]

    changes = api.get(f"{models}/1/compare/{last}").json()
    assert (changes["rules_added"], len(changes["cases_added"])) == (["IF rash THEN skin"], 12)
    assert "IF rash THEN skin" in owner.get(f"/avatars/{avatar.pk}/model/1/compare/{last}").text

    assert api.post(f"{models}/1/restore").json()["in_use"]
    assert consult(sneezing)["conclusion"] == "cold"
    assert api.get(f"/api/v1/avatars/{avatar.pk}/rules").json()["text"] == ""
    assert Case.objects.filter(status="set_aside").count() == 12

    owner.post(f"/avatars/{avatar.pk}/model/{last}/restore")
    assert consult(sneezing)["conclusion"] == "allergy"


def test_restoring_keeps_rules_that_were_saved_a_moment_before(clinic, api, models, put_rules):
    put_rules("IF cough THEN conclusion = cold")

    api.post(f"{models}/1/restore")

    assert api.get(f"{models}/3").json()["rules"] == "IF cough THEN conclusion = cold"


def test_naming_the_person_replicated_narrows_training_to_their_cases(avatar, post_cases, consult, run_jobs):
    post_cases(SNEEZES + OWN + OTHERS)
    sneezing = {"sneezing": True, "rash": False}
    assert consult(sneezing)["conclusion"] == "allergy"

    avatar.replica_of = "herbalist"
    avatar.save()
    consult(sneezing)
    run_jobs()

    assert consult(sneezing)["conclusion"] == "cold"


def test_those_who_only_chat_see_no_version_and_operators_restore_none(clinic, make_api, make_member, models):
    assert make_api("chat", avatar=clinic).get(models).status_code == 403
    assert make_member("operator").post(f"/avatars/{clinic.pk}/model/1/restore").status_code == 403


def test_restoring_lifts_no_sign_off(avatar, api, models, post_cases, consult):
    post_cases(SNEEZES + OWN)
    api.patch(f"/api/v1/avatars/{avatar.pk}/findings", {"name": "conclusion", "held": True})

    api.post(f"{models}/1/restore")

    assert consult({"sneezing": True}, user="patient", finish=True)["conclusion"] is None
