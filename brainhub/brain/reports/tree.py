"""The growth tree: an insight, back through what it was made from, to the experiences where it began."""

from collections import defaultdict
from dataclasses import dataclass, field
from uuid import UUID

from django.db.models import Count, F, Window
from django.db.models.functions import RowNumber

from brainhub.brain.models import Example, Input, Insight
from brainhub.brain.reports.catalogue import WATCHERS, named
from brainhub.tenants.actors import Actor

MAX_DEPTH = 6
MAX_BRANCHES = 60
ROOT_EXAMPLES, BRANCH_EXAMPLES = 20, 3


@dataclass(slots=True)
class Branch:
    insight: Insight
    relation: str  # To the branch above it: "derived", "needs" or "merged".
    branches: list["Branch"] = field(default_factory=list)
    examples: list[Example] = field(default_factory=list)
    more_branches: int = 0
    more_examples: int = 0


def growth_tree(*, actor: Actor, insight: Insight) -> Branch:
    """A few queries a level. An insight that is reached twice is drawn once, where it is nearest the root."""
    actor.require_tenant_wide(*WATCHERS)
    root = Branch(named(Insight.objects.all()).get(pk=insight.pk), "")
    drawn, level = {insight.pk: root}, [insight.pk]
    for depth in range(MAX_DEPTH + 1):
        edges = [
            *Input.objects.filter(insight__in=level).order_by("pk").values_list("insight", "source", "kind"),
            *((*pair, "merged") for pair in _merged_into(level)),
        ]
        room = MAX_BRANCHES - len(drawn) if depth < MAX_DEPTH else 0
        level = list(dict.fromkeys(source for _, source, _ in edges if source not in drawn))[:room]
        sources = named(Insight.objects.all()).in_bulk(level)
        for parent, source, relation in edges:
            if source in sources:
                drawn[source] = Branch(sources.pop(source), relation)
                drawn[parent].branches.append(drawn[source])
            elif source not in drawn:
                drawn[parent].more_branches += 1
        if not level:
            break
    _add_examples({insight.pk: root}, ROOT_EXAMPLES)
    _add_examples({pk: branch for pk, branch in drawn.items() if branch is not root}, BRANCH_EXAMPLES)
    return root


def _merged_into(insight_ids: list[UUID]) -> list[tuple[UUID, UUID]]:
    return list(Insight.objects.filter(merged_into__in=insight_ids).values_list("merged_into", "pk"))


def _add_examples(branches: dict[UUID, Branch], most: int) -> None:
    """Only those of the mind where the insight began: the others are copies, or came later."""
    examples = (
        Example.objects.filter(holding__insight__in=branches, holding__mind=F("holding__insight__origin"))
        .defer("vector")
        .annotate(
            of=F("holding__insight"),
            place=Window(RowNumber(), partition_by="holding__insight", order_by=("created_at", "pk")),
            total=Window(Count("pk"), partition_by="holding__insight"),
        )
        .filter(place__lte=most)
        .order_by("place")
    )
    by_insight = defaultdict(list)
    for example in examples:
        by_insight[example.of].append(example)
    for insight_id, found in by_insight.items():
        branches[insight_id].examples = list(found)
        branches[insight_id].more_examples = found[0].total - len(found)
