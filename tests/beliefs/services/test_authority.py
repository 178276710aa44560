import pytest

from knowledge.beliefs.services.sources import authority_set
from knowledge.library.services import sources_named


def test_feedback_reaches_every_parent_and_no_stranger(desk):
    desk.at("medicine/tcm/herbs").prove("journal")

    desk.at("law").say(("journal", "fine", "10"))

    assert desk.at("medicine/tcm").standing("journal").value > 0.8
    assert desk.at("medicine").standing("journal").value > 0.8
    assert desk.at("law").standing("journal").value < 0.7


def test_a_new_subdomain_starts_from_its_parent_and_then_goes_its_own_way(desk):
    parent, child = desk.at("medicine"), desk.at("medicine/teeth")
    parent.prove("journal", right=40)

    child.say(("journal", "brushing", "twice"))
    assert child.verdict("brushing") == ("held", "twice")

    child.prove("journal", right=0, wrong=20)
    assert child.standing("journal").value < 0.5 < parent.standing("journal").value


def test_a_verification_settles_the_other_domains_of_its_sources_again(desk):
    teeth = desk.at("medicine/teeth")
    teeth.say(("journal", "brushing", "twice"), ("blog", "brushing", "never"))

    desk.at("medicine").prove("journal", right=20)

    assert teeth.verdict("brushing") == ("held", "twice")


def test_a_starting_value_holds_beneath_its_domain_until_it_is_taken_away(desk, actor):
    desk.at("shop/returns").say(("manual", "period", "30"), ("blog", "period", "14"))
    manual = sources_named(["manual"])["manual"]

    authority_set(actor=actor, source=manual, domain=desk.domain, start=0.95)
    assert desk.standing("manual").value == pytest.approx(0.95, abs=0.02)
    assert desk.at("shop/returns").verdict("period") == ("held", "30")

    authority_set(actor=actor, source=manual, domain=desk.domain, start=None)
    assert desk.at("shop/returns").belief("period").status == "contested"


def test_a_source_that_was_wrong_too_often_is_no_longer_consulted(desk):
    desk.prove("blog", right=1, wrong=15)

    desk.say(("blog", "returns", "14"), ("newcomer", "returns", "30"))

    assert not desk.standing("blog").consulted
    assert desk.belief("returns").value == "30"
    assert desk.standing("blog").changes.count() > 1
