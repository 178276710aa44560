"""Teaching and editing skills."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db.models import Exists, OuterRef, Q
from django.shortcuts import get_object_or_404
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from brainhub.brain.learning.examples import Request, examples_add, examples_prepare, examples_remove
from brainhub.brain.learning.insights import inputs_set, insight_create, insight_revise
from brainhub.brain.minds import changing, revise
from brainhub.brain.models import Example, Holding, Input, Insight, Layer, Mind, Scope, Transfer
from brainhub.brain.repertoire import holdings_in_use, lessons_load, repertoire_of
from brainhub.brain.selectors import own_holding
from brainhub.brain.sharing.queueing import spread_soon
from brainhub.brain.sharing.withdrawal import descendants, insight_close, scopes_enforce, transfer_end
from brainhub.brain.texts import agrees, text_key
from brainhub.language.matching import SURE
from brainhub.language.privacy import scrub
from brainhub.language.specifics import names_specifics
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.end_users import end_user_for
from brainhub.tenants.journal import emit
from brainhub.tenants.models import EndUser

MAX_RESPONSE = 20_000
MAX_EXAMPLES = 500
MAX_EXAMPLE = 4000
NAME_FROM_REQUEST = 80


def skill_teach(
    *,
    actor: Actor,
    mind: Mind,
    response: str,
    examples: Sequence[Request],
    name: str = "",
    scope: str | None = None,
    needs: Sequence[UUID] = (),
    expires_at: datetime | None = None,
) -> Holding:
    """A new skill. With no `name` it is named after its first example; with no `scope`, see `default_scope`."""
    actor.require(Ability.TEACH)
    author = teacher(actor)
    prepared = examples_prepare(_checked(response, examples), author=author)
    with changing():
        holding = skill_with_reply(mind.pk, response)
        if holding and _is_repeat(holding, name, response, scope, expires_at):
            examples_add(holding, prepared)
        else:
            holding = skill_create(actor, mind, response, prepared, name=name, scope=scope, expires_at=expires_at)
        _set_needs(holding, needs)
        _displace_copies(holding, actor)
        emptied_withdraw(mind.pk, actor)
    return holding


def skill_create(
    actor: Actor,
    mind: Mind,
    response: str,
    examples: Sequence[Example],
    *,
    name: str = "",
    scope: str | None = None,
    expires_at: datetime | None = None,
) -> Holding:
    holding = insight_create(
        mind=mind,
        layer=Layer.SKILL,
        name=name or Truncator(" ".join(scrub(examples[0].text).split())).chars(NAME_FROM_REQUEST),
        named_by_id=None if name else examples[0].end_user_id,
        text=response.strip(),
        examples=examples,
        author=examples[0].author,
        scope=scope or default_scope(response, *(example.text for example in examples)),
        scope_chosen=bool(scope),
        important=True,
        expires_at=expires_at,
    )
    emit("insight.taught", subject=holding.insight, actor=actor, layer=Layer.SKILL, mind=mind.pk)
    return holding


def default_scope(reply: str, *requests: str) -> Scope:
    """What names a product, a price, a code or a dose is seldom true elsewhere, and a reply cannot be scrubbed."""
    stays = scrub(reply) != reply or any(map(names_specifics, (reply, *requests)))
    return Scope.AVATAR if stays else Scope.DOMAIN


def skill_with_reply(mind_id: UUID, response: str) -> Holding | None:
    """The mind's own skill that already gives this reply."""
    own = holdings_in_use().filter(mind_id=mind_id, insight__origin_id=mind_id, insight__layer=Layer.SKILL)
    return own.filter(version__text_key=text_key(response)).order_by("created_at").first()


def skill_edit(*, actor: Actor, insight: Insight, **changes: Any) -> Holding:
    """Changes any of what `skill_teach` takes, and `counter_examples`. Lists replace what was there."""
    actor.require(Ability.TEACH)
    author, lists = teacher(actor), {}
    holding = _own_skill(actor, insight)
    _checked(changes.get("response", holding.version.text), changes.get("examples", [holding.version.name]))
    _check_limits("counter_examples", changes.get("counter_examples", ()))
    for field, positive in (("examples", True), ("counter_examples", False)):
        if field in changes:
            lists[positive] = examples_prepare(changes[field], author=author, positive=positive)
    with changing():
        holding = _own_skill(actor, insight)
        for positive, examples in lists.items():
            _replace_examples(holding, examples, positive=positive)
        if not holding.examples.filter(positive=True).exists() and lists:
            raise ValidationError({"examples": _("Give at least one example of a request.")})
        if "needs" in changes:
            _set_needs(holding, changes["needs"])
        if "scope" in changes:
            holding.insight.scope = changes["scope"] or holding.insight.scope
            holding.insight.scope_chosen = bool(changes["scope"])
        holding.insight.expires_at = changes.get("expires_at", holding.insight.expires_at)
        holding.insight.save(update_fields=["scope", "scope_chosen", "expires_at"])
        name, text = changes.get("name") or holding.version.name, changes.get("response", holding.version.text)
        skill_rewrite(actor, holding, name=name, text=text.strip())
    return holding


def skill_rewrite(actor: Actor, holding: Holding, **changes: Any) -> None:
    """Gives a skill a new `name` or `text`, and sets its copies on their way through the gate."""
    insight = holding.insight
    insight_revise(holding, author=teacher(actor), **changes)
    if not insight.scope_chosen:
        requests = holding.examples.filter(positive=True).values_list("text", flat=True)
        insight.scope = default_scope(holding.version.text, *requests)
        insight.save(update_fields=["scope"])
    scopes_enforce(insight)
    # An intuition is the skill in another form, and must not outlive it.
    derived = Insight.objects.filter(pk__in=descendants([insight.pk]), layer=Layer.INTUITION)
    derived.update(expires_at=insight.expires_at)
    revise(Holding.objects.filter(insight__in=[insight, *derived], closed_at=None).values_list("mind_id", flat=True))
    emit("insight.edited", subject=insight, actor=actor, layer=Layer.SKILL, mind=holding.mind_id, number=insight.number)
    if insight.transfers.filter(ended_at=None).exists():
        spread_soon()


def emptied_withdraw(mind_id: UUID, actor: Actor) -> None:
    """A skill whose every request has been given another reply is superseded, in its copies too."""
    own = Holding.objects.filter(
        mind_id=mind_id, insight__origin_id=mind_id, insight__layer=Layer.SKILL, closed_at=None
    )
    for holding in own.exclude(Exists(Example.objects.filter(holding=OuterRef("pk"), positive=True))):
        insight_close(holding.insight, actor=actor)


def teacher(actor: Actor) -> EndUser | None:
    return end_user_for(actor=actor) if actor.user_id or actor.key_id else None


def _is_repeat(holding: Holding, name: str, response: str, scope: str | None, expires_at: datetime | None) -> bool:
    """A request that is sent twice, as after a timeout, makes one skill."""
    insight, version = holding.insight, holding.version
    taught = (version.name, version.text, insight.scope if insight.scope_chosen else None, insight.expires_at)
    return taught == (name, response.strip(), scope or None, expires_at)


def _own_skill(actor: Actor, insight: Insight) -> Holding:
    holding = own_holding(actor=actor, insight_id=insight.pk)
    get_object_or_404(Insight.objects, pk=insight.pk, layer=Layer.SKILL)
    return holding


def _checked(response: str, examples: Sequence[Request]) -> Sequence[Request]:
    texts = [example if isinstance(example, str) else example.request for example in examples]
    if not 0 < len(response.strip()) <= MAX_RESPONSE:
        raise ValidationError({"response": _("Give a reply of up to %(count)d characters.") % {"count": MAX_RESPONSE}})
    if not any(text.strip() for text in texts):
        raise ValidationError({"examples": _("Give at least one example of a request.")})
    _check_limits("examples", texts)
    return examples


def _check_limits(field: str, texts: Sequence[str]) -> None:
    if len(texts) > MAX_EXAMPLES or any(len(text) > MAX_EXAMPLE for text in texts):
        advice = _("Give up to %(count)d examples of up to %(length)d characters each.")
        raise ValidationError({field: advice % {"count": MAX_EXAMPLES, "length": MAX_EXAMPLE}})


def _replace_examples(holding: Holding, examples: list[Example], *, positive: bool) -> None:
    # Those that stay keep their experience and their author.
    examples_remove(Q(holding=holding, positive=positive) & ~Q(text_key__in=[each.text_key for each in examples]))
    kept = set(holding.examples.filter(positive=positive).values_list("text_key", flat=True))
    if new := [example for example in examples if example.text_key not in kept]:
        examples_add(holding, new)


def _set_needs(holding: Holding, needs: Sequence[UUID]) -> None:
    held = Holding.objects.filter(mind_id=holding.mind_id, closed_at=None, insight__layer=Layer.SKILL)
    if needs and held.filter(insight__in=needs).count() < len(set(needs)):
        raise ValidationError({"needs": _("A skill can only need skills that this avatar holds.")})
    if needs and not {holding.insight_id, *descendants([holding.insight_id], kind=Input.Kind.NEEDS)}.isdisjoint(needs):
        raise ValidationError({"needs": _("A skill cannot need itself, or a skill that needs it.")})
    inputs_set(holding.insight, Input.Kind.NEEDS, needs)


def _displace_copies(holding: Holding, actor: Actor) -> None:
    """What an avatar is taught itself takes the place of what it was sent for the same request."""
    received = Transfer.objects.filter(receiver_id=holding.mind_id, status__in=Transfer.IN_FORCE)
    if not received.exists():
        return
    [lesson] = lessons_load([holding])
    rivals = repertoire_of(holding.mind_id).without(holding.insight_id).replies.rivals(lesson)
    sure = [rival.lesson for rival in rivals if rival.confidence >= SURE]
    for transfer in received.filter(
        holding__in=[each.holding_id for each in sure if not agrees(each.text, lesson.text)]
    ):
        transfer_end(transfer, Transfer.Ending.WITHDRAWN, actor=actor)
