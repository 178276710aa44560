import pytest
from django.core.exceptions import ValidationError
from pytest_django.asserts import assertContains

from avatars.expertise.bone.services import rule_share
from avatars.expertise.selectors import expertise_of, skeleton_get
from brainhub.brain.growth import rule_edit, rule_write
from brainhub.brain.sharing.rollback import insight_recall
from brainhub.rules import show

RULES = """\
IF runout > 2 THEN wobble  # A trade secret.
IF wobble THEN conclusion = rim
IF soft THEN conclusion = tyre
IF conclusion = rim THEN treatment = truing"""
SHARED = "IF runout > 2 THEN wobble\nIF wobble THEN conclusion = rim\nIF conclusion = rim THEN treatment = truing"


def rules_of(avatar):
    return show(skeleton_get(expertise_of(avatar)).rules)


@pytest.fixture
def shared(actor, avatar, write):
    write(RULES)
    return rule_share(actor=actor, avatar=avatar, line=4).insight


def test_a_rule_and_its_grounds_reach_the_domain_until_recalled(actor, avatar, make_avatar, shared, run_jobs, owner):
    peer, stranger = make_avatar("Wheel builder"), make_avatar("Tea master", "tea")
    assert rules_of(peer) == ""

    run_jobs()

    assert (rules_of(peer), rules_of(stranger), len(rules_of(avatar).splitlines())) == (SHARED, "", 4)
    assertContains(owner.get(f"/avatars/{peer.pk}/rules"), "Rules from the brain")
    insight_recall(actor=actor, insight=shared)
    assert rules_of(peer) == ""


def test_it_stays_a_rule_about_findings_when_edited_in_the_brain(actor, make_avatar, shared, run_jobs):
    peer = make_avatar("Wheel builder")

    rule_edit(actor=actor, insight=shared, text="IF cracked THEN NOT treatment = truing")
    run_jobs()

    assert rules_of(peer) == "IF cracked THEN NOT treatment = truing"


@pytest.mark.parametrize(
    ("text", "words"),
    [("IF wobble THEN style = brief", "No rule concludes “wobble”"), ("IF urgent THEN NOT style = brief", "forbid")],
)
def test_the_brains_ordinary_rules_neither_build_on_it_nor_forbid(actor, shared, text, words):
    with pytest.raises(ValidationError, match=words):
        rule_write(actor=actor, text=text)


def test_sharing_shows_its_text_first_and_is_harmless_to_repeat(api, make_api, url, avatar, shared):
    def share(api=api, **body):
        return api.post(f"{url}/share", body)

    assert api.get(f"{url}/share", {"line": 4}).json()["text"] == SHARED
    assert share(line=4).json() == {"id": str(shared.pk), "text": SHARED, "domain": "repair/bicycles"}
    assert [share(line=9).status_code, share(line=4, revision="old").status_code] == [400, 409]
    assert share(make_api(avatar=avatar), line=4).status_code == 403
