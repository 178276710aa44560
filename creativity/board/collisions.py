"""The collisions computed so far, as pages and in the API."""

from uuid import UUID

from csp.constants import SELF
from csp.decorators import csp_update
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_safe
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from avatars.profiles.selectors import INSIDERS
from brainhub.tenants.access import ActorRequest, Endpoint, requires
from brainhub.web.paging import page_of
from brainhub.web.schema import lists
from creativity.board.charts import heat_chart, pair_chart
from creativity.board.selectors import collision_list, collision_list_latest
from creativity.board.wording import KINDS
from creativity.maps.atlas import Atlas
from creativity.models import Collision
from creativity.shapes import USUAL_ENTROPY, Map, Pairing, band

EMPTY_STYLE = "'sha256-47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU='"  # plotly gives a heat map `style=""`.
MAX_DOMAINS = 30  # In the heat map. The table has every pair.
PAIRS_A_PAGE = 25
RELATIONS_SHOWN = 2


@csp_update({"style-src": [SELF, "'unsafe-hashes'", EMPTY_STYLE]})
@require_safe
@requires(*INSIDERS)
def collisions(request: ActorRequest) -> HttpResponse:
    latest = collision_list_latest(actor=request.actor)
    rows = list(latest.order_by("-created_at").values_list("target__path", "source__path", "score", "pk"))
    recent = list(dict.fromkeys(path for row in rows for path in row[:2]))
    paths = set(recent[:MAX_DOMAINS])
    cells = {}
    for target, source, score, pk in rows:
        if {target, source} <= paths:
            cells[target, source] = cells[source, target] = score, reverse("creativity:pair", args=[pk])
    context = {
        "chart": cells and heat_chart(sorted(paths), cells),
        "domains": len(paths),
        "is_cut": len(recent) > len(paths),
        "band": band(USUAL_ENTROPY),
        "page": page_of(request, latest.order_by("-score", "pk"), PAIRS_A_PAGE),
    }
    return render(request, "creativity/board/collisions.html", context)


@require_safe
@requires(*INSIDERS)
def pair(request: ActorRequest, collision_id: UUID) -> HttpResponse:
    collision = get_object_or_404(collision_list(actor=request.actor), pk=collision_id)
    atlas = Atlas()
    target, source = atlas.load(collision.target_id).map, atlas.load(collision.source_id).map
    pairs = sorted((Pairing(**each) for each in collision.pairs), key=lambda each: -each.score)
    context = {
        "collision": collision,
        "band": band(USUAL_ENTROPY),
        "chart": pair_chart(target, source, pairs),
        "rows": [(each, _said_of(each.a, target), _said_of(each.b, source)) for each in pairs],
    }
    return render(request, "creativity/board/pair.html", context)


def _said_of(name: str, map: Map) -> list[str]:
    own = [each for each in map.relations if name in (each.subject, each.object)]
    return list(dict.fromkeys(f"{each.subject} {KINDS[each.kind]} {each.object}" for each in own))[:RELATIONS_SHOWN]


class MappedConceptsSerializer(serializers.Serializer):
    a = serializers.CharField(help_text="In the target.")
    b = serializers.CharField(help_text="In the source.")
    score = serializers.FloatField()


class DomainPairSerializer(serializers.ModelSerializer):
    target = serializers.CharField(source="target.path")
    source = serializers.CharField(source="source.path")  # type: ignore[assignment]
    collision = serializers.FloatField(source="score")
    pairs = MappedConceptsSerializer(many=True)

    class Meta:
        model = Collision
        fields = ["id", "target", "source", "collision", "structural", "functional", "abstract", "pairs", "created_at"]


class Collisions(Endpoint):
    @lists(DomainPairSerializer)
    def get(self, request: Request) -> Response:
        """Each pair of domains that has been aligned, by its latest alignment, newest first."""
        return self.page(collision_list_latest(actor=self.actor), DomainPairSerializer, order="-created_at")


class CollisionDetail(Endpoint):
    @extend_schema(responses=DomainPairSerializer)
    def get(self, request: Request, collision_id: UUID) -> Response:
        """How two domains line up."""
        return self.reply(get_object_or_404(collision_list(actor=self.actor), pk=collision_id), DomainPairSerializer)
