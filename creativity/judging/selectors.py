from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from uuid import UUID

import numpy as np
from django.db.models import CharField, Exists, OuterRef, QuerySet, Value
from django.db.models.functions import MD5, Cast, Concat
from django.utils.crypto import salted_hmac

from avatars.profiles.selectors import INSIDERS
from brainhub.tenants.actors import Actor
from brainhub.tenants.end_users import own_end_user
from brainhub.tenants.models import EndUser
from creativity.board.selectors import collision_list_latest
from creativity.judging.statistics import CRITERIA, Marks, Score, potential, score_of
from creativity.maps.atlas import activities
from creativity.models import Idea, Rating
from creativity.runs.selectors import idea_list


@dataclass(frozen=True, slots=True)
class Ballot:
    """All that a rater learns of an idea."""

    ticket: str
    problem: str
    text: str


@dataclass(frozen=True, slots=True)
class Panel:
    """The scores that people gave, or that one language model did."""

    model: str
    methods: Mapping[str, Score]


@dataclass(frozen=True, slots=True)
class Scores:
    people: Panel
    models: Sequence[Panel]
    potential: float | None
    pairs: int


def idea_list_rateable(*, actor: Actor) -> QuerySet[Idea]:
    return idea_list(actor=actor, controls=True).filter(flaw="")


def idea_list_blind(*, actor: Actor, user: str | None = None) -> QuerySet:
    """Each with a `ticket`, this rater's own name for it. Its id could be looked up, and a control's not be found."""
    rater = {"kind": EndUser.Kind.PARTNER, "name": user} if user else own_end_user(actor)
    secret = salted_hmac(__name__, f"{rater['kind']}:{rater['name']}", algorithm="sha256").hexdigest()
    own = Rating.objects.filter(idea=OuterRef("pk"), rater__kind=rater["kind"], rater__name=rater["name"])
    ticket = MD5(Concat(Cast("pk", CharField()), Value(secret)))
    return idea_list_rateable(actor=actor).annotate(ticket=ticket, is_rated=Exists(own))


def ballot_next(*, actor: Actor, user: str | None = None, after: str = "") -> tuple[Ballot | None, int]:
    """The next idea to rate, and how many are left. Tickets are in no order that means anything, so they shuffle."""
    waiting = idea_list_blind(actor=actor, user=user).filter(is_rated=False)
    rows = waiting.order_by("ticket").values_list("ticket", "run__problem", "text")
    row = (after and rows.filter(ticket__gt=after).first()) or rows.first()
    return Ballot(*row) if row else None, waiting.count()


def scores_get(*, actor: Actor) -> Scores:
    actor.require_tenant_wide(*INSIDERS)
    marks: dict[str, dict[UUID, list[Marks]]] = defaultdict(lambda: defaultdict(list))
    for model, idea_id, *given in Rating.objects.values_list("model", "idea", *CRITERIA):
        marks[model][idea_id].append(given)
    rated = Idea.objects.filter(Exists(Rating.objects.filter(idea=OuterRef("pk")))).only("method", "encoder", "vector")
    ideas = list(rated.order_by("-created_at"))
    pairs = list(collision_list_latest(actor=actor).values_list("target", "source", "score"))
    return Scores(
        people=_panel("", marks.pop("", {}), ideas),
        models=[_panel(model, marks[model], ideas) for model in sorted(marks)],
        potential=potential(pairs, activities()),
        pairs=len(pairs),
    )


def _panel(model: str, marks: Mapping[UUID, list[Marks]], ideas: Sequence[Idea]) -> Panel:
    methods = {}
    for method in Idea.Method.values:
        own = [idea for idea in ideas if idea.method == method and idea.pk in marks]
        # Two encoders' vectors cannot be compared, so only the newest idea's encoder counts.
        vectors = [np.frombuffer(idea.vector, "<f2") for idea in own if idea.encoder == ideas[0].encoder]
        methods[method] = score_of([marks[idea.pk] for idea in own], vectors)
    return Panel(model, methods)
