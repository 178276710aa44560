from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from avatars.expertise.selectors import expertise_of
from brainhub.tenants.actors import Role

HTMX = {"HX-Request": "true"}


def test_the_empty_page_gives_an_example_that_can_be_saved(owner, page, avatar):
    html = owner.get(page).text
    example = html.split('id="rules-example">')[1].split("</pre>")[0]

    assertContains(owner.post(page, {"text": example}, headers=HTMX), "Saved.")
    assertNotContains(owner.get(page), "No rules yet")


def test_a_fault_is_placed_and_the_text_is_kept(owner, page):
    text = {"text": "IF a THEN b\r\nIF a > high THEN c"}

    assertContains(owner.post(f"{page}/draft", text), 'data-line="2" data-column="8"')
    assertContains(owner.post(page, text), "IF a &gt; high THEN c</textarea>")


def test_the_second_of_two_writers_sees_what_the_first_saved_and_chooses(owner, page, avatar, write):
    mine = {"text": "IF mine THEN b", "revision": owner.get(page).context["revision"]}
    write("IF theirs THEN b")

    refused = owner.post(page, mine, headers=HTMX)

    assertContains(refused, "IF theirs THEN b")
    assert expertise_of(avatar).rules == "IF theirs THEN b"
    owner.post(page, mine | {"overtaken_by": refused.context["overtaken_by"]}, headers=HTMX)
    assert expertise_of(avatar).rules == "IF mine THEN b"


def test_an_operator_reads_but_cannot_save(make_member, page):
    operator = make_member(Role.OPERATOR)

    assertContains(operator.get(page), "readonly")
    assert operator.post(page, {"text": ""}).status_code == 403


def test_names_stay_text_in_the_graph(owner, page, write):
    write('IF "<b>loud</b>" THEN red_flag = "<i>Stop</i>"')

    drawn = owner.get(f"{page}/graph")

    assertContains(drawn, "⚑ &lt;i&gt;Stop&lt;/i&gt;</text>")
    assertNotContains(drawn, "<b>")


def test_checks_link_to_cases_and_proposals_can_be_accepted(owner, page, avatar, cases, write):
    write("IF squeak THEN conclusion = rim")
    rule = "IF NOT wobble THEN conclusion = tyre"

    assertContains(owner.get(f"{page}/checks"), reverse("expertise:case", args=[avatar.pk, cases[20].pk]))
    assertContains(owner.get(f"{page}/proposals"), rule)
    assertContains(owner.post(f"{page}/proposals/accept", {"rule": rule}), rule)
    assert expertise_of(avatar).rules.splitlines()[1] == rule


def test_a_file_that_is_no_table_is_explained(owner, page):
    response = owner.post(f"{page}/import", {"file": SimpleUploadedFile("table.xlsx", b"PK\x03\x04 cut off")})

    assertContains(response, "This file is damaged")
