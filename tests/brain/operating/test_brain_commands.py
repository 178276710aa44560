import json
from contextlib import nullcontext
from datetime import timedelta
from importlib import import_module

import pytest
from click.testing import CliRunner
from django.utils import timezone

from brainhub.brain.flows import policy_update
from brainhub.brain.models import Holding, Insight
from brainhub.cli import main
from tests.brain.conftest import PATCH


@pytest.fixture
def run(tenant, monkeypatch):
    """Runs in the test's own database, where Django is ready already."""
    monkeypatch.setattr(import_module("brainhub.cli.brain"), "django_ready", nullcontext)
    return lambda *arguments: CliRunner().invoke(main, ["brain", *arguments])


def test_the_reports_read_the_same_brain(run, shared, say):
    say("Who painted the Sistine Chapel?")

    assert "1 in force (1 on trial)" in run("status").stdout
    assert json.loads(run("report", "--json").stdout)["layers"][1]["insights"] == 1
    assert "unmeasured" in run("report").stdout
    assert "1 of 1 questions got “I don't know”." in run("recommend").stdout


def test_among_several_tenants_one_must_be_named(run, avatar, tenant, other_tenant):
    assert f"{other_tenant.pk} (Rival)" in run("status").stderr
    assert "No tenant has the id or name “Nobody”" in run("status", "--tenant", "Nobody").stderr

    for name, avatars in [("rival", 0), (str(tenant.pk), 1)]:
        assert json.loads(run("status", "--tenant", name, "--json").stdout)["avatars"] == avatars


def test_forget_archives_what_has_faded_but_nothing_important(run, skill, teach, say):
    faded = teach(["How do I oil a chain?"], "One drop on each link.", name="Oiling")
    Insight.objects.filter(pk=faded.pk).update(important=False)
    Holding.objects.update(strength_at=timezone.now() - timedelta(days=30))

    assert run("forget").stdout == f"Archived in Bicycle mechanic: Oiling ({faded.pk})\n"
    assert say().text == PATCH


def test_forget_archives_a_named_insight_in_every_mind(run, shared, skill, shop, say):
    assert len(json.loads(run("forget", str(skill.pk), "--json").stdout)["archived"]) == 3
    assert say(avatar=shop).experience.status == "unknown"
    assert "has no insight" in run("forget", str(shop.pk)).stderr


def test_it_dreams_unless_the_flows_are_paused(run, skill, actor):
    assert run("dream").stdout == "There was nothing to change.\n"
    assert json.loads(run("status", "--json").stdout)["last_dream"]["counts"]["merged"] == 0

    policy_update(actor=actor, paused=True)

    assert "All flows are paused" in run("dream").stderr
