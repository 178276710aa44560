import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from avatars.chat.services import ask
from avatars.profiles.publication import avatar_publish, avatar_renew_link
from avatars.profiles.selectors import actor_for_link
from brainhub.brain.models import Feedback

GUIDE = (
    "The ferry leaves pier 4 at 07:20. " + "Gulls follow the boat all day. " * 30 + "\n\n" + "The safe is grey. " * 50
)
WHEN = "When does the ferry leave?"


@pytest.fixture
def public(actor, avatar):
    return avatar_publish(actor=actor, avatar=avatar, visibility="public")


@pytest.fixture
def visit(public):
    def visit():
        client = Client()
        assertContains(client.get(f"/c/{public.link_token}"), public.name)
        client.actor = actor_for_link(token=public.link_token, visitor=client.session["visitor"])
        return client

    return visit


def test_a_member_reaches_an_avatar_once_it_is_no_draft(actor, avatar, make_member):
    member = make_member("member")

    assert member.get(f"/avatars/{avatar.pk}/chat").status_code == 404
    avatar_publish(actor=actor, avatar=avatar, visibility="members")
    assertContains(member.get(f"/avatars/{avatar.pk}/chat"), avatar.name)
    assert Client().get(f"/c/{avatar.link_token}").status_code == 404


def test_a_replaced_link_stops_working(actor, public, visit):
    visitor, old = visit(), public.link_token
    avatar_renew_link(actor=actor, avatar=public)

    assert visitor.get(f"/c/{old}").status_code == 404


def test_a_visitor_sees_their_own_conversation_with_a_reason_and_no_trace(public, visit, add_text):
    add_text(GUIDE)
    visitor, stranger = visit(), visit()
    answer = ask(actor=visitor.actor, avatar=public, question=WHEN)
    url = f"/c/{public.link_token}/{answer.conversation_id}"

    assertContains(visitor.get(url), "Quoted word for word")
    assertNotContains(visitor.get(url), "Searched the documents")
    assert stranger.get(url).status_code == 404
    assert stranger.post(f"/c/{public.link_token}/answers/{answer.pk}/feedback", {"helpful": "true"}).status_code == 404


def test_a_citation_shows_a_visitor_the_passage_and_a_reader_its_surroundings(public, visit, add_text, owner):
    add_text(GUIDE)
    visitor = visit()
    path = f"answers/{ask(actor=visitor.actor, avatar=public, question=WHEN).pk}/citations/1"

    outside, inside = visitor.get(f"/c/{public.link_token}/{path}"), owner.get(f"/avatars/{public.pk}/chat/{path}")

    for page in (outside, inside):
        assertContains(page, '<mark id="quote">The ferry leaves pier 4 at 07:20.')
    assertNotContains(outside, "The safe is grey.")
    assertContains(inside, "The safe is grey.")


def test_a_citation_of_a_deleted_document_says_so(api, avatar, add_text, owner):
    document = add_text(GUIDE)
    answer = ask(actor=owner.actor, avatar=avatar, question=WHEN)
    api.delete(f"/api/v1/documents/{document.pk}")

    assertContains(owner.get(f"/avatars/{avatar.pk}/chat/answers/{answer.pk}/citations/1"), "has been deleted")


def test_a_thumb_down_asks_for_a_correction_which_a_reviewer_then_sees(public, visit, owner):
    visitor = visit()
    answer = ask(actor=visitor.actor, avatar=public, question="<b>Is it safe?</b>")
    url = f"/c/{public.link_token}/answers/{answer.pk}/feedback"

    assertContains(visitor.post(url, {"helpful": "false"}), "What should the answer have been?")
    visitor.post(url, {"correction": "<i>Yes.</i>"})

    assert not Feedback.objects.get().by_expert
    page = owner.get(f"/answers/{answer.pk}", follow=True)
    assertContains(page, "&lt;b&gt;Is it safe?")
    assertContains(page, "&lt;i&gt;Yes.")
    assertContains(owner.get("/conversations?with=unhelpful"), "Is it safe?")


def test_a_member_lists_only_their_own_conversations(public, make_member):
    first, second = make_member("member"), make_member("member")
    answer = ask(actor=first.actor, avatar=public, question="Where is my parcel?")

    assertContains(first.get("/conversations"), "my parcel")
    assertNotContains(second.get("/conversations"), "my parcel")
    assert second.post(f"/avatars/{public.pk}/chat/{answer.conversation_id}/delete").status_code == 404
    first.post(f"/avatars/{public.pk}/chat/{answer.conversation_id}/delete")
    assertNotContains(first.get("/conversations"), "my parcel")


def test_a_long_conversation_takes_no_more_queries_than_a_short_one(avatar, owner, count_queries):
    conversation = ask(actor=owner.actor, avatar=avatar, question="One?").conversation_id
    url = f"/avatars/{avatar.pk}/chat/{conversation}"
    short = count_queries(lambda: owner.get(url))
    for _ in range(5):
        ask(actor=owner.actor, avatar=avatar, question="More?", conversation=conversation)

    assert count_queries(lambda: owner.get(url)) == short
