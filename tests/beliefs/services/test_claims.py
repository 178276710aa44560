from datetime import UTC, datetime

from knowledge.beliefs.models import Claim, Ledger, Review
from knowledge.beliefs.services import settling
from knowledge.beliefs.services.claims import claims_withdraw
from knowledge.beliefs.services.sources import source_remove
from knowledge.library.models import Source


def year(number):
    return datetime(number, 1, 1, tzinfo=UTC)


def test_support_accumulates_until_a_claim_is_held_however_it_is_spelt(desk):
    desk.say(("a", "Deposit", "1,200"))
    assert desk.verdict("Deposit") == ("doubted", "1,200")

    desk.say(("b", "deposit?", "1200"), ("c", "DEPOSIT", "1200.0"))

    assert desk.verdict("Deposit") == ("held", "1,200")
    assert list(desk.belief("Deposit").turns.order_by("pk").values_list("status", flat=True)) == ["doubted", "held"]


def test_a_contested_belief_is_in_review_until_the_sides_are_no_longer_even(desk):
    desk.say(("a", "returns", "30 days"), ("b", "returns", "14 days"))
    assert Review.objects.get().kind == "contested"

    desk.say(*((source, "returns", "30 days") for source in "cde"))

    assert desk.verdict("returns") == ("held", "30 days")
    assert not Review.objects.exists()


def test_saying_the_same_again_adds_nothing(desk):
    desk.say(("a", "returns", "30 days"))

    assert desk.say(("A", "returns", "30 Days"))["repeated"] == 1
    assert Claim.objects.count() == Source.objects.count() == 1


def test_a_sources_newest_statement_stands_in_whatever_order_they_arrive(desk):
    for when, value in ((2020, "30"), (2024, "30"), (2022, "14")):
        desk.say(("a", "returns", value), as_of=year(when))
    assert desk.belief("returns").value == "30"

    desk.say(("a", "returns", "60"))

    assert desk.belief("returns").value == "60"
    assert Claim.objects.filter(status="active").count() == 1


def test_withdrawing_a_newer_statement_brings_the_older_back(desk):
    desk.say(("a", "returns", "30"), as_of=year(2020))
    desk.say(("a", "returns", "14"), as_of=year(2021))

    claims_withdraw(claims=Claim.objects.filter(value="14"))

    assert desk.belief("returns").value == "30"


def test_sources_that_give_lists_make_a_question_with_several_true_values(desk):
    desk.say(*((source, "colours", colour) for source in "abc" for colour in ("red", "blue")))

    assert desk.belief("colours").held_keys == {"red", "blue"}
    assert not Review.objects.exists()


def test_removing_sources_settles_again(desk, actor):
    desk.say(("a", "returns", "30"), ("b", "returns", "30"), ("c", "returns", "14"))

    for name in "ab":
        source_remove(actor=actor, source=Source.objects.get(name=name))
    assert desk.verdict("returns") == ("doubted", "14")

    source_remove(actor=actor, source=Source.objects.get(name="c"))
    assert desk.belief("returns").status == "withdrawn"


def test_an_implausible_claim_goes_to_review_although_nothing_opposes_it(desk):
    desk.say(*((source, f"height of player {n}", f"{170 + n} cm") for source in "ab" for n in range(20)))

    desk.say(("c", "height of the coach", "1800 m"))

    assert desk.belief("height of the coach").status == "doubted"
    assert Review.objects.get().kind == "implausible"


def test_a_claim_in_a_large_domain_touches_only_its_own_belief(desk, monkeypatch, run_jobs):
    monkeypatch.setattr(settling, "SMALL", 10)
    desk.say(*((source, f"item {n}", f"bin {n}") for source in "abc" for n in range(40)))
    run_jobs()

    desk.say(("a", "new item", "bin 1"), ("b", "new item", "bin 1"))
    run_jobs()

    assert desk.verdict("new item") == ("held", "bin 1")
    assert (Ledger.objects.get().learned_from, Ledger.objects.get().changed) == (120, 2)
