import io
import json

import docx
import pytest
from markdown_it import MarkdownIt

from avatars.profiles.models import Avatar
from avatars.teams.goals.exports import markdown_of, word_of
from avatars.teams.goals.services import goal_start
from avatars.teams.goals.writing.notes import topic_of
from avatars.teams.models import Goal
from brainhub.brain.learning.boundaries import boundaries_set

PRUNING = "Prune roses in late winter. Cut each stem above a bud that faces outward."
ROSES = f"""# Growing roses

## Pruning

{PRUNING}

## Watering

Water roses at the base, early in the morning. Wet leaves invite black spot.

## Pesticides

Mix the concentrate for roses in a bucket.
"""
FEEDING = """## Feeding

Feed roses with compost in spring. Prune roses in late winter.

| Rose | Feed |
|---|---|
| Climber | Bone meal |
"""


@pytest.fixture
def write(actor, avatar, run_jobs):
    def write(text="Write a guide to growing roses", avatar=avatar, **options):
        goal = goal_start(actor=actor, avatar=avatar, kind="write", text=text, options=options)
        run_jobs()
        return Goal.objects.get(pk=goal.pk)

    return write


def test_a_team_writes_a_cited_piece_that_lets_go_of_a_deleted_document(write, make_reader, make_team, actor, api):
    gardener = make_reader("Gardener", ROSES, "Invoices are payable within thirty days.")
    team = Avatar.objects.get(pk=make_team("route", gardener, make_reader("Grower", FEEDING)).pk)
    boundaries_set(actor=actor, mind=team.mind, boundaries=[{"topic": "Pesticides", "examples": [], "reply": ""}])

    goal = write(avatar=team, length=500)

    text = goal.result["text"]
    stages = [each.kind.removeprefix("write.") for each in goal.steps.order_by("created_at")]
    assert stages == ["write", "search", "adopt", "tag", "cluster", "outline", "expand"]
    assert text.startswith("# Growing roses")
    assert "## Watering" in text
    assert "Rose: Climber; Feed: Bone meal." in text
    assert text.count("late winter") == 1
    assert "Invoices" not in text
    assert "concentrate" not in text
    assert "falls short" in text
    assert all(block["citations"] for block in goal.result["blocks"] if block["kind"] == "paragraph")
    assert "supplied by Grower" in markdown_of(goal)
    assert any(each.text.startswith("[1] ") for each in docx.Document(io.BytesIO(word_of(goal))).paragraphs)
    assert write("Pesticides", avatar=team).status == "failed"

    short = write(avatar=team, length=20)
    paragraphs = [block["text"] for block in short.result["blocks"] if block["kind"] == "paragraph"]
    assert short.steps.filter(kind="write.trim").exists()
    assert 14 <= len(" ".join(paragraphs).split()) <= 22

    watering = next(each for each in goal.result["citations"] if "black spot" in each["quote"])
    assert api.delete(f"/api/v1/documents/{watering['document_id']}").status_code == 204
    goal.refresh_from_db()
    assert "black spot" not in json.dumps([goal.result, *goal.steps.values_list("result", "evidence", "state")])
    assert "## Watering" not in markdown_of(goal)
    assert "compost" in markdown_of(goal)


def test_a_chinese_piece_is_measured_in_characters(write, add_text):
    add_text(
        "## 修剪\n\n月季应在冬末修剪。剪口要留在外芽上方。\n\n## 浇水\n\n给月季浇水宜在清晨。叶片潮湿容易得黑斑病。",
        "月季养护",
    )

    goal = write("写一篇关于月季养护的文章", length=20)

    assert (
        goal.result["text"] == "# 月季养护\n\n## 修剪\n\n月季应在冬末修剪。 [1]\n\n## 浇水\n\n给月季浇水宜在清晨。 [2]"
    )
    assert "## 来源" in markdown_of(goal)


def test_a_model_may_reword_a_paragraph_but_not_change_what_it_says(write, add_text, provider):
    add_text(PRUNING, "Growing roses")
    provider.script.clear()
    faithful = "In late winter, prune roses. Cut each stem above a bud that faces outward."
    provider.say(*(json.dumps({"paragraphs": [{"text": t}]}) for t in (faithful, PRUNING.replace("winter", "summer"))))

    assert faithful in write().result["text"]
    assert PRUNING in write().result["text"]


def test_what_two_documents_dispute_is_left_out(write, add_text):
    add_text("The kettle has a warranty of 2 years. Descale the kettle with vinegar.", "Kettle manual")
    add_text("The kettle has a warranty of 3 years.", "Kettle leaflet")

    goal = write("The kettle")

    assert "vinegar" in goal.result["text"]
    assert "warranty" not in goal.result["text"]
    assert "In doubt: 2." in goal.steps.get(kind="write.adopt").result


def test_a_bad_length_and_an_empty_library_are_named(write):
    assert "whole number" in write(length="long").result["text"]
    assert "hold nothing" in write().result["text"]


def test_any_goal_exports_with_its_text_as_text(avatar):
    said = "<script>x</script> ![a](http://example.com/a.png) [1](x) *b* \x01"
    goal = Goal(avatar=avatar, text=said, result={"text": f"## Plan\n{said}\n1. one", "citations": []})

    page = MarkdownIt().render(markdown_of(goal))

    assert "<h2>Plan</h2>" in page
    assert not any(tag in page for tag in ("<script", "<img", "<a ", "<em", "<ol"))
    assert docx.Document(io.BytesIO(word_of(goal))).paragraphs[2].text == said[:-2]


@pytest.mark.parametrize(
    ("asked", "topic"),
    [
        ("Write a short report on soil.", "soil"),
        ("Study soil", "soil"),
        ("研究生招生", "研究生招生"),
        ("研究土壤", "土壤"),
    ],
)
def test_the_topic_is_read_from_the_request(asked, topic):
    assert topic_of(asked) == topic


@pytest.mark.parametrize("name", ["Bicycle mechanic", "Workshop"])
def test_a_word_that_the_whole_library_implies_is_not_the_subject(write, make_reader, name):
    chain = "# Chain\n\n## Oiling\n\nPut one drop on each roller.\n\n## Wear\n\nReplace a worn chain early."
    mechanic = make_reader(name, chain, "# Tyres\n\nA road bicycle takes 70 psi.")

    text = write("Bicycle chains", avatar=mechanic).result["text"]

    assert "each roller" in text
    assert "worn chain" in text
    assert "psi" not in text
