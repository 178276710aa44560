import os

import pytest

from brainhub.brain import repertoire
from brainhub.brain.learning.skills import skill_teach
from brainhub.brain.models import Example
from brainhub.brain.texts import vector_of
from brainhub.events.models import Job
from brainhub.events.runner import job_run_next
from brainhub.language import encoders
from brainhub.tenants.scope import tenant_scope
from knowledge.library.models import PassageVector
from knowledge.library.search import jobs, reencoding

FERRY, LILIES, CHAIN = "The ferry leaves pier 4 at 07:20.", "Lilies are poisonous to cats.", "Oil the chain weekly."


class Successor:
    """As good as the real encoder, but its vectors have another order and size."""

    name, dimensions = "successor", 383

    def __init__(self):
        self.real, self.meanwhile = encoders.default_encoder(), lambda: None

    def encode(self, texts):
        if texts:
            self.meanwhile()
        return self.real.encode(texts)[:, :0:-1]


@pytest.fixture
def change_encoder(monkeypatch):
    def change():
        """As a restart would."""
        monkeypatch.setitem(encoders._loaded, os.getpid(), successor := Successor())
        vector_of.cache_clear()
        repertoire._kept.clear()
        return successor

    yield change
    vector_of.cache_clear()


def encoders_in_use():
    return sorted(PassageVector.objects.values_list("encoder", flat=True))


def test_answers_go_on_before_during_and_after(add_text, ask, change_encoder, run_jobs, monkeypatch):
    for note in (FERRY, LILIES, CHAIN):
        add_text(note)
    monkeypatch.setattr(reencoding, "PASSAGES_A_BATCH", 1)
    monkeypatch.setattr(jobs, "JOB_SECONDS", 0)
    change_encoder()

    assert ask("When does the ferry leave?")["text"] == FERRY
    jobs.sweep_vectors()
    job_run_next()
    assert encoders_in_use().count("successor") == 1
    assert ask("How often should I oil the chain?")["text"] == CHAIN
    run_jobs()

    assert encoders_in_use() == ["successor"] * 3
    assert ask("百合花对猫有毒吗？")["text"] == LILIES


def test_a_passage_that_waits_is_judged_as_it_will_be(shelf, avatar, change_encoder, run_jobs):
    shelf.add(f"# Harbour\n\n{FERRY} Bikes travel free.")
    change_encoder()
    [waiting] = shelf.search("When does the ferry leave?")

    jobs.sweep_vectors()
    run_jobs()

    assert encoders_in_use() == ["successor"]
    assert shelf.search("When does the ferry leave?")[0].score == pytest.approx(waiting.score)


def test_skills_answer_paraphrases_before_and_after(make_member, avatar, ask, change_encoder, run_jobs):
    examples = ["How do I fix a flat tyre?", "My tyre has a puncture, what now?", "How can I repair a punctured tyre?"]
    skill_teach(actor=make_member("owner").actor, mind=avatar.mind, examples=examples, response="Patch it.")
    change_encoder()
    assert ask("How can I fix my flat tyre?")["text"] == "Patch it."

    jobs.sweep_vectors()
    run_jobs()
    repertoire._kept.clear()

    assert set(Example.objects.values_list("encoder", flat=True)) == {"successor"}
    assert ask("How do I repair my flat tyre?")["text"] == "Patch it."


def test_only_a_tenant_with_old_vectors_gets_a_job_and_only_one(add_text, change_encoder, other_tenant):
    add_text(FERRY)
    queued = Job.objects.filter(kind=jobs.REENCODE_JOB)
    jobs.sweep_vectors()
    assert queued.count() == 0

    change_encoder()
    jobs.sweep_vectors()
    jobs.sweep_vectors()

    assert queued.count() == 1
    with tenant_scope(other_tenant.pk):
        assert queued.count() == 0


def test_a_passage_that_is_deleted_meanwhile_stays_gone(add_text, change_encoder):
    document = add_text(FERRY)
    successor = change_encoder()
    successor.meanwhile = document.passages.all().delete

    reencoding.vectors_reencode(encoder=successor)

    assert encoders_in_use() == []


def test_the_next_sweep_takes_up_what_an_outage_stopped(add_text, change_encoder, run_jobs):
    def down():
        raise encoders.EncoderUnavailable("Down.")

    add_text(FERRY)
    successor = change_encoder()
    successor.meanwhile = down
    jobs.sweep_vectors()
    run_jobs()
    assert Job.objects.get(kind=jobs.REENCODE_JOB).status == "failed"

    successor.meanwhile = lambda: None
    jobs.sweep_vectors()
    run_jobs()

    assert encoders_in_use() == ["successor"]
