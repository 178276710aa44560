import json

import pytest

from avatars.expertise.flesh.jobs import upload_run
from avatars.expertise.models import Case, Training
from brainhub.events.models import Job

SHEET = """temperature (°C),cough,sputum,doctor,conclusion,herbs
39,yes,yellow,Senior,flu,ginger; mint
39,yes,yellow,Senior,flu,ginger; mint
37,no,=clear,Junior,"Cold, mild",none
"""


def test_a_sheet_is_read_and_trained_on_and_its_bad_rows_are_named(upload, listed):
    result = upload(SHEET + "3o,no,green,Junior,flu,mint\n")["result"]

    assert (result["added"], result["outcomes"]) == (3, ["conclusion", "herbs"])
    assert [(each["row"], "“3o”" in each["message"]) for each in result["problems"]] == [(5, True)]
    assert Training.objects.get(number=result["training"]).case_count == 3
    assert listed()[0]["findings"] == {"temperature": 39, "cough": True, "sputum": "yellow"}


def test_neither_the_same_file_nor_a_repeated_job_doubles_the_cases(upload):
    first = upload(SHEET)

    assert upload_run(Job.objects.get(pk=first["id"]))["added"] == 3
    assert upload(SHEET)["result"]["repeated"]
    assert Case.objects.count() == 3
    assert "3 rows equal cases" in upload(SHEET, again=True)["result"]["notes"][0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [("a,b\n1,2\n", "No column of conclusions"), ("a,conclusion\n1,\n", "Row 2"), (b"PK\x03\x04", "damaged")],
)
def test_a_file_that_cannot_be_read_fails_with_its_cause(api, url, upload, content, cause):
    assert cause in upload(content)["error"]
    assert api.get(f"{url}/cases/uploads").json()["results"][0]["status"] == "failed"


def test_undoing_an_upload_takes_its_terms_away_and_a_case_brought_back_keeps_its_unit(api, url, upload, listed, terms):
    made = upload(SHEET)["result"]["upload"]

    assert api.post(f"{url}/cases/uploads/{made}/undo").json()["in_use"] is False
    assert (listed(), terms()) == ([], {})

    api.post(f"{url}/cases", {"findings": {"temperature": "100 °F"}, "conclusion": "flu"})
    back = api.post(f"{url}/cases/{listed(status='set_aside')[0]['id']}/bring-back").json()
    assert (back["status"], back["findings"]["temperature"]) == ("active", 102.2)


def test_a_single_case_brings_its_own_terms_and_an_edit_replaces_it(api, url, listed, terms):
    findings = {"weight (kg)": 70, "sites": ["knee"], "cough": False, "side": "le\0ft", "rash": None}
    case = api.post(f"{url}/cases", {"findings": findings, "conclusion": "gout"}).json()

    edited = api.patch(f"{url}/cases/{case['id']}", {"outcomes": {"diagnosis": "sprain"}}).json()

    assert edited["findings"] == {"weight": 70, "sites": ["knee"], "cough": False, "side": "left"}
    assert [each["outcomes"] for each in listed()] == [{"conclusion": "sprain"}]
    assert [each["id"] for each in listed(status="set_aside")] == [case["id"]]
    assert (terms()["weight"]["unit"], terms()["conclusion"]["values"]) == ("kg", ["gout", "sprain"])
    assert (len(listed(q="KNEE")), len(listed(q="cough"))) == (1, 0)


@pytest.mark.parametrize(
    ("case", "cause"),
    [
        ({"findings": {"cough": True}}, "needs a conclusion"),
        ({"findings": {"age": "old"}, "conclusion": "flu"}, "takes a number"),
        ({"findings": {"other": {"a": 1}}, "conclusion": "flu"}, "other"),
        ({"findings": {"other": "x" * 201}, "conclusion": "flu"}, "200 characters"),
        ({"findings": {"age": 3, "Age": 4}, "conclusion": "flu"}, "twice"),
    ],
)
def test_a_faulty_case_is_refused_with_its_cause(api, url, case, cause):
    api.post(f"{url}/cases", {"findings": {"age": 30}, "conclusion": "flu"})

    assert cause in api.post(f"{url}/cases", case).json()["error"]["message"]
    assert Case.objects.count() == 1


def test_one_word_does_not_overrule_a_number_that_the_rules_imply(api, url):
    api.put(f"{url}/rules", {"text": "IF age > 60 THEN elderly"})

    assert api.post(f"{url}/cases", {"findings": {"age": "old"}, "conclusion": "flu"}).status_code == 400


def test_it_says_whose_cases_it_learns_from(api, url):
    for author in ("Senior", "Junior"):
        api.post(f"{url}/cases", {"findings": {"age": 30}, "conclusion": "flu", "author": author})

    assert "2 authors" in api.get(f"{url}/cases/authors").json()["warning"]
    assert "None of these" in api.patch(f"{url}/cases/authors", {"expert": "Locum"}).json()["warning"]
    chosen = api.patch(f"{url}/cases/authors", {"expert": "senior"}).json()
    assert ([each["name"] for each in chosen["authors"] if each["learned"]], chosen["warning"]) == (["Senior"], "")


def test_records_are_drafts_until_they_are_reviewed(api, url, listed):
    api.post(f"{url}/cases", {"findings": {"cough": True, "fever": True}, "conclusion": "flu"})
    text = "A cough, but no fever.\n\nFever since Monday."

    drafts = api.post(f"{url}/cases/records", {"text": text}).json()["results"]

    assert (drafts[0]["findings"], len(listed())) == ({"cough": True, "fever": False}, 1)
    assert api.post(f"{url}/cases/records", {"text": text}).json() == {"results": [], "known": 2}
    accepted = api.patch(f"{url}/cases/{drafts[0]['id']}", {"outcomes": {"conclusion": "cold"}}).json()
    assert (accepted["id"], accepted["status"]) == (drafts[0]["id"], "active")


def test_the_exports_hold_the_reasoning_and_import_again(api, url, upload, listed, make_avatar):
    upload(SHEET)
    api.put(f"{url}/rules", {"text": "IF temperature > 38 THEN fever"})

    chats = [json.loads(line)["messages"] for line in api.get(f"{url}/cases/export").getvalue().splitlines()]
    sheet = api.get(f"{url}/cases/export", {"format": "csv"}).content
    upload(sheet, avatar=(twin := make_avatar("Twin")))

    assert chats[0][1]["content"] == "Findings: temperature: 39 °C, cough, sputum: yellow"
    assert chats[0][2]["content"] == "Intermediate conclusions: fever\nconclusion: flu\nherbs: ginger, mint"
    assert b"'=clear" in sheet
    for part in ("findings", "outcomes", "author", "reference"):
        assert [case[part] for case in listed(twin)] == [case[part] for case in listed()]


def test_reading_and_writing_need_their_permissions(make_api, url):
    reader, chatter = make_api("read"), make_api("chat")

    assert reader.get(f"{url}/cases").status_code == 200
    assert reader.post(f"{url}/cases", {"findings": {}, "conclusion": "flu"}).status_code == 403
    assert reader.patch(f"{url}/findings", {"name": "age"}).status_code == 403
    for route in ("cases", "cases/export", "cases/authors", "cases/uploads", "findings"):
        assert chatter.get(f"{url}/{route}").status_code in (403, 404)
