"""What an avatar holds, with how each lesson has done and what it lacks before it is shared."""

from collections.abc import Iterable
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Exists, F, OuterRef, Prefetch, Q, QuerySet
from django.http import Http404
from django.utils.translation import gettext as _

from brainhub.brain.minds import policy_get
from brainhub.brain.models import Example, Holding, Layer, Mind, Policy, Scope, Transfer
from brainhub.brain.records import Track, holding_tracks
from brainhub.brain.selectors import holding_list, own_holding
from brainhub.brain.sharing.reasons import word
from brainhub.brain.sharing.waiting import lacks, obstacles
from brainhub.tenants.actors import Actor


@dataclass(frozen=True, slots=True)
class Standing:
    """How one holding stands."""

    holding: Holding
    track: Track
    strength: float
    is_shared: bool  # The central brain has it.
    is_refused: bool
    lacks: list[str]

    @property
    def is_in_use(self) -> bool:
        holding, insight = self.holding, self.holding.insight
        return holding.status in Holding.IN_USE and insight.is_live and holding.version.number == insight.number

    @property
    def can_be_shared(self) -> bool:
        return self.holding.is_own and self.is_in_use and not self.is_shared and not obstacles(self.holding.insight)


def standings_of(holdings: Iterable[Holding]) -> list[Standing]:
    """In the same few queries, however many there are."""
    holdings, policy = list(holdings), policy_get()
    tracks = holding_tracks(holding.pk for holding in holdings)
    uploads = Transfer.objects.filter(flow=Transfer.Flow.UPLOAD, insight__in=[each.insight_id for each in holdings])
    latest = {upload.insight_id: upload for upload in uploads.order_by("created_at")}
    return [_standing(each, tracks[each.pk], latest.get(each.insight_id), policy) for each in holdings]


def _standing(holding: Holding, track: Track, upload: Transfer | None, policy: Policy) -> Standing:
    is_shared = bool(upload and upload.status in Transfer.IN_FORCE)
    is_refused = bool(upload and upload.status == Transfer.Status.REFUSED and not upload.ended_at)
    if is_shared or not holding.is_own:
        missing = []
    elif upload and is_refused:
        missing = objections(upload)
    elif upload and upload.ending not in ("", Transfer.Ending.WITHDRAWN):
        missing = [_("It was taken back, and is not offered again by itself.")]
    else:
        ready = _("All flows are paused.") if policy.paused else _("It goes with the next upload.")
        missing = lacks(holding.insight, track, policy) or [ready]
    return Standing(holding, track, holding.strength, is_shared, is_refused, missing)


def objections(transfer: Transfer) -> list[str]:
    return [word(finding) for finding in transfer.findings if not finding["passed"]]


def held_list(*, actor: Actor, mind: Mind, layer: str = "", status: str = "", q: str = "") -> QuerySet[Holding]:
    """Open holdings, unless `status` asks for closed ones. `q` is looked for in names, replies and examples."""
    holdings = holding_list(actor=actor, mind=mind)
    if status == Holding.Status.CLOSED:
        holdings = mind.holdings.select_related("version", "insight__origin", "insight__domain")
    holdings = holdings.filter(
        **{key: value for key, value in (("insight__layer", layer), ("status", status)) if value}
    )
    if q:
        examples = Example.objects.filter(holding=OuterRef("pk"), positive=True, text__icontains=q)
        holdings = holdings.filter(Q(version__name__icontains=q) | Q(version__text__icontains=q) | Exists(examples))
    return holdings


def skill_list(*, actor: Actor, mind: Mind, q: str = "", show: str = "") -> QuerySet[Holding]:
    """Newest first. `show` is `own`, `received`, `waiting`, `shared` or `archived`."""
    own = Q(insight__origin=F("mind"))
    shared = Exists(Holding.objects.filter(insight=OuterRef("insight"), mind__domain=None, closed_at=None))
    conditions = {
        "own": own,
        "received": ~own,
        "waiting": own & ~shared & ~Q(insight__scope=Scope.AVATAR) & Q(status__in=Holding.IN_USE),
        "shared": own & shared,
        "archived": Q(status=Holding.Status.ARCHIVED),
    }
    skills = held_list(actor=actor, mind=mind, layer=Layer.SKILL, q=q)
    return skills.filter(conditions.get(show, Q())).order_by("-created_at", "pk")


def boundaries_prefetch() -> Prefetch:
    """For avatars: narrows `mind.holdings` to its boundaries."""
    boundaries = Holding.objects.filter(insight__layer=Layer.BOUNDARY, closed_at=None)
    return Prefetch("mind__holdings", boundaries.select_related("version").order_by("created_at"))


def skill_get(*, actor: Actor, insight_id: UUID) -> Holding:
    """A skill as the avatar that was taught it holds it."""
    holding = own_holding(actor=actor, insight_id=insight_id)
    if holding.insight.layer != Layer.SKILL:
        raise Http404
    return holding


def skill_examples(holding: Holding, *, positive: bool = True) -> list[str]:
    return list(holding.examples.filter(positive=positive).order_by("created_at").values_list("text", flat=True))
