"""What to fix, most pressing first, each with the page where it is done."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from brainhub.brain.models import Layer
from brainhub.brain.reports.catalogue import recently
from brainhub.brain.reports.health import GOOD, Health, Measure, grade
from brainhub.brain.reports.measures import Checkup
from brainhub.brain.reports.status import Status
from brainhub.brain.reports.words import LAYERS

TONES = ("bad", "warning", "accent")


@dataclass(frozen=True, slots=True)
class Advice:
    code: str
    tone: str
    text: str
    action: str
    url: str


def advise(status: Status, checkup: Checkup) -> list[Advice]:
    advice = [*_on_sharing(status), *(each for health in checkup.layers for each in _on_layer(health, checkup))]
    return sorted(advice, key=lambda each: TONES.index(each.tone))


def measure_url(layer: str, measure: str) -> str:
    """The page with the records that a measure counts."""
    since = recently().date().isoformat()
    if measure == "coverage" and layer == Layer.SKILL:
        return reverse("brain:answers", query={"came_from": "unknown"})
    route, query = {
        "coverage": ("brain:insights", {"holder": "anyone", "show": "in_use"}),
        "accuracy": ("brain:answers", {"feedback": "given"}),
        "freshness": ("brain:insights", {"holder": "anyone", "show": "stale"}),
        "conflict": ("brain:transfers", {"failed_test": "conflict", "since": since}),
    }[measure]
    return reverse(route, query={"layer": layer, **query})


def _on_sharing(status: Status) -> Iterator[Advice]:
    if count := status.quarantined:
        text = ngettext("%(count)d avatar is in quarantine.", "%(count)d avatars are in quarantine.", count)
        yield Advice("quarantine", "bad", text % {"count": count}, _("Review what was sent"), reverse("brain:trust"))
    if status.paused:
        text = _("All flows are paused, so nothing is shared.")
        yield Advice("paused", "warning", text, _("Resume flows"), reverse("brain:overview"))
    if count := status.pending:
        text = ngettext("%(count)d transfer waits for approval.", "%(count)d transfers wait for approval.", count)
        url = reverse("brain:transfers", query={"status": "pending"})
        yield Advice("pending", "warning", text % {"count": count}, _("Approve or decline"), url)
    if status.avatars < 2:
        text = _("Lessons are shared once there are two avatars.")
        yield Advice("avatars", "accent", text, _("See the avatars"), reverse("profiles:list"))
    elif status.insights and not status.held:
        text = _("No lesson has reached the brain yet. Confirm good answers, or press “Share now” on a skill.")
        yield Advice(
            "unshared", "accent", text, _("See the skills"), reverse("brain:insights", query={"holder": "anyone"})
        )


def _on_layer(health: Health, checkup: Checkup) -> Iterator[Advice]:
    is_skills = health.layer == Layer.SKILL
    if is_skills and not health.insights:
        text = _("No avatar has a skill yet. Correct an answer, and it becomes one.")
        yield Advice("no_skills", "accent", text, _("Choose an avatar"), reverse("profiles:list"))
    for measure in health.measures:
        if measure.merit is None:
            if is_skills and health.insights and measure.name == "accuracy":
                text = _("Nobody has rated an answer from a skill lately, so their accuracy is unmeasured.")
                url = reverse("brain:answers", query={"layer": health.layer})
                yield Advice("unverified", "accent", text, _("Rate some answers"), url)
        elif measure.merit < GOOD and (is_skills or health.insights):
            yield _on_measure(health.layer, measure, checkup)


def _on_measure(layer: str, measure: Measure, checkup: Checkup) -> Advice:
    share, url = measure.share, measure_url(layer, measure.name)
    if measure.name == "accuracy":
        text, action = _("%(layer)s: %(count)d of %(total)d rated answers did not help."), _("Correct them")
        url = reverse("brain:answers", query={"layer": layer, "feedback": "unhelpful"})
    elif measure.name == "freshness":
        text, action = _("%(layer)s: %(count)d of %(total)d went unused for 30 days."), _("Check that they still hold")
    elif measure.name == "conflict":
        text, action = _("%(layer)s: %(count)d of %(total)d offers met a conflict."), _("See who disagrees")
    elif layer == Layer.SKILL:
        text, action = _("%(count)d of %(total)d questions got “I don't know”."), _("Teach the answers")
        url = reverse("lessons:gaps", args=[checkup.neediest]) if checkup.neediest else url
    elif layer == Layer.BOUNDARY:
        text, action = _("%(count)d of %(total)d avatars have no boundary."), _("Set one for all avatars")
        url = reverse("lessons:brain-boundaries")
    else:
        text, action = _("%(layer)s: %(count)d of %(total)d avatars have none."), _("Check their scope, or send them")
    count = share.part if measure.name == "conflict" else share.rest
    words = text % {"layer": LAYERS[layer].label, "count": count, "total": share.whole}
    return Advice(measure.name, grade(measure.merit), words, action, url)
