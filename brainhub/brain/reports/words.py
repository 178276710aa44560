"""What the pages and the command line call layers, measures and flows."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.urls import reverse
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _


@dataclass(frozen=True, slots=True)
class Words:
    label: Promise
    help: Promise
    icon: str = ""
    start: Promise | None = None  # How the first one comes about.


LAYERS = {
    "L1": Words(
        _("Boundaries"),
        _("Topics that are refused before anything else runs. They never travel."),
        "shield",
        _("Set a topic that avatars must refuse."),
    ),
    "L2": Words(
        _("Skills"),
        _("Taught replies to a kind of request. They travel through the gate."),
        "graduation-cap",
        _("Correct an answer, and it becomes a skill."),
    ),
    "L3": Words(
        _("Thoughts"),
        _("What several skills share, for when no single one fits."),
        "lightbulb",
        _("Distilled from three or more related skills."),
    ),
    "L4": Words(
        _("Rules"),
        _("If-then rules that fire in every avatar within their scope."),
        "git-branch",
        _("Write one, or let feedback from two domains reveal one."),
    ),
    "L5": Words(
        _("Principles"),
        _("Ways of answering that measurably go better."),
        "compass",
        _("Found when a way of answering goes better across domains."),
    ),
    "L6": Words(
        _("Intuitions"),
        _("Much-verified skills that answer first, with no search."),
        "zap",
        _("A skill becomes one after many confirmations."),
    ),
}

MEASURES = {
    "coverage": Words(
        _("Coverage"), _("For skills, the questions that got an answer. Otherwise, the avatars reached.")
    ),
    "accuracy": Words(_("Accuracy"), _("Rated answers that helped.")),
    "freshness": Words(_("Freshness"), _("Lessons that were used, changed or passed on.")),
    "conflict": Words(_("Conflict"), _("Offers that met a conflict. Less is better.")),
}

FLOWS = {
    "upload": Words(_("Upload"), _("Bring proven skills into the brain."), "upload"),
    "transfer": Words(_("Transfer"), _("Offer each avatar all that fits it."), "arrow-left-right"),
    "distill": Words(_("Distill"), _("Find thoughts and rules in what has been learned."), "lightbulb"),
    "elevate": Words(_("Elevate"), _("Promote what keeps working, and demote the rest."), "trending-up"),
    "dream": Words(_("Dream"), _("Merge, distill, link and forget, as every night."), "moon"),
}

# What a flow's report counts, and the page that lists such things.
_INSIGHTS, _TRANSFERS = "brain:insights", "brain:transfers"
_WITHDRAWN = {"holder": "anyone", "show": "withdrawn"}
COUNTED = {
    "applied": (_("Applied"), _TRANSFERS, {"status": "applied"}),
    "on_trial": (_("On trial"), _TRANSFERS, {"status": "on_trial"}),
    "pending": (_("Waiting for approval"), _TRANSFERS, {"status": "pending"}),
    "refused": (_("Refused"), _TRANSFERS, {"status": "refused"}),
    "rolled_back": (_("Undone"), _TRANSFERS, {"status": "rolled_back"}),
    "merged": (_("Duplicates merged"), _INSIGHTS, {"layer": "L2"}),
    "thoughts": (_("New thoughts"), _INSIGHTS, {"holder": "anyone", "layer": "L3"}),
    "rules": (_("New rules"), _INSIGHTS, {"layer": "L4"}),
    "principles": (_("New principles"), _INSIGHTS, {"layer": "L5"}),
    "intuitions": (_("New intuitions"), _INSIGHTS, {"layer": "L6"}),
    "thoughts_demoted": (_("Thoughts demoted"), _INSIGHTS, {**_WITHDRAWN, "layer": "L3"}),
    "rules_demoted": (_("Rules demoted"), _INSIGHTS, {**_WITHDRAWN, "layer": "L4"}),
    "principles_demoted": (_("Principles demoted"), _INSIGHTS, {**_WITHDRAWN, "layer": "L5"}),
    "intuitions_demoted": (_("Intuitions demoted"), _INSIGHTS, {**_WITHDRAWN, "layer": "L6"}),
    "uptakes": (_("Principles reweighed"), _INSIGHTS, {"layer": "L5"}),
    "reflexes": (_("New reflexes"), _INSIGHTS, {"holder": "anyone", "show": "reflex"}),
    "links": (_("Skills linked"), _INSIGHTS, {"holder": "anyone", "show": "linked"}),
    "archived": (_("Archived"), _INSIGHTS, {"holder": "anyone", "show": "archived"}),
}


@dataclass(frozen=True, slots=True)
class Count:
    label: str
    number: int
    url: str


def counts_of(report: Mapping[str, Any]) -> list[Count]:
    """What a flow changed. Whatever it counted none of is left out."""
    return [
        Count(str(label), report[name], reverse(route, query=query))
        for name, (label, route, query) in COUNTED.items()
        if report.get(name)
    ]
