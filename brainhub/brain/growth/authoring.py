"""Rules that an expert writes. The central brain owns them, and they reach avatars through the gate."""

from django.core.exceptions import ValidationError
from django.http import Http404
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from brainhub.brain.domains import domain_for
from brainhub.brain.growth.logic import ACTIONS, FACTS
from brainhub.brain.growth.styles import STYLES
from brainhub.brain.growth.wording import fault_at, rule_error
from brainhub.brain.learning.insights import inputs_set, insight_create, insight_revise
from brainhub.brain.learning.skills import teacher
from brainhub.brain.minds import brain_get, changing
from brainhub.brain.models import Holding, Input, Insight, Layer, Scope
from brainhub.brain.repertoire import holdings_in_use
from brainhub.brain.selectors import own_holding
from brainhub.brain.sharing.queueing import spread_soon
from brainhub.brain.sharing.withdrawal import scopes_enforce
from brainhub.language.text import normalize
from brainhub.rules import RuleError, RuleSet, parse, show
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.journal import emit

MAX_TEXT = 20_000
NAME_FROM_RULE = 80


@changing()
def rule_write(*, actor: Actor, text: str, domain: str = "", name: str = "") -> Holding:
    """One or more rules, for a domain and all beneath it. With no `domain` they are for the whole tenant."""
    actor.require_tenant_wide(Ability.TEACH)
    rules, brain = _checked(text), brain_get()
    holding = insight_create(
        mind=brain,
        layer=Layer.RULE,
        name=name.strip() or _name_of(rules),
        text=text,
        author=teacher(actor),
        domain=domain_for(domain) if domain.strip() else None,
        scope=Scope.DOMAIN if domain.strip() else Scope.TENANT,
        scope_chosen=True,
        important=True,
    )
    emit("insight.taught", subject=holding.insight, actor=actor, layer=Layer.RULE, mind=brain.pk)
    spread_soon()
    return holding


@changing()
def rule_edit(*, actor: Actor, insight: Insight, text: str, domain: str | None = None, name: str = "") -> Holding:
    """With no `domain` it keeps its own. A rule that the brain had learned becomes the expert's."""
    actor.require_tenant_wide(Ability.TEACH)
    holding = own_holding(actor=actor, insight_id=insight.pk)
    insight = holding.insight
    if insight.layer != Layer.RULE:
        raise Http404
    _checked(text, instead_of=insight)
    if domain is not None:
        insight.domain = domain_for(domain) if domain.strip() else None
        insight.scope = Scope.DOMAIN if insight.domain else Scope.TENANT
    insight.important = insight.scope_chosen = True
    insight.save(update_fields=["domain", "scope", "important", "scope_chosen"])
    inputs_set(insight, Input.Kind.DERIVED, [])
    insight_revise(holding, author=teacher(actor), name=name.strip() or holding.version.name, text=text, body={})
    scopes_enforce(insight)
    emit("insight.edited", subject=insight, actor=actor, layer=Layer.RULE, mind=holding.mind_id, number=insight.number)
    spread_soon()
    return holding


def _checked(text: str, *, instead_of: Insight | None = None) -> RuleSet:
    others = holdings_in_use().filter(mind__domain=None, insight__layer=Layer.RULE).exclude(insight=instead_of)
    try:
        if len(text) > MAX_TEXT:
            raise RuleError("too_long", 1, 1, limit=MAX_TEXT)
        rules = parse(text)
        together = RuleSet([*(rule for other in others for rule in parse(other.version.text)), *rules])
    except RuleError as error:
        raise ValidationError({"text": rule_error(error)}) from None
    if not rules:
        raise ValidationError({"text": _("Write at least one rule, such as: IF urgent THEN style = brief")})
    if faults := _faults(rules, concluded=together.concluded):
        raise ValidationError({"text": faults})
    return rules


def _faults(rules: RuleSet, *, concluded: frozenset[str]) -> list[ValidationError]:
    """What parses, but would never do anything."""
    unknown = _("No rule concludes “%(name)s”, and it is none of these facts: %(facts)s.")
    no_text = _("Give “%(name)s” a text, as in: %(name)s = “…”")
    no_style = _("A style is one of: %(styles)s.") % {"styles": ", ".join(STYLES)}
    forbids = _("Only an avatar's own rules can forbid something. Write this on its page of rules.")
    faults = []
    for rule in rules:
        missing = [name for name in rule.reads if name not in FACTS and name not in concluded]
        messages = [unknown % {"name": name, "facts": ", ".join(FACTS)} for name in missing[:1]]
        for conclusion in rule.conclusions:
            name = normalize(conclusion.name)
            if conclusion.forbids:
                messages.append(forbids)
            elif name == "style" and normalize(str(conclusion.value)) not in STYLES:
                messages.append(no_style)
            elif name in ACTIONS and conclusion.value is None:
                messages.append(no_text % {"name": name})
        faults += [fault_at(rule.line, rule.column, message, code="no_effect") for message in messages]
    return faults


def _name_of(rules: RuleSet) -> str:
    return Truncator(show(rules.rules[-1])).chars(NAME_FROM_RULE)
