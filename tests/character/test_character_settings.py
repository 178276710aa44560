import pytest
from django.core.exceptions import ValidationError

from avatars.character.dreaming import dream_character
from avatars.character.models import Character, Proposal
from avatars.character.selectors import character_of
from avatars.character.services import character_export, character_import
from avatars.chat.models import Conversation
from brainhub.brain.models import Experience, Feedback
from brainhub.tenants.end_users import end_user_for

STORY = {"title": "Fog", "text": "I once waited <b>two</b> days.", "topics": ["ferry"]}


def test_an_avatar_follows_the_brain_until_it_sets_a_trait(api, make_api, avatar):
    url = f"/api/v1/avatars/{avatar.pk}/character"
    assert api.patch(url, {"stories": [STORY]}).json()["stories"] == [STORY]
    assert api.patch("/api/v1/brain/character", {"worry": 0.8}).status_code == 200
    assert api.get(url).json()["worry"] == 0.8

    api.patch(url, {"openness": 0.9})
    api.patch("/api/v1/brain/character", {"worry": 0.2})
    assert (character_of(avatar).worry, character_of(avatar).openness) == (0.8, 0.9)
    assert api.patch(url, {"inherits": True}).json()["worry"] == 0.2

    assert make_api("chat").get("/api/v1/brain/character").status_code == 403
    assert make_api("read").patch(url, {"worry": 1}).status_code == 403


def test_a_character_moves_to_another_avatar_and_a_bad_one_is_refused(actor, avatar, make_avatar):
    character_import(actor=actor, avatar=avatar, data={"worry": 0.7, "samples": ["Well, no."] * 2, "stories": [STORY]})
    other = make_avatar("Copy")
    assert character_import(actor=actor, avatar=other, data=character_export(avatar)).voice["en"]["opener"] == "Well"
    for bad in ([], {"worry": 2}, {"worry": "nan"}, {"charm": 1}, {"samples": ["a\0"]}, {"stories": [{"title": "x"}]}):
        with pytest.raises(ValidationError):
            character_import(actor=actor, avatar=other, data=bad)
    assert character_export(other) == character_export(avatar)


def test_the_page_previews_without_recording_and_then_saves(owner, api, make_member, avatar, add_text):
    add_text("The ferry leaves pier 4 at 07:20.", title="Timetable")
    url, question = f"/avatars/{avatar.pk}/character", "When does the ferry leave?"
    form = {
        **owner.get(url).context["form"].initial,
        "conscientiousness": 0.9,
        "samples": "Well, no.\r\n---\r\nWell, so.",
    }

    assert "check this in “Timetable”" in owner.post(f"{url}/preview", {**form, "question": question}).text
    shown = api.post(f"/api/v1{url}/preview", {"question": question, "changes": {"extraversion": 1}}).json()
    assert shown["after"].startswith(shown["before"])
    assert shown["after"] != shown["before"]
    assert [model.objects.count() for model in (Character, Conversation, Experience)] == [0, 0, 0]

    owner.post(url, {**form, "action": "save"})
    owner.post(url, {"action": "story", "story-title": "Fog", "story-text": STORY["text"], "story-topics": "ferry"})
    saved = character_of(avatar)
    assert (saved.conscientiousness, saved.voice["en"]["opener"], saved.stories) == (0.9, "Well", [STORY])
    assert "&lt;b&gt;two" in owner.get(url).text
    assert make_member("member").post(url, {"action": "delete", "title": "Fog"}).status_code == 403
    owner.post(url, {"action": "delete", "title": "Fog"})
    assert character_of(avatar).stories == []


def test_feedback_proposes_a_small_step_which_an_admin_decides(actor, api, owner, avatar, make_avatar):
    def reject(avatar, users):
        for user in users:
            author = end_user_for(actor=actor, name=user)
            answer = Experience.objects.create(
                mind=avatar.mind, end_user=author, request="Why?", status="answered", confidence=1
            )
            Feedback.objects.create(experience=answer, author=author, by_expert=False, helpful=False)

    reject(avatar, "aaaaa")
    assert dream_character() == {"character_proposals": 0}
    reject(avatar, "bc")
    assert [dream_character()["character_proposals"] for _ in range(2)] == [1, 0]
    (proposal,) = api.get("/api/v1/character/proposals").json()["results"]
    assert (proposal["setting"], proposal["evidence"]) == ("worry", "Answers rejected: 7 of 7.")
    assert proposal["evidence"] in owner.get(f"/avatars/{avatar.pk}/character").text

    decision = f"/api/v1/character/proposals/{proposal['id']}/decision"
    assert [api.post(decision, {"accept": accept}).status_code for accept in (False, True)] == [200, 400]
    assert character_of(avatar).worry == 0.5

    reject(make_avatar("Second"), "d")
    assert dream_character() == {"character_proposals": 1}
    assert "Answers rejected: 8 of 8." in owner.get("/brain/character").text
    owner.post(f"/character/proposals/{Proposal.objects.get(mind__domain=None).pk}", {"accept": ""})
    assert character_of(avatar).worry == 0.55
