import pytest


@pytest.fixture
def edit(api, url):
    for temperature, sputum in (("39 °C", "yellow"), (37, "golden"), (38, "none")):
        case = {"findings": {"temperature": temperature, "sputum": sputum}, "conclusion": "flu"}
        api.post(f"{url}/cases", case | {"outcomes": {"treatment": "rest"}})
    return lambda name, **changes: api.patch(f"{url}/findings", {"name": name, **changes})


def test_stored_numbers_follow_a_new_unit_unless_they_were_in_it_all_along(edit, listed):
    edit("temperature", unit="K", convert=False)
    assert listed()[0]["findings"]["temperature"] == 39

    edit("temperature", unit="°C", convert=False)
    edit("temperature", unit="°F")
    assert listed()[0]["findings"]["temperature"] == 102.2


def test_a_refused_change_of_unit_leaves_the_cases_as_they_were(edit, listed):
    assert "3 cases have values" in edit("temperature", unit="kg").json()["error"]["message"]

    edit("temperature", unit="kg", convert=False)
    assert listed()[0]["findings"]["temperature"] == 39


def test_a_unit_that_rules_rely_on_changes_only_when_confirmed(api, url, edit):
    api.put(f"{url}/rules", {"text": "IF temperature > 38 THEN fever"})

    assert "The rules give numbers" in edit("temperature", unit="°F").json()["error"]["message"]
    assert edit("temperature", unit="°F", confirm=True).json()["unit"] == "°F"


def test_a_kind_that_costs_values_must_be_confirmed_and_can_be_taken_back(edit):
    assert "2 cases have values" in edit("sputum", kind="yes_no").json()["error"]["message"]
    assert edit("sputum", kind="yes_no", confirm=True).json()["values"] == []
    assert sorted(edit("sputum", kind="choice").json()["values"]) == ["golden", "none", "yellow"]


def test_a_value_that_becomes_a_synonym_merges_into_the_other(edit, listed):
    assert edit("sputum", value_synonyms={"yellow": ["Golden"]}).json()["values"] == ["yellow", "none"]
    assert listed()[1]["findings"]["sputum"] == "yellow"


def test_a_synonym_cannot_be_the_name_of_another_finding(edit):
    assert "already stands for" in edit("sputum", synonyms=["Temperature"]).json()["error"]["message"]


def test_outcomes_can_be_reordered_and_released(edit, terms):
    assert terms()["treatment"]["held"]

    edit("treatment", position=1, held=False)

    outcomes = [(name, term["held"]) for name, term in terms().items() if term["role"] == "outcome"]
    assert outcomes == [("treatment", False), ("conclusion", False)]
