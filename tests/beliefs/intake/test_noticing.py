import threading
from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.db import connection
from django.utils import timezone

from avatars.profiles.services import avatar_delete, avatar_update
from brainhub.brain.learning.skills import skill_teach
from brainhub.brain.models import Holding
from brainhub.tenants.scope import tenant_scope
from knowledge.beliefs.intake import documents
from knowledge.beliefs.intake.skills import skill_review_decide, skill_review_undo
from knowledge.beliefs.models import Belief, Claim, Review
from knowledge.beliefs.services.claims import Assertion, claims_add
from knowledge.library import services
from knowledge.library.models import Document, Source
from knowledge.library.services import document_add_text, document_delete, document_read, sources_named

THIRTY, FOURTEEN = "Returns are accepted within 30 days.", "You can return items within 14 days."
TABLE = "| Part | Torque (Nm) | Turns |\n|---|---|---|\n| hinge | {} | 4 |\n| stem | 6 | 2 |"


@pytest.fixture
def add(actor, avatar, run_jobs):
    def add(text, title="Notes", source="", avatar=avatar):
        document = document_add_text(actor=actor, collection=avatar.collection, title=title, text=text, source=source)
        run_jobs()
        return Document.objects.get(pk=document.pk)

    return add


def standing():
    return sorted(Claim.objects.filter(status__in=Claim.STANDING).values_list("value", flat=True))


@pytest.mark.parametrize(
    ("first", "second", "values"),
    [
        (THIRTY, FOURTEEN, ["14 days", "30 days"]),
        ("退货期限为30天。", "十四天内可以退货。", ["30天", "十四天"]),
        ("Shipping costs $5.", "The delivery fee is $7.", ["$5", "$7"]),
        ("The pool is open on Sundays.", "The pool is closed on Sundays.", ["no", "yes"]),
    ],
)
def test_both_sides_of_a_conflict_become_claims_with_their_evidence(add, avatar, first, second, values):
    add(f"We mend bicycles.\n\n{first}", "Policy A")
    add(second, "Policy B")

    assert standing() == values
    assert Review.objects.get().belief.collection == avatar.collection
    for claim in Claim.objects.all():
        assert claim.document.text[claim.start : claim.end] == claim.evidence
        assert claim.source.name == claim.document.title


def test_documents_that_agree_make_no_claims_until_one_differs_and_all_then_meet_in_one_belief(add):
    add(THIRTY)
    add("You may return goods within thirty days.")
    assert standing() == []

    add(FOURTEEN)
    add("The return period is 7 days.")

    assert standing() == ["14 days", "30 days", "7 days", "thirty days"]
    assert Belief.objects.get().question == "You can return items within …"


def test_conflicts_about_two_products_are_two_beliefs(add):
    add("# Model A\n\nThe battery lasts 10 hours.\n\n# Model B\n\nThe battery lasts 8 hours.")
    add("The battery lasts 5 hours.", "Model C")
    assert standing() == []

    add("# Model A\n\nThe battery lasts 9 hours.\n\n# Model B\n\nThe battery lasts 7 hours.")

    assert sorted(belief.claims.count() for belief in Belief.objects.all()) == [2, 2]


def test_only_documents_that_are_read_together_are_compared(add, actor, avatar, make_avatar):
    other = make_avatar("Shop assistant")
    add(THIRTY)
    add(FOURTEEN, avatar=other)
    assert standing() == []

    avatar_update(actor=actor, avatar=other, collections=[avatar.collection_id])
    add("The return period is 30 days.")

    assert standing() == ["14 days", "30 days", "30 days"]
    assert Belief.objects.get().collection == other.collection


def test_a_sources_newer_document_replaces_its_older_until_it_is_deleted(add, actor):
    add(THIRTY, source="Head Office")
    newer = add(FOURTEEN, source="head office")
    assert standing() == ["14 days"]

    document_delete(actor=actor, document=newer)

    assert standing() == ["30 days"]
    assert Source.objects.get().removed_at is None


def test_a_publisher_is_not_taken_for_a_document_of_the_same_name(add):
    add(THIRTY, "Acme")
    add(FOURTEEN)

    assert add("We mend bicycles.", source="Acme").source.kind == Source.Kind.PUBLISHER


def test_deleting_a_document_withdraws_its_claims_and_its_own_source(add, actor):
    add(THIRTY, "Policy")

    document_delete(actor=actor, document=add(FOURTEEN, "FAQ"))

    assert standing() == ["30 days"]
    assert not Review.objects.exists()
    assert Source.objects.get(removed_at=None).name == "Policy"


def test_each_cell_of_a_table_is_a_claim_and_tables_meet_cell_by_cell(add):
    add(TABLE.format(4), "Service sheet")
    assert Belief.objects.get(question="Torque of hinge").value == "4 Nm"

    add(TABLE.format(5), "Workshop notes")

    assert (Belief.objects.count(), Claim.objects.count()) == (4, 8)
    assert Review.objects.get().belief.question == "Torque of hinge"


def test_a_statement_joins_a_belief_of_the_domain_and_leaves_with_its_avatar(add, actor, avatar):
    feed = sources_named(["Feed"])["Feed"]
    claims_add(
        actor=actor, domain=avatar.collection.domain, assertions=[Assertion(feed.pk, "return period", "30 days")]
    )
    add(f"{FOURTEEN}\n\n{TABLE.format(4)}")
    assert Belief.objects.get(question="return period").claims.count() == 2

    avatar_delete(actor=actor, avatar=avatar)

    connection.check_constraints()
    assert standing() == ["30 days"]
    assert Source.objects.get(removed_at=None) == feed


def test_a_failure_in_noticing_does_not_fail_the_document(add, monkeypatch, caplog):
    monkeypatch.setattr(documents, "claims_draft", lambda **_: connection.cursor().execute("SELECT 1 / 0"))

    assert add(THIRTY).status == Document.Status.READY
    assert "could not be compared" in caplog.text


@pytest.mark.django_db(transaction=True)
def test_two_documents_that_are_read_at_once_still_meet(tenant, actor, avatar, monkeypatch):
    together, lock = threading.Barrier(2, timeout=60), services._lock
    monkeypatch.setattr(services, "_lock", lambda *args: (lock(*args), together.wait())[0])

    def read(document):
        with tenant_scope(tenant.pk):
            document_read(document_id=document.pk, progress=lambda share: None)
        connection.close()

    added = [
        document_add_text(actor=actor, collection=avatar.collection, title="Notes", text=text)
        for text in (THIRTY, FOURTEEN)
    ]
    workers = [threading.Thread(target=read, args=[document]) for document in added]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()

    assert standing() == ["14 days", "30 days"]


@pytest.fixture
def skill_review(add, actor, avatar):
    skill_teach(actor=actor, mind=avatar.mind, response=THIRTY, examples=["How long do I have to send it back?"])
    add("The return period is 30 days.", "Old leaflet", source="Head office")
    add(FOURTEEN, "Shop policy", source="Head office")
    return Review.objects.get(kind=Review.Kind.SKILL)


def test_a_skill_that_a_document_overrules_is_archived_and_comes_back_on_undo(skill_review, actor):
    holding = Holding.objects.filter(insight=skill_review.skill, mind=skill_review.about["mind"])
    assert (skill_review.about["skill"], skill_review.about["document"]) == (THIRTY, FOURTEEN)

    skill_review_decide(actor=actor, review=skill_review, decision="document")
    assert holding.get().status == Holding.Status.ARCHIVED

    skill_review_undo(actor=actor, review=skill_review)
    assert holding.get().status == Holding.Status.ACTIVE
    assert Review.objects.get(pk=skill_review.pk).decision == ""


def test_a_skill_that_is_kept_is_settled_once_and_for_good_after_a_while(skill_review, actor):
    skill_review_decide(actor=actor, review=skill_review, decision="skill")
    Review.objects.update(decided_at=timezone.now() - timedelta(minutes=16))

    with pytest.raises(ValidationError, match="settled already"):
        skill_review_decide(actor=actor, review=skill_review, decision="document")
    with pytest.raises(ValidationError, match="too late"):
        skill_review_undo(actor=actor, review=skill_review)
    assert not Holding.objects.filter(status=Holding.Status.ARCHIVED).exists()
