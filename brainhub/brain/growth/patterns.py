"""Turns manners that go better into rules (L4), where a feature of the request matters, and principles (L5)."""

from collections.abc import Sequence
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from brainhub.brain.domains import domain_for
from brainhub.brain.growth.derivation import STOPPED_WORKING, Changes, demote, demoted_at, derive, derived, signature_of
from brainhub.brain.growth.evidence import evidence_lost, manner_verdicts
from brainhub.brain.growth.lift import Finding, Pattern, Verdict, discover, stopped_working
from brainhub.brain.growth.styles import STYLES
from brainhub.brain.manner import FEATURES, MANNERS
from brainhub.brain.minds import brain_get
from brainhub.brain.models import Insight, Layer, Scope

# A rule must be able to bring its manner about, whereas a principle only chooses among replies that there are.
PATTERNS = {
    Layer.RULE: [Pattern(manner, feature) for manner in STYLES for feature in FEATURES],
    Layer.PRINCIPLE: [Pattern(manner) for manner in MANNERS],
}


def patterns_learn(layer: Layer) -> Changes:
    changes, since, verdicts = Changes(), timezone.now(), manner_verdicts()
    found = {finding.pattern: finding for finding in discover(PATTERNS[layer], verdicts)}
    _review(layer, verdicts, found, changes)
    for finding in found.values():
        _promote(layer, finding, verdicts, since, changes)
    return changes


def _review(layer: Layer, verdicts: Sequence[Verdict], found: dict[Pattern, Finding], changes: Changes) -> None:
    for holding in derived(layer):
        insight, body = holding.insight, holding.version.body
        pattern = Pattern(body["manner"], body["feature"])
        later = [each for each in _within(insight.path, verdicts) if each.at > insight.created_at.timestamp()]
        if stopped_working(pattern, later, baseline=body["baseline"]):
            demote(changes, insight, reason=STOPPED_WORKING, verdicts=len(later), baseline=body["baseline"])
        elif pattern not in found and evidence_lost(insight.created_at):
            earlier = [each for each in verdicts if each.at <= insight.created_at.timestamp()]
            if not discover([pattern], earlier):
                demote(changes, insight, reason="evidence_gone")


def _promote(layer: Layer, finding: Finding, verdicts: Sequence[Verdict], since: datetime, changes: Changes) -> None:
    """For the whole tenant if lessons of that scope bear it out alone, and otherwise for each domain where it holds."""
    pattern = finding.pattern
    everywhere = signature_of(layer, pattern, "")
    if Insight.objects.filter(signature=everywhere, withdrawn_at=None).exists():
        return
    wide = [verdict for verdict in verdicts if not verdict.narrow]
    plans = [("", wide)] if discover([pattern], wide) else [(path, verdicts) for path in finding.overall.holds_in]
    for path, evidence in plans:
        signature = signature_of(layer, pattern, path)
        if demotions := [at.timestamp() for at in map(demoted_at, {signature, everywhere}) if at]:
            evidence = [verdict for verdict in evidence if verdict.at > max(demotions)]
        borne_out = discover([pattern], evidence)
        if not borne_out or (path and path not in borne_out[0].overall.holds_in):
            continue
        overall, check = borne_out[0].overall, borne_out[0].check
        lift = round(dict(overall.domains)[path] if path else overall.lift, 3)
        body = {
            "manner": pattern.manner,
            "feature": pattern.feature,
            "lift": lift,
            "baseline": round(overall.baseline, 3),
        }
        lessons = {lesson for each in _within(path, evidence) if pattern.covers(each) for lesson in each.lessons}
        made = derive(
            changes,
            mind=brain_get(),
            signature=signature,
            sources=sorted(lessons),
            since=since,
            why={
                **body,
                "replies": overall.replies,
                "domains": len(overall.holds_in),
                "chance": round(check.chance, 6),
            },
            layer=layer,
            body=body,
            domain=domain_for(path) if path else None,
            scope=Scope.DOMAIN if path else Scope.TENANT,
            **_wording(pattern),
        )
        if made and not path:
            same = derived(layer).filter(version__body__manner=pattern.manner, version__body__feature=pattern.feature)
            for narrower in same.filter(insight__scope=Scope.DOMAIN):
                demote(changes, narrower.insight, reason="widened")


def _within(path: str, verdicts: Sequence[Verdict]) -> list[Verdict]:
    return [verdict for verdict in verdicts if not path or verdict.domain == path]


def _wording(pattern: Pattern) -> dict[str, str]:
    if not pattern.feature:
        return {"name": _("Prefer the manner “%(manner)s”") % {"manner": pattern.manner}}
    rule = f"IF {pattern.feature} THEN style = {pattern.manner}"
    return {"name": rule, "text": rule}
