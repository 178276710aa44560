from rest_framework.test import APIClient

from brainhub.tenants.actors import Ability
from creativity.analogies import MAX_CONCEPTS, MAX_TEXT

URL = "/api/v1/analogies"
BLOOD = {"name": "circulation", "text": "The heart carries blood. A clot causes pain.", "concepts": ["heart", "blood"]}
WATER = {"name": "plumbing", "text": "The pump carries water. Rust causes leaks.", "concepts": ["water", "pump"]}


def found(api, a, b):
    response = api.post(URL, {"a": a, "b": b})
    assert response.status_code == 200, response.content
    return response.json()


def pairs(api, a, b):
    return sorted((pair["a"], pair["b"]) for pair in found(api, a, b)["pairs"])


def test_a_key_that_may_read_or_build_gets_the_mapping(make_api):
    for ability in (Ability.READ, Ability.BUILD):
        assert pairs(make_api(ability), BLOOD, WATER) == [("blood", "water"), ("heart", "pump")]
    assert 0.3 < found(make_api(), BLOOD, WATER)["collision"] < 0.7
    assert make_api(Ability.CHAT).post(URL, {"a": BLOOD, "b": WATER}).status_code == 403
    assert APIClient().post(URL, {"a": BLOOD, "b": WATER}).status_code == 401


def test_names_come_back_as_sent_though_they_repeat_differ_in_case_or_are_not_in_the_text(api):
    sent = [" Heart ", "heart", "hearts", "《血》", "?"]
    a = {**BLOOD, "concepts": [*sent, "heart"]}

    assert [name for name, _ in pairs(api, a, {"text": None, "concepts": list("123456")})] == sorted(sent)
    assert sorted(name for _, name in pairs(api, a, WATER)) == ["pump", "water"]


def test_the_longest_list_is_paired_in_full(api):
    many = {"concepts": [str(number) for number in range(MAX_CONCEPTS)]}

    assert pairs(api, many, many) == sorted((name, name) for name in many["concepts"])


def test_without_a_list_the_concepts_are_read_from_the_text(api):
    assert ("heart", "pump") in pairs(api, {**BLOOD, "concepts": []}, {"name": WATER["name"], "text": WATER["text"]})
    nothing = found(api, {"text": "..."}, WATER)
    assert (nothing["pairs"], nothing["collision"]) == ([], 0)


def test_bad_input_is_refused_with_its_cause(api):
    for b, cause in [
        (None, "b: This field is required"),
        ("plumbing", "b: Invalid data"),
        ({"name": "plumbing", "concepts": []}, "b: Give a text"),
        ({"concepts": "pump"}, "b.concepts: Expected a list"),
        ({"concepts": ["pump", " "]}, "b.concepts: A concept cannot be blank"),
        ({"concepts": ["pu\0mp"]}, "b.concepts.0: Null characters"),
        ({"concepts": ["pump"] * (MAX_CONCEPTS + 1)}, str(MAX_CONCEPTS)),
        ({"text": "x" * (MAX_TEXT + 1)}, str(MAX_TEXT)),
    ]:
        response = api.post(URL, {"a": BLOOD, "b": b})
        assert response.status_code == 400
        assert cause in response.json()["error"]["message"]
