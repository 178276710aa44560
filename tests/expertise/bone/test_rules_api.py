import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from avatars.expertise.bone import selectors
from avatars.expertise.changes import TRAIN_JOB
from brainhub.events.models import Job
from brainhub.rules.tokens import MAX_CHARACTERS
from brainhub.tenants.models import JournalEntry

WOBBLE = "IF wobble THEN conclusion = rim"


def test_rules_are_kept_as_written_and_a_training_is_queued(api, url):
    text = "\n# 车轮\r\nIF wobble AND NOT wobble THEN conclusion = rim  \n"

    saved = api.put(url, {"text": text}).json()

    assert api.get(url).json() == {"text": text, "revision": saved["revision"], "shared": []}
    assert Job.objects.get(pk=saved["job"]).kind == TRAIN_JOB
    assert [(each["kind"], each["rules"][0]["line"]) for each in saved["warnings"]] == [("impossible", 3)]
    assert JournalEntry.objects.filter(kind="rules.saved").count() == 1


@pytest.mark.parametrize(
    ("text", "line", "column", "words"),
    [
        ("\nIF a > high THEN b", 2, 8, "Expected a number"),
        ("IF a\x00 THEN b", 1, 5, "U+0000"),
        ("IF a THEN NOT aspirin", 1, 15, "names an outcome and a value"),
        ("IF a THEN b\nIF a THEN NOT colour = red", 2, 1, "Only an outcome can be forbidden"),
        pytest.param("轮" * (MAX_CHARACTERS + 1), 1, 1, "up to 2000000 characters", id="long"),
    ],
)
def test_a_fault_is_refused_with_its_place_and_changes_nothing(api, url, write, text, line, column, words):
    write(WOBBLE)

    for response in (api.put(url, {"text": text}), api.post(f"{url}/draft", {"text": text})):
        error = response.json()["error"]
        assert (response.status_code, error["line"], error["column"]) == (400, line, column)
        assert f"Line {line}, column {column}" in error["message"]
        assert words in error["message"]
    assert api.get(url).json()["text"] == WOBBLE


def test_the_longest_text_gets_through(api, url):
    assert api.put(url, {"text": "#" + "车" * (MAX_CHARACTERS - 1)}).status_code == 200


def test_a_save_from_an_old_revision_is_refused(api, url, write):
    revision = api.get(url).json()["revision"]
    write(WOBBLE)

    assert api.put(url, {"text": "IF a THEN b", "revision": revision}).status_code == 409
    assert api.get(url).json()["text"] == WOBBLE


def test_readers_only_read_and_chatters_see_nothing(make_api, url):
    reader, chatter = make_api("read"), make_api("chat")
    posts = {"proposals/accept": {"rule": WOBBLE}, "proposals/dismiss": {"rule": WOBBLE}, "share": {"line": 1}}

    assert (reader.get(url).status_code, reader.put(url, {"text": ""}).status_code) == (200, 403)
    assert {reader.post(f"{url}/{part}", body).status_code for part, body in posts.items()} == {403}
    assert {chatter.get(url + part).status_code for part in ("", "/graph", "/checks", "/proposals")} <= {403, 404}


def test_a_table_is_appended_once_and_its_bad_rows_are_named(api, url, write):
    write("IF a THEN b # Mine")

    def upload():
        file = SimpleUploadedFile("table.csv", b"wobble,conclusion\nyes,rim\nno,\n")
        return api.post(f"{url}/import", {"file": file}, format="multipart").json()

    first, second = upload(), upload()

    assert (first["added"], [each["row"] for each in first["problems"]]) == (1, [3])
    assert (second["added"], second["unchanged"], second["job"]) == (0, 1, None)
    assert api.get(url).json()["text"] == f"IF a THEN b # Mine\n{WOBBLE}\n"


def test_a_proposal_is_gone_once_accepted_or_dismissed(api, url, cases):
    proposed = {each["rule"]: each for each in api.get(f"{url}/proposals").json()["results"]}
    assert [proposed[WOBBLE][figure] for figure in ("support", "precision", "lift")] == [20, 1, 2]
    (other,) = proposed.keys() - {WOBBLE}

    api.post(f"{url}/proposals/accept", {"rule": WOBBLE})
    api.post(f"{url}/proposals/dismiss", {"rule": other})

    assert api.get(f"{url}/proposals").json()["results"] == []
    assert api.get(url).json()["text"] == f"{WOBBLE}\n"


def test_checks_say_when_they_read_a_sample(api, url, cases, write, monkeypatch):
    write("IF squeak THEN conclusion = rim")
    whole = api.get(f"{url}/checks").json()
    monkeypatch.setattr(selectors, "MAX_SAMPLE", 10)
    monkeypatch.setattr(selectors, "MIN_SAMPLE", 10)

    part = api.get(f"{url}/checks").json()

    assert (whole["sampled"], whole["results"][0]["cases"][0]) == (False, str(cases[20].pk))
    assert (part["sampled"], part["cases"], part["cases_read"]) == (True, 40, 10)
