import io

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import Workbook

from brainhub.brain.models import Insight
from brainhub.events.models import Job

SHEET = """Question,Answer,Scope
When do you open?,At nine.,
What are your hours?,at nine,avatar
Is parking free?,,
When do you open?,At ten.,
Do you sell helmets?,Yes, all sizes,yes
Do you buy old bikes?,Sometimes.,planet
几点关门？,六点。,
"""


@pytest.fixture
def send(api, avatar, run_jobs):
    def send(data, **fields):
        file = SimpleUploadedFile("常见问题.csv", data if isinstance(data, bytes) else data.encode("gb18030"))
        response = api.post(f"/api/v1/avatars/{avatar.pk}/skills/import", {"file": file, **fields}, format="multipart")
        assert response.status_code == 202, response.content
        run_jobs()
        return api.get(f"/api/v1/jobs/{response.json()['job']}").json()

    return send


def counts(job):
    return tuple(job["result"][name] for name in ("created", "updated", "unchanged"))


def test_rows_with_the_same_answer_make_one_skill_and_bad_rows_are_named(send, ask):
    job = send(SHEET, scope="tenant")

    assert counts(job) == (2, 0, 0)
    assert {problem["row"]: problem["message"] for problem in job["result"]["problems"]} == {
        4: "This question has no answer.",
        5: "Row 2 gives this question another answer.",
        6: "This row has more cells than the header. Put quotes around text with commas.",
        7: "The scope must be “avatar”, “domain” or “workspace”.",
    }
    assert [ask(question)["text"] for question in ("What are your hours?", "几点关门")] == ["At nine.", "六点。"]
    assert sorted(Insight.objects.values_list("scope", flat=True)) == ["avatar", "tenant"]


def test_importing_again_changes_only_what_the_file_changed(send, ask):
    send(SHEET)

    assert counts(send(SHEET)) == (0, 0, 2)
    assert counts(send(SHEET.replace("六点", "七点") + "Are you open early?,At nine.\n")) == (0, 2, 0)
    assert Insight.objects.count() == 2
    assert [ask(question)["text"] for question in ("Are you open early?", "几点关门")] == ["At nine.", "七点。"]


def test_a_workbooks_problems_name_their_sheet(send):
    book = Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("问答")
    for row in [["问题", "答案"], ["How many gears?", 21], [None, "Nine"]]:
        sheet.append(row)
    book.save(file := io.BytesIO())

    job = send(file.getvalue())

    assert counts(job) == (1, 0, 0)
    assert [(problem["sheet"], problem["row"]) for problem in job["result"]["problems"]] == [("Sheet", 1), ("问答", 3)]


@pytest.mark.parametrize(("data", "status"), [("Customer: Zircon?\nAgent: Zircon.", "done"), ("Zircon", "failed")])
def test_the_words_are_kept_neither_in_the_job_nor_in_storage(send, data, status):
    assert send(data)["status"] == status

    job = Job.objects.get(kind="skills.import")
    assert "Zircon" not in f"{job.arguments} {job.result} {job.error}"
    assert not default_storage.exists(job.arguments["file"])
