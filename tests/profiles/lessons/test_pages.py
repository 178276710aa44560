import html
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from brainhub.brain.learning.boundaries import boundaries_of
from brainhub.brain.minds import brain_get
from brainhub.brain.models import Example, Feedback

HTMX = {"HX-Request": "true"}


@pytest.fixture
def expert(make_member):
    return make_member("expert")


def url(name, row=None):
    return reverse(f"lessons:{name}", args=[row.pk] if row else [])


def test_an_expert_teaches_a_skill_and_sees_what_it_lacks(expert, avatar, ask):
    form = {"examples": "When do you open?\r\n\r\nYour hours?", "response": "At <b>nine</b>.\r\nDaily."}

    page = expert.post(url("teach", avatar), form, follow=True)

    assertContains(page, "At &lt;b&gt;nine&lt;/b&gt;.")
    assertContains(page, "It needs 6 more verifications.")
    assert ask("Your hours?")["text"] == "At <b>nine</b>.\nDaily."


def test_a_refused_form_keeps_what_was_typed(expert, avatar):
    page = expert.post(url("teach", avatar), {"examples": "x" * 4001, "response": "At nine."})

    assertContains(page, "Give up to 500 examples")
    assertContains(page, "At nine.")


def test_an_edit_keeps_the_examples_that_were_confirmed_while_the_form_was_open(expert, teach, ask, react):
    skill = teach(examples=["How do I wash my bike?"])
    shown = {"examples": "How do I wash my bike?", "initial-examples": "How do I wash my bike?"}
    assertContains(expert.get(url("edit", skill)), 'name="initial-examples" value="How do I wash my bike?"')
    react(ask("How can I wash my bike?"), helpful=True)

    expert.post(url("edit", skill), shown | {"response": "Use a sponge.", "expires_on": "2999-01-01"})

    assert Example.objects.count() == 2
    assert ask("How do I wash my bike?")["text"] == "Use a sponge."
    assertContains(expert.get(url("edit", skill)), 'value="2999-01-01"')


def test_a_shared_skill_shows_its_sender_and_a_rival_is_refused_with_the_reason(expert, shop, teach, run_jobs):
    ours, theirs = teach(), teach(shop, name="Hosing", response="Never use water.")
    spoke = teach(name="Spokes", examples=["How tight are spokes?"], response="They should ring.")

    assert {expert.post(url("share", each), headers=HTMX).status_code for each in (ours, spoke)} == {204}
    run_jobs()

    assertContains(expert.post(url("share", theirs), headers=HTMX), "answers the same request differently")
    assertContains(expert.get(url("list", shop), {"show": "waiting"}), "answers the same request differently")
    received = expert.get(url("list", shop), {"show": "received", "q": "tight"})
    assertContains(received, "From Bicycle mechanic")
    assertNotContains(received, "Hosing")


def test_a_gap_is_one_click_from_a_skill_whose_examples_keep_their_experience(expert, avatar, ask):
    answer = ask("When do you\nopen?")
    gaps = expert.get(url("gaps", avatar), headers=HTMX).text
    link = html.unescape(re.search(r'href="([^"]+/skills/new[^"]+)"', gaps)[1])
    assertContains(expert.get(link), "When do you open?")

    expert.post(link, {"examples": "When do you open?\nYour hours?", "response": "At nine."})

    assert str(Example.objects.exclude(experience=None).get().experience_id) == answer["id"]
    assertContains(expert.get(url("gaps", avatar), headers=HTMX), "Nothing is unanswered")


@pytest.mark.parametrize("central", [False, True])
def test_the_boundary_editor_adds_and_removes(expert, avatar, central):
    mind, page = (brain_get(), url("brain-boundaries")) if central else (avatar.mind, url("boundaries", avatar))
    law = {"form-0-topic": "Law", "form-0-examples": "Can I sue?\nIs it legal?"}
    expert.post(page, {"form-TOTAL_FORMS": 2, "form-INITIAL_FORMS": 0, **law})
    assert boundaries_of(mind) == [{"topic": "Law", "examples": ["Can I sue?", "Is it legal?"], "reply": ""}]
    assertContains(expert.get(page), "Can I sue?\nIs it legal?")

    expert.post(
        page, {"form-TOTAL_FORMS": 2, "form-INITIAL_FORMS": 1, **law, "form-0-DELETE": "on", "form-1-topic": "Tax"}
    )

    assert [each["topic"] for each in boundaries_of(mind)] == ["Tax"]


def test_an_import_reports_its_rows(expert, avatar, run_jobs):
    expert.post(url("import", avatar), {"file": SimpleUploadedFile("faq.csv", b"Q,A\nOpen?,Yes.\nShut?,\n")})
    assertContains(expert.get(url("import", avatar)), "Queued")

    run_jobs()

    page = expert.get(url("import", avatar), headers=HTMX)
    assertContains(page, "1 new skill")
    assertContains(page, "<dt>Row 3</dt><dd>This question has no answer.</dd>")


def test_an_expert_rewords_and_accepts_a_correction_once(expert, ask, react):
    react(ask("When do you open?", user="rider"), helpful=False, correction="at 9 lol", user="rider")
    feedback = Feedback.objects.get()
    assertContains(expert.get(url("corrections")), "at 9 lol")
    assertContains(expert.post(url("accept", feedback), {"correction": " "}), "This field is required.")

    page = expert.post(url("accept", feedback), {"correction": "At nine."}, follow=True)

    assertContains(page, "No correction is waiting")
    assert ask("When do you open?")["text"] == "At nine."
    for action in ("accept", "dismiss"):
        assertContains(expert.post(url(action, feedback), {"correction": "No."}, follow=True), "reviewed already")


def test_an_operator_looks_but_does_not_teach_and_a_member_sees_nothing(make_member, avatar, teach):
    skill, operator, member = teach(), make_member("operator"), make_member("member")
    pages = [url(name, avatar) for name in ("list", "layers", "boundaries", "gaps")] + [url("corrections")]
    boundary = {"form-TOTAL_FORMS": 1, "form-INITIAL_FORMS": 0, "form-0-topic": "Law"}

    assert {operator.get(page).status_code for page in pages} == {200}
    assert {member.get(page).status_code for page in pages} == {403}
    assertContains(operator.get(url("layers", avatar)), "Washing")
    assertNotContains(operator.get(url("list", avatar)), "Share now")
    changes = [url("share", skill), url("edit", skill), url("import", avatar), url("boundaries", avatar)]
    assert {operator.post(page, boundary).status_code for page in changes} == {403}
