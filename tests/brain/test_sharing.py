import pytest
from django.core.exceptions import ValidationError

from avatars.profiles.services import avatar_delete, avatar_update
from brainhub.brain import tasks
from brainhub.brain.flows import policy_update
from brainhub.brain.learning.boundaries import boundaries_set
from brainhub.brain.learning.skills import skill_edit
from brainhub.brain.minds import policy_get
from brainhub.brain.models import Example, Insight, Transfer
from brainhub.brain.records import Track
from brainhub.brain.sharing.transfers import insight_share, transfer_approve, transfer_decline
from brainhub.brain.sharing.trust import quarantine_lift
from brainhub.brain.sharing.waiting import lacks
from brainhub.tenants.models import JournalEntry
from tests.brain.conftest import PATCH, PUNCTURE


def failed(transfer):
    return [finding["code"] for finding in transfer.findings if not finding["passed"]]


def knows(answer):
    return answer.experience.status == "answered"


def test_a_lesson_spreads_within_its_domain_after_more_than_five_verifications(
    teach, verify, spread, say, shop, make_avatar
):
    racing, cook = make_avatar("Racing", "repair/bicycles/racing"), make_avatar("Cook", "food")
    skill = teach()
    verify(5)
    spread()
    assert not knows(say(avatar=shop))
    assert lacks(skill, Track(5, 0), policy_get()) == ["It needs 1 more verification."]

    verify(1)
    spread()

    assert [say(avatar=each).text == PATCH for each in (shop, racing, cook)] == [True, True, False]


def test_a_lesson_that_often_fails_is_not_uploaded(teach, verify, spread, shop):
    teach()
    verify(6)
    verify(4, helpful=False)

    spread()

    assert not Transfer.objects.exists()


def test_running_the_flows_again_changes_nothing(teach, expert, spread, shop, make_avatar):
    teach(response="Throw it away.", avatar=make_avatar("Contrary"), scope="avatar")
    insight_share(actor=expert, insight=teach())
    spread()
    entries = JournalEntry.objects.count()

    assert spread() == {"upload": {"merged": 0}, "transfer": {}}
    assert JournalEntry.objects.count() == entries


def test_a_new_avatar_is_offered_all_that_fits_its_domain(teach, expert, make_avatar, run_jobs, say):
    insight_share(actor=expert, insight=teach())
    run_jobs()

    newcomer = make_avatar("Apprentice")
    run_jobs()

    assert say(avatar=newcomer).text == PATCH


def test_the_scheduler_spreads_what_has_proved_itself(teach, verify, shop, say, run_jobs):
    teach()
    verify(6)

    tasks.run_flows()
    run_jobs()

    assert say(avatar=shop).text == PATCH


def test_personal_details_never_leave_the_avatar(say, rate, expert, spread, shop):
    rate(say("My tyre is flat, call me on +44 7700 900123 or rider@example.com"), correction=PATCH)
    skill = skill_edit(actor=expert, insight=Insight.objects.get(), scope="domain").insight

    insight_share(actor=expert, insight=skill)
    spread()

    copies = Example.objects.exclude(copied_from=None).values_list("text", "holding__version__name")
    assert len(copies) == 2
    assert "900123" not in str(list(copies))
    assert "rider@" not in str(list(copies))


def test_a_copys_name_is_scrubbed_too(teach, send, shop, say):
    send(teach(name="Puncture of rider@example.com"), shop)

    assert "rider@" not in str([say(avatar=shop).used, say(avatar=shop).trace])


def test_a_request_that_is_taught_another_reply_leaves_the_old_skills_copies_too(teach, send, shop, say, run_jobs):
    send(teach(), shop)

    teach(PUNCTURE[:1], "Fit a new tube.")
    run_jobs()

    assert [say(example, shop).text == PATCH for example in PUNCTURE[:2]] == [False, True]


def test_each_of_the_three_tests_is_reported(teach, send, shop):
    transfer = send(teach(), shop)

    assert transfer.status == "on_trial"  # Nothing to replay.
    assert list(dict.fromkeys(reason.split(":")[0] for reason in transfer.reasons)) == [
        "Layer rule",
        "Conflict",
        "Replay",
    ]
    assert send(transfer.insight, shop) == transfer


@pytest.mark.parametrize(
    ("scope", "domain"), [("avatar", "repair/bicycles"), ("domain", "repair"), ("domain", "repair/bicycles2")]
)
def test_nothing_travels_outside_its_scope(teach, send, make_avatar, scope, domain):
    assert failed(send(teach(scope=scope), make_avatar("Other", domain))) == ["scope"]


def test_a_lesson_for_everyone_goes_by_itself_only_where_it_is_relevant(teach, verify, spread, say, make_avatar):
    courier = make_avatar("Courier", "delivery", mission="Help couriers when a bicycle tyre is flat.")
    lawyer = make_avatar("Lawyer", "law", mission="Explain wills and inheritance.")
    teach(scope="tenant")
    verify(6)

    spread()

    assert knows(say(avatar=courier))
    assert failed(lawyer.mind.transfers.get()) == ["relevance"]


def test_a_skill_needs_proficiency_and_the_skills_that_it_depends_on(teach, send, shop, verify):
    wheel = teach(["How do I take a wheel off?"], "Open the quick release.")
    skill = teach(needs=[wheel.pk])
    assert failed(send(skill, shop)) == ["needs"]
    send(wheel, shop)
    verify(2, helpful=False)

    assert failed(send(skill, shop)) == ["proficiency"]


@pytest.mark.parametrize("code", ["boundary", "skill", "document"])
def test_a_lesson_that_conflicts_with_the_receiver_is_refused(code, teach, send, shop, expert, add_text, say):
    if code == "boundary":
        boundaries_set(actor=expert, mind=shop.mind, boundaries=[{"topic": "repairs", "examples": PUNCTURE[:2]}])
    elif code == "skill":
        teach(["How do I repair a flat tyre?"], "Bring it to us.", shop)
    else:
        add_text("To fix a flat tyre, spray foam into the valve.", avatar=shop)

    transfer = send(teach(), shop)

    assert (transfer.status, failed(transfer)) == ("refused", [code])
    assert say(avatar=shop).text != PATCH


def test_a_lesson_that_would_spoil_a_confirmed_answer_is_refused_and_a_harmless_one_applied(
    teach, send, shop, say, rate, expert
):
    policy_update(actor=expert, conflict=1)  # So that only the replay stands in the way.
    teach(["How do I repair a flat tyre?"], "Bring it to us.", shop)
    rate(say("How do I fix a flat tyre?", shop), helpful=True, user="u-1")

    spoiler = send(teach(["How do I fix a flat tyre?"]), shop)
    harmless = send(teach(["How do I oil a chain?"], "One drop on each link."), shop)

    assert (failed(spoiler), harmless.status) == (["replay"], "applied")


def test_a_document_that_comes_later_takes_the_place_of_a_lesson_that_was_sent(
    teach, send, shop, add_text, spread, say
):
    transfer = send(teach(), shop)

    add_text("To fix a flat tyre, spray foam into the valve.", avatar=shop)
    spread()

    transfer.refresh_from_db()
    assert (transfer.status, "foam" in say(avatar=shop).text) == ("rolled_back", True)


def test_five_product_avatars_never_give_each_others_answers(make_avatar, teach, expert, spread, say):
    products = {make_avatar(f"Product {n}"): f"The warranty lasts {n} years." for n in range(1, 6)}
    for product, reply in products.items():
        skill = teach(["How long is the warranty?", "What is the warranty period?"], reply, product, scope="domain")
        insight_share(actor=expert, insight=skill)
        spread()

    assert {each: say("How long does the warranty last?", each).text for each in products} == products


def test_two_avatars_that_agree_overturn_one_that_shared_first(teach, expert, spread, say, shop, make_avatar):
    first, second, third = (make_avatar(name) for name in ("First", "Second", "Third"))
    heard = []
    for sender, reply in [(first, "Ride on it anyway."), (second, PATCH), (third, PATCH)]:
        insight_share(actor=expert, insight=teach(response=reply, avatar=sender))
        spread()
        heard.append(say(avatar=shop).text)

    assert heard == ["Ride on it anyway.", "Ride on it anyway.", PATCH]


def test_an_avatar_that_quarrels_with_everyone_loses_although_it_shared_first(
    teach, expert, spread, say, shop, make_avatar
):
    contrary, right = (
        make_avatar("Contrary"),
        {
            PUNCTURE[0]: PATCH,
            "How do I oil a chain?": "One drop on each link.",
            "How high should my saddle be?": "At your hip.",
        },
    )
    for request in right:
        insight_share(actor=expert, insight=teach([request], f"Never mind: {request}", contrary, scope="domain"))
    for (request, reply), other in zip(
        right.items(), ["Where can I park?", "Do you sell bells?", "Are you open on Sundays?"], strict=True
    ):
        honest = make_avatar("Honest")
        for skill in (teach([request], reply, honest), teach([other], f"{other} Ask at the desk.", honest)):
            insight_share(actor=expert, insight=skill)

    spread()

    assert {request: say(request, shop).text for request in right} == right


def test_near_duplicates_merge_and_pool_their_examples(teach, expert, spread, shop, make_avatar):
    first, second = teach(), teach([PUNCTURE[0], "Air keeps leaking from my wheel"], PATCH.lower(), shop)
    newcomer = make_avatar("Apprentice")
    for skill in (first, second):
        insight_share(actor=expert, insight=skill)

    spread()

    holding = newcomer.mind.holdings.get()
    assert (holding.insight, holding.examples.count()) == (first, 4)


def test_an_edit_reaches_the_copies_through_the_gate_and_the_old_reply_is_never_given(
    teach, expert, run_jobs, say, shop
):
    skill = teach()
    insight_share(actor=expert, insight=skill)
    run_jobs()
    assert say(avatar=shop).text == PATCH

    skill_edit(actor=expert, insight=skill, response="Fit a new tube.")
    assert not knows(say(avatar=shop))
    run_jobs()

    assert say(avatar=shop).text == "Fit a new tube."


@pytest.mark.parametrize("change", ["scope", "price", "receiver moves", "sender moves", "sender is deleted"])
def test_a_copy_goes_at_once_when_its_lesson_no_longer_reaches_there(
    change, teach, expert, run_jobs, say, shop, avatar
):
    skill = teach()
    insight_share(actor=expert, insight=skill)
    run_jobs()

    {
        "scope": lambda: skill_edit(actor=expert, insight=skill, scope="avatar"),
        "price": lambda: skill_edit(actor=expert, insight=skill, response="We patch it for $9."),
        "receiver moves": lambda: avatar_update(actor=expert, avatar=shop, domain="food"),
        "sender moves": lambda: avatar_update(actor=expert, avatar=avatar, domain="food"),
        "sender is deleted": lambda: avatar_delete(actor=expert, avatar=avatar),
    }[change]()

    assert not knows(say(avatar=shop))
    run_jobs()
    assert not knows(say(avatar=shop))


def test_in_approval_mode_a_transfer_waits_and_a_declined_one_is_not_offered_again(
    teach, expert, spread, say, shop, make_avatar
):
    other = make_avatar("Apprentice")
    policy_update(actor=expert, needs_approval=True)
    insight_share(actor=expert, insight=teach())
    spread()
    assert not knows(say(avatar=shop))

    transfer_approve(actor=expert, transfer=shop.mind.transfers.get(status="pending"))
    transfer_decline(actor=expert, transfer=other.mind.transfers.get())
    policy_update(actor=expert, needs_approval=False)
    spread()

    assert [knows(say(avatar=each)) for each in (shop, other)] == [True, False]


def test_one_switch_pauses_all_flows(teach, send, expert, spread, say, shop, run_jobs):
    policy_update(actor=expert, paused=True)

    assert (send(teach(), shop).status, spread()) == ("pending", {"paused": True})
    assert not knows(say(avatar=shop))
    policy_update(actor=expert, paused=False)
    run_jobs()
    assert knows(say(avatar=shop))


def test_an_avatar_whose_uploads_are_often_rejected_shares_nothing_until_it_is_pardoned(
    teach, expert, shop, say, avatar, send
):
    policy_update(actor=expert, quarantine_uploads=2)
    insight_share(actor=expert, insight=teach(response="Bring it to us.", avatar=shop))
    oil = teach(["How do I oil a chain?"], "One drop on each link.")
    for skill in (oil, teach()):
        insight_share(actor=expert, insight=skill)

    assert failed(send(oil, shop)) == ["quarantined"]
    assert say().text == PATCH
    with pytest.raises(ValidationError, match="quarantine"):
        insight_share(actor=expert, insight=oil)
    quarantine_lift(actor=expert, mind=avatar.mind)
    assert failed(send(oil, shop)) == []
