import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from pytest_django.asserts import assertContains, assertNotContains

from avatars.expertise.models import Case


@pytest.fixture
def page(avatar):
    return f"/avatars/{avatar.pk}"


def fields(response, **values):
    """What a case's form sends for these terms."""
    return {key: values[term.name] for key, term in response.context["form"].terms.items() if term.name in values}


@pytest.fixture
def case(owner, page):
    rows = {"name_0": "<b>heat</b>", "value_0": "38,5 °C", "name_1": "cough", "value_1": "yes"}
    owner.post(f"{page}/cases/new", fields(owner.get(f"{page}/cases/new"), conclusion="flu") | rows)
    return Case.objects.get()


def test_an_upload_shows_its_progress_and_then_its_report(owner, page, run_jobs):
    file = SimpleUploadedFile("log.csv", b"cough,conclusion\nyes,flu\nno,\n")

    assertContains(owner.post(f"{page}/cases", {"file": file}, follow=True), "<progress")
    run_jobs()

    assert owner.get(f"{page}/cases/uploads")["HX-Refresh"] == "true"
    done = owner.get(f"{page}/cases")
    assertContains(done, "1 case was added")
    assertContains(done, "This row has no conclusion.")
    assertContains(owner.post(f"{page}/cases/uploads/{done.context['uploads'][0].pk}/undo", follow=True), "Undone")


def test_the_first_case_can_be_typed_in_and_its_text_stays_text(owner, page, case):
    assert case.findings == {"<b>heat</b>": 38.5, "cough": True}
    for route in ("cases", f"cases/{case.pk}", f"cases/{case.pk}?edit", "findings", "findings/edit?name=<b>heat</b>"):
        assertContains(owner.get(f"{page}/{route}"), "&lt;b&gt;heat")
        assertNotContains(owner.get(f"{page}/{route}"), "<b>heat")


def test_a_case_is_set_aside_brought_back_and_edited(owner, page, case):
    address = f"{page}/cases/{case.pk}"

    assertContains(owner.post(f"{address}/set-aside", follow=True), "Bring back")
    assertContains(owner.post(f"{address}/bring-back", follow=True), "In use")
    form = owner.get(f"{address}?edit")
    assertContains(owner.post(address, fields(form, cough="no")), "A case needs a conclusion")
    assertContains(owner.post(address, fields(form, cough="no", conclusion="cold"), follow=True), "<dd>cold</dd>")


def test_a_record_is_reviewed_beside_its_text(owner, page, case):
    review = owner.post(f"{page}/cases/records", {"text": "A dry cough all night."}, follow=True)

    assertContains(review, "A dry cough all night.")
    owner.post(review.request["PATH_INFO"], fields(review, cough="yes", conclusion="cold"))
    assert Case.objects.filter(status="active").count() == 2


def test_values_and_their_synonyms_are_edited_as_lines(owner, page, case, terms):
    form = {"role": "outcome", "kind": "choice", "values": "flu = grippe, 流感\n>=3 days", "synonyms": "verdict"}

    owner.post(f"{page}/findings/edit?name=conclusion", form)

    edited = terms()["conclusion"]
    assert (edited["values"], edited["value_synonyms"]) == (["flu", ">=3 days"], {"flu": ["grippe", "流感"]})


def test_an_operator_may_look_but_not_change(make_member, page, case):
    operator = make_member("operator")

    assertNotContains(operator.get(f"{page}/cases"), "Upload the sheet")
    assert operator.post(f"{page}/cases/{case.pk}/set-aside").status_code == 403
    assert make_member("member").get(f"{page}/cases").status_code == 403
