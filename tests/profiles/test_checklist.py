from datetime import timedelta

from django.utils import timezone

from avatars.chat.models import Conversation
from avatars.profiles.checklist import checklist_get
from avatars.profiles.models import Avatar
from avatars.profiles.publication import avatar_publish
from brainhub.tenants.models import EndUser, Role

TITLE = "Publish your first avatar"


def ticks(actor):
    return [step.done for step in checklist_get(actor=actor).steps]


def test_an_empty_workspace_leads_those_who_build_to_their_first_avatar(owner, make_member):
    page = owner.get("/avatars").text
    assert "0 of 5 steps done" in page
    assert 'href="/avatars/new">Create an avatar' in page
    assert TITLE not in make_member(Role.EXPERT).get("/avatars").text


def test_each_step_is_ticked_by_doing_it_and_the_list_goes_once_someone_else_has_asked(
    owner, actor, avatar, make_avatar, add_text, ask
):
    make_avatar("Untouched draft")
    guide = f"/avatars/{avatar.pk}/next-step"
    assert ticks(actor) == [True, False, False, False, False]
    assert "Next: Add a document" in owner.get(guide).text
    assert "Next" not in owner.get(guide, {"from": f"/avatars/{avatar.pk}/documents"}).text

    add_text("Pump road tyres to 6 bar.")
    assert ticks(actor) == [True, True, False, False, False]

    Conversation.objects.create(
        respondent=avatar.respondent, end_user=EndUser.objects.create(kind="member", name="Owner", user=owner.user)
    )
    assert "Next: Publish it" in owner.get(guide).text

    avatar_publish(actor=actor, avatar=avatar, visibility=Avatar.Visibility.PUBLIC)
    assert ticks(actor) == [True, True, True, True, False]
    assert avatar.public_url in owner.get("/avatars").text

    ask("How hard should road tyres be?")
    assert TITLE not in owner.get("/avatars").text


def test_a_workspace_that_has_had_an_avatar_for_a_month_is_left_alone(owner, avatar):
    assert TITLE in owner.get("/avatars").text
    Avatar.objects.update(created_at=timezone.now() - timedelta(days=31))
    assert TITLE not in owner.get("/avatars").text
