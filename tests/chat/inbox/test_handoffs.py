from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from django.db import connection
from django.db.models import F
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from avatars.chat import services
from avatars.chat.inbox.services import NotYours, handoff_join, handoff_reply
from avatars.chat.models import Handoff
from avatars.chat.tasks import end_silences
from avatars.expertise.bone.services import rules_save
from avatars.memory.models import Fact
from brainhub.brain.models import Example, Experience
from brainhub.tenants.models import EndUser
from brainhub.tenants.scope import tenant_scope

HUMAN = "I want to talk to a human"
QUESTION = "How do I stop my brakes squeaking?"
LESSON = "Clean the rotor with alcohol."


@pytest.fixture
def talk(ask):
    """Carries one conversation on."""

    def say(message):
        answer = ask(message, user="rider", conversation=say.conversation)
        say.conversation = answer["conversation"]
        return answer

    say.conversation = None
    return say


def inbox(api, **filters):
    return api.get("/api/v1/handoffs", filters).json()["results"]


def route():
    return f"/api/v1/handoffs/{Handoff.objects.latest('created_at').pk}"


def messages(api, talk, after=""):
    return api.get(f"/api/v1/conversations/{talk.conversation}/messages", {"after": after}).json()["results"]


def test_a_helpdesk_joins_replies_hands_back_and_teaches(api, make_api, talk):
    talk(QUESTION)
    asked = talk(HUMAN)
    assert asked["status"] == "handed_off"
    assert "Nobody is there" in asked["text"]
    assert talk("Who won the cup?")["status"] == "unknown"
    (waiting,) = inbox(api, status="waiting")
    assert (waiting["reason"], waiting["question"], waiting["conversation"]["user"]) == ("requested", QUESTION, "rider")
    assert "Somebody is there" in talk(HUMAN)["text"]
    assert len(inbox(api)) == 1

    joined = api.post(f"{route()}/join", {"name": "Workshop desk"}).json()
    assert joined["summary"]["asked"] == [QUESTION, "Who won the cup?"]
    assert joined["summary"]["failed"][0]["question"] == QUESTION
    assert make_api().post(f"{route()}/replies", {"text": "Hello"}).status_code == 409
    assert api.post(f"{route()}/join", {"name": "Another desk"}).status_code == 409
    assert (len(inbox(api, mine=True)), len(inbox(make_api(), mine=True))) == (1, 0)

    experiences = Experience.objects.count()
    receipt = talk("They are disc brakes.")
    assert (receipt["status"], receipt["citations"], Experience.objects.count()) == ("handed_off", [], experiences)
    assert api.post(f"{route()}/replies", {"text": " "}).status_code == 400
    reply = api.post(f"{route()}/replies", {"text": LESSON}).json()
    assert api.post(f"{route()}/hand-back").json()["status"] == "done"
    person, notice = messages(api, talk, after=receipt["id"])
    assert (person["role"], person["author"], person["text"]) == ("person", "Workshop desk", LESSON)
    assert "handed the conversation back" in notice["text"]
    assert api.post(f"{route()}/replies", {"text": "Too late"}).status_code == 409

    assert reply["question"] == QUESTION
    assert api.post(f"{route()}/replies/{reply['id']}/skill").json()["skill"]
    assert talk(QUESTION)["text"] == LESSON
    assert Example.objects.get(text=QUESTION).end_user.name == "rider"


def test_the_third_unknown_in_a_row_hands_off_and_stays_a_gap(api, talk):
    questions = ["Who won the cup?", "火星有多远？", "橄榄油怎么保存？"]
    *before, third = map(talk, questions)

    assert [each["status"] for each in (*before, third)] == ["unknown", "unknown", "handed_off"]
    assert Experience.objects.get(pk=third["id"]).status == "unknown"
    assert talk("What is a comet made of?")["status"] == "unknown"
    assert [(each["reason"], each["question"]) for each in inbox(api)] == [("unknown", questions[2])]
    api.post(f"{route()}/hand-back")
    assert talk("When do swallows migrate?")["status"] == "unknown"


def test_the_users_second_thumb_down_hands_off(api, talk):
    first, second = talk(QUESTION), talk("Who won the cup?")

    def reject(answer, **more):
        api.post(f"/api/v1/answers/{answer['id']}/feedback", {"helpful": False, **more})
        return Handoff.objects.count()

    assert [reject(first, user="rider"), reject(first, user="rider"), reject(second)] == [0, 0, 0]
    assert reject(second, user="rider") == 1
    assert [(each["role"], each["status"]) for each in messages(api, talk, second["id"])] == [("notice", "handed_off")]


def test_a_red_flag_keeps_its_words_and_still_warns_while_a_person_is_there(actor, api, avatar, talk):
    rules_save(actor=actor, avatar=avatar, text='IF "chest pain" THEN red_flag = "Call an ambulance."')
    talk(HUMAN)
    now, rider = timezone.now(), EndUser.objects.get(name="rider")
    Fact.objects.create(end_user=rider, text="I am allergic to nuts", lasting=True, attended_at=now, valid_from=now)
    api.post(f"{route()}/join")

    assert talk("I have chest pain.")["text"] == "Call an ambulance."
    assert talk("Thank you.")["role"] == "receipt"
    handoff = api.get(route()).json()
    assert (handoff["reason"], handoff["status"]) == ("red_flag", "joined")
    assert "chest pain" in handoff["summary"]["findings"][0].lower()
    assert "I am allergic to nuts" in handoff["summary"]["remembered"]

    api.post(f"{route()}/hand-back")
    talk("Thank you.")
    assert inbox(api, status="waiting") == []
    warning = talk("I have chest pain.")
    assert warning["text"] == "Call an ambulance."
    assert "Somebody is there" in messages(api, talk, after=warning["id"])[0]["text"]


def test_only_those_who_could_answer_count_as_there(ask, api, make_api, make_avatar, make_member, other_tenant):
    def there():
        return "Somebody is there" in ask(HUMAN)["text"]

    inbox(make_api(tenant=other_tenant))
    assert inbox(make_api(avatar=make_avatar("Front desk"))) == []
    assert make_api("chat", "read").get("/api/v1/handoffs").status_code == 403
    assert make_member("operator").get("/inbox").status_code == 403
    assert not there()
    api.put("/api/v1/handoffs/presence", {"seconds": 600})
    assert there()
    api.put("/api/v1/handoffs/presence", {"seconds": 0})
    assert not there()
    make_member("expert").get("/inbox")
    assert there()


def test_a_long_silence_hands_back_but_an_unanswered_user_waits_again(api, talk):
    def fall_silent():
        Handoff.objects.update(active_at=F("active_at") - timedelta(minutes=16))

    talk(HUMAN)
    api.post(f"{route()}/join")
    fall_silent()
    assert talk(QUESTION)["status"] == "unknown"
    assert Handoff.objects.get().status == "waiting"

    api.post(f"{route()}/replies", {"text": LESSON})
    end_silences()
    assert Handoff.objects.get().status == "joined"
    fall_silent()
    end_silences()
    assert Handoff.objects.get().status == "done"


def test_the_pages_show_words_as_text_and_teach_a_reworded_reply(make_member, avatar, talk, ask):
    expert, colleague = make_member("expert"), make_member("expert")
    talk("<b>Why</b> do brakes squeak?")
    talk("转人工")
    page = f"/inbox/{Handoff.objects.get().pk}"

    assertContains(expert.get("/inbox"), "&lt;b&gt;Why")
    assertContains(expert.get("/inbox/count"), ">1<")
    expert.post(f"{page}/replies", {"text": "<i>Dust</i>"})
    assert "Somebody else" in colleague.post(f"{page}/join").headers["HX-Trigger"]
    assert "error" in expert.post(f"{page}/replies", {"text": "\0"}).headers["HX-Trigger"]
    assertContains(expert.get("/inbox?show=mine"), page)
    assertNotContains(colleague.get("/inbox?show=mine"), page)
    assertContains(expert.get(page), "&lt;i&gt;Dust")
    assertContains(expert.get(f"/conversations/{talk.conversation}"), "&lt;i&gt;Dust")
    assert Handoff.objects.get().person == ""  # Not the expert's e-mail address.

    reply = Handoff.objects.get().replies.get()
    expert.post(f"{page}/replies/{reply.pk}/skill", {"question": QUESTION, "response": LESSON})
    assert ask(QUESTION)["text"] == LESSON
    assertContains(expert.get(page), "Saved as a skill")


@pytest.mark.django_db(transaction=True)
def test_of_two_who_join_at_once_one_gets_it(tenant, make_member, talk):
    talk(HUMAN)
    together = Barrier(2)

    def join(actor):
        try:
            with tenant_scope(tenant.pk):
                handoff = Handoff.objects.get()
                together.wait(30)
                return handoff_join(actor=actor, handoff=handoff).user_id
        except NotYours:
            return None
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        holders = list(pool.map(join, [make_member("expert").actor for _ in range(2)]))

    assert [each for each in holders if each] == [Handoff.objects.get().user_id]


@pytest.mark.django_db(transaction=True)
def test_a_page_catches_up_and_follows_only_its_own_conversation(open_socket, owner, make_member, avatar):
    colleague = make_member()
    conversation = services.ask(actor=owner.actor, avatar=avatar, question=HUMAN).conversation
    handoff = handoff_join(actor=colleague.actor, handoff=Handoff.objects.get())

    async def follow(client):
        socket = open_socket(f"/ws/avatars/{avatar.pk}/chat", client)
        await socket.connect(30)
        await socket.send_json_to({"follow": str(conversation.pk)})
        return socket

    @async_to_sync
    async def listen():
        own, foreign = await follow(owner), await follow(colleague)
        missed, refused = await own.receive_json_from(30), await foreign.receive_json_from(30)
        await sync_to_async(handoff_reply)(actor=colleague.actor, handoff=handoff, text=LESSON)
        live = await own.receive_json_from(30)
        quiet = await own.receive_nothing() and await foreign.receive_nothing()
        await own.disconnect()
        await foreign.disconnect()
        return missed, refused, live, quiet

    missed, refused, live, quiet = listen()

    assert "talking to a person" in missed["html"]
    assert refused == {"type": "unfollowed"}
    assert LESSON in live["html"]
    assert quiet
