"""Rules that an expert writes. The central brain owns them, and they reach avatars through the gate."""

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import Http404
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from brainhub.brain.domains import domain_for
from brainhub.brain.growth.logic import ACTIONS, CONSULTING, FACTS
from brainhub.brain.growth.styles import STYLES
from brainhub.brain.growth.wording import fault_at, rule_error
from brainhub.brain.learning.insights import inputs_set, insight_create, insight_revise
from brainhub.brain.learning.skills import teacher
from brainhub.brain.minds import brain_get, changing
from brainhub.brain.models import Domain, Holding, Input, Insight, Layer, Scope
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
    rules = rules_checked(text)
    name = name.strip() or _name_of(rules)
    return _rule_create(actor, name=name, text=text, domain=domain_for(domain) if domain.strip() else None, body={})


@changing()
def consulting_rule_write(*, actor: Actor, text: str, domain: Domain) -> Holding:
    """Rules about the findings of a consultation, for a domain and all beneath it. Harmless to repeat."""
    actor.require_tenant_wide(Ability.TEACH)
    name, body = _name_of(_parsed(text)), {CONSULTING: True}
    same = _brain_rules().filter(insight__domain=domain, version__text=text, version__body=body)
    return same.first() or _rule_create(actor, name=name, text=text, domain=domain, body=body)


def _rule_create(actor: Actor, *, name: str, text: str, domain: Domain | None, body: dict[str, bool]) -> Holding:
    brain = brain_get()
    holding = insight_create(
        mind=brain,
        layer=Layer.RULE,
        name=name,
        text=text,
        body=body,
        author=teacher(actor),
        domain=domain,
        scope=Scope.DOMAIN if domain else Scope.TENANT,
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
    body = {CONSULTING: True} if CONSULTING in holding.version.body else {}
    if body:
        _parsed(text)  # Its names are findings, which only the avatars know.
    else:
        rules_checked(text, instead_of=insight)
    if domain is not None:
        insight.domain = domain_for(domain) if domain.strip() else None
        insight.scope = Scope.DOMAIN if insight.domain else Scope.TENANT
    insight.important = insight.scope_chosen = True
    insight.save(update_fields=["domain", "scope", "important", "scope_chosen"])
    inputs_set(insight, Input.Kind.DERIVED, [])
    insight_revise(holding, author=teacher(actor), name=name.strip() or holding.version.name, text=text, body=body)
    scopes_enforce(insight)
    emit("insight.edited", subject=insight, actor=actor, layer=Layer.RULE, mind=holding.mind_id, number=insight.number)
    spread_soon()
    return holding


def _brain_rules() -> QuerySet[Holding]:
    return holdings_in_use().filter(mind__domain=None, insight__layer=Layer.RULE)


def _parsed(text: str) -> RuleSet:
    try:
        if len(text) > MAX_TEXT:
            raise RuleError("too_long", 1, 1, limit=MAX_TEXT)
        rules = parse(text)
    except RuleError as error:
        raise ValidationError({"text": rule_error(error)}) from None
    if not rules:
        raise ValidationError({"text": _("Write at least one rule, such as: IF urgent THEN style = brief")})
    return rules


def rules_checked(text: str, *, instead_of: Insight | None = None) -> RuleSet:
    rules, others = _parsed(text), _brain_rules().exclude(insight=instead_of).exclude(version__body__has_key=CONSULTING)
    try:
        together = RuleSet([*(rule for other in others for rule in parse(other.version.text)), *rules])
    except RuleError as error:
        raise ValidationError({"text": rule_error(error)}) from None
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
