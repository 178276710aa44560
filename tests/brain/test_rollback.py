import pytest
from django.db import transaction
from django.utils import timezone
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test
from pytest_django.asserts import assertContains

from avatars.chat.models import Retraction
from brainhub.brain.minds import brain_get
from brainhub.brain.models import Holding
from brainhub.brain.sharing.rollback import (
    insight_recall,
    recall_preview,
    rollback_preview,
    transfer_rollback,
    transfers_undo_since,
)
from brainhub.brain.sharing.transfers import insight_share
from brainhub.brain.sharing.trust import trust_of
from tests.brain.conftest import PATCH, PUNCTURE

OIL = (["How do I oil a chain?"], "One drop on each link.")


def test_a_rollback_does_what_its_preview_says_and_is_harmless_to_repeat(teach, send, shop, say, expert, avatar):
    transfer = send(teach(), shop)
    told = [say(avatar=shop).pk, say(avatar=shop).pk]
    preview = rollback_preview(transfer=transfer)

    for _ in range(2):
        transfer_rollback(actor=expert, transfer=transfer, reason="Wrong for shops.")

    assert say(avatar=shop).experience.status == "unknown"
    assert say().text == PATCH
    assert trust_of(avatar.mind).value == preview.trust_after == pytest.approx(0.9 * preview.trust_before)
    assert [each.pk for each in rollback_preview(transfer=transfer).answers] == told[::-1]


def test_a_lesson_that_was_rolled_back_returns_only_when_a_person_sends_it(teach, shop, say, expert, spread, send):
    skill = teach()
    insight_share(actor=expert, insight=skill)
    spread()
    first = transfer_rollback(actor=expert, transfer=shop.mind.transfers.get())

    spread()
    assert say(avatar=shop).experience.status == "unknown"
    send(skill, shop)
    transfer_rollback(actor=expert, transfer=first)
    assert say(avatar=shop).text == PATCH


def test_a_rollback_takes_along_the_copies_that_need_the_lesson(teach, send, shop, say, expert):
    oil = teach(*OIL)
    transfer, dependent = send(oil, shop), send(teach(needs=[oil.pk]), shop)
    assert rollback_preview(transfer=transfer).derived == [dependent.holding]

    transfer_rollback(actor=expert, transfer=transfer)

    assert say(avatar=shop).experience.status == "unknown"


def test_a_copy_that_keeps_failing_is_rolled_back_and_one_that_works_ends_its_trial(teach, send, shop, verify):
    bad, good = send(teach(), shop), send(teach(*OIL), shop)

    verify(3, helpful=False, avatar=shop)
    verify(10, question=OIL[0][0], avatar=shop)

    for transfer in (bad, good):
        transfer.refresh_from_db()
    assert [(each.status, each.ending) for each in (bad, good)] == [("rolled_back", "failing"), ("applied", "")]


def test_one_end_user_cannot_roll_a_lesson_back(teach, send, shop, say, rate):
    send(teach(), shop)

    for example in PUNCTURE:
        rate(say(example, shop), user="u-1")

    assert say(avatar=shop).text == PATCH


def test_an_expert_who_corrects_a_copy_sends_it_back(teach, send, shop, say, rate):
    send(teach(), shop)

    rate(say(avatar=shop), correction="Bring the tube to us.")

    assert PATCH not in {say(example, shop).text for example in PUNCTURE}
    assert [say(avatar=shop).text, say().text] == ["Bring the tube to us.", PATCH]


def test_all_that_an_avatar_sent_since_a_time_is_undone_at_once(teach, shop, say, expert, spread, avatar):
    insight_share(actor=expert, insight=teach(*OIL))
    spread()
    since, skill = timezone.now(), teach()
    insight_share(actor=expert, insight=skill)
    spread()

    transfers_undo_since(actor=expert, sender=avatar.mind, since=since)
    spread()

    assert [say(each, shop).experience.status for each in (OIL[0][0], PUNCTURE[0])] == ["answered", "unknown"]
    assert trust_of(avatar.mind).rollbacks == brain_get().holdings.filter(closed_at=None).count() == 1
    insight_share(actor=expert, insight=skill)
    spread()
    assert say(avatar=shop).text == PATCH


def test_a_recall_reaches_every_mind_and_drafts_a_correction_to_each_user(teach, shop, say, expert, spread, api, owner):
    skill = teach()
    insight_share(actor=expert, insight=skill)
    spread()
    answers = [say(user="u-1"), say(avatar=shop, user="u-2"), say(avatar=shop, user="u-2")]
    assert len(recall_preview(insight=skill).holdings) == 3

    assert insight_recall(actor=expert, insight=skill, correction="Fit a new tube.") == 3

    assert not Holding.objects.filter(closed_at=None).exists()
    assertContains(owner.get("/retractions"), "Fit a new tube.", count=2)
    messages = f"/api/v1/conversations/{answers[0].conversation_id}/messages?after={answers[0].pk}"
    assert api.get(messages).json()["results"] == []
    draft = Retraction.objects.get(answer=answers[0])
    assert api.post(f"/api/v1/retractions/{draft.pk}/send").status_code == 201
    [sent] = api.get(messages).json()["results"]
    assert (sent["role"], sent["text"]) == ("retraction", draft.text)
    owner.post("/retractions/send")
    assertContains(owner.get(f"/conversations/{answers[2].conversation_id}"), "Fit a new tube.")


TOPICS = [
    PUNCTURE,
    ["How do I patch an inner tube?", "Can a tube be patched?", "How do I mend a hole in a tube?"],
    ["How do I oil a chain?", "Which oil is best for my chain?", "How often should a chain be oiled?"],
    ["How do I clean a chain?", "What cleans a greasy chain?", "My chain is dirty"],
]


def test_after_a_rollback_the_receiver_answers_like_a_twin_that_was_never_sent_anything(
    teach, send, say, rate, expert, make_avatar
):
    receiver, twin, sender = (make_avatar(name) for name in ("Receiver", "Twin", "Sender"))
    lessons = [
        teach(examples, f"Sender's way {'ABCD'[n]}{n}.", sender, scope="domain") for n, examples in enumerate(TOPICS)
    ]
    questions = [examples[2] for examples in TOPICS]
    topics, compared = st.integers(0, len(TOPICS) - 1), []

    class Sharing(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.savepoint, self.sent, self.dirty = transaction.savepoint(), [], False

        @rule(topic=topics)
        def transfer(self, topic):
            self.sent.append(send(lessons[topic], receiver))
            self.dirty = True

        @rule(topic=topics, count=st.integers(1, 2), way=st.sampled_from(["Own way one.", "Own way two."]))
        def learn(self, topic, count, way):
            for avatar in (receiver, twin):
                teach(TOPICS[topic][:count], way, avatar)

        @rule(topic=topics, helpful=st.booleans())
        def be_asked_and_judged(self, topic, helpful):
            answer = say(questions[topic], receiver)
            if "Sender" in answer.text:
                rate(answer, helpful)

        @precondition(lambda self: self.sent)
        @rule(data=st.data())
        def roll_back(self, data):
            transfer_rollback(actor=expert, transfer=self.sent.pop(data.draw(st.integers(0, len(self.sent) - 1))))

        @invariant()
        def equal_once_nothing_sent_is_left(self):
            if self.dirty and not self.sent:
                self.dirty = False
                compared.append(True)
                for question in questions:
                    ours, theirs = say(question, receiver), say(question, twin)
                    assert (ours.text, ours.experience.confidence) == (theirs.text, theirs.experience.confidence)

        def teardown(self):
            try:
                while self.sent:
                    transfer_rollback(actor=expert, transfer=self.sent.pop())
                self.equal_once_nothing_sent_is_left()
            finally:
                transaction.savepoint_rollback(self.savepoint)

    quick = settings(max_examples=10, stateful_step_count=10, derandomize=True, deadline=None, database=None)
    run_state_machine_as_test(Sharing, settings=settings(quick, suppress_health_check=list(HealthCheck)))

    assert compared
