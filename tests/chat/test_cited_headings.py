from pytest_django.asserts import assertContains

from avatars.chat.models import Message
from avatars.chat.serializers import CitationSerializer
from avatars.chat.services import ask as ask_as
from avatars.profiles.publication import avatar_publish
from avatars.profiles.selectors import actor_for_link

PARTS = "# Fittings\n\n| Part | Torque |\n|---|---|\n| hinge | 4 Nm |\n| latch | 9 Nm |"
QUESTION = "What is the latch's torque?"


def test_a_citation_has_its_headings_and_one_stored_without_them_has_none(add_text, ask):
    add_text(PARTS)

    answer = ask(QUESTION)

    assert answer["citations"][0]["headings"] == ["Fittings"]
    [stored] = Message.objects.get(pk=answer["id"]).citations
    del stored["headings"]
    assert CitationSerializer(stored).data["headings"] == []


def test_the_page_says_where_a_cited_row_is(add_text, actor, avatar, client):
    add_text(PARTS)
    link = f"/c/{avatar_publish(actor=actor, avatar=avatar, visibility='public').link_token}"
    client.get(link)
    avatar.refresh_from_db()
    visitor = actor_for_link(token=avatar.link_token, visitor=client.session["visitor"])
    answer = ask_as(actor=visitor, avatar=avatar, question=QUESTION)

    assertContains(client.get(f"{link}/{answer.conversation_id}"), ">Fittings</span>")
