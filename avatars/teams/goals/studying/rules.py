"""Turns what a state implies into a rule of the rule language."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal

from avatars.teams.goals.studying.findings import Finding
from brainhub.rules import Conclusion, Rule, RuleError, parse, show
from brainhub.rules.syntax import Compare, Condition, Holds

MOST_RULES = 60

_OPERATORS = {
    ">=": "at least|no less than|不低于|不小于|至少|≥|>=",
    "<=": "at most|no more than|up to|不高于|不大于|不超过|≤|<=",
    ">": "above|over|more than|greater than|higher than|高于|大于|超过|>",
    "<": "below|under|less than|lower than|低于|小于|<",
}
_BOUNDS = {
    operator: re.compile(rf"(?:{words}) ?(-?\d+(?:\.\d+)?) ?([^\d\s,]{{0,12}})", re.IGNORECASE)
    for operator, words in _OPERATORS.items()
}


def rules_from(findings: Iterable[Finding], *, advice: str) -> Iterator[tuple[str, Finding]]:
    """They parse as one set: a rule that would close a circle is left out. `advice` names an unnamed outcome."""
    kept: list[str] = []
    for each in findings:
        if not each.implies or len(kept) >= MOST_RULES:
            continue
        rule = show(Rule(_condition(each), (Conclusion(each.outcome or advice, each.implies),)))
        try:
            parse("\n".join([*kept, rule]))
        except RuleError:
            continue
        if rule not in kept:
            kept.append(rule)
            yield rule, each


def _condition(finding: Finding) -> Condition:
    name, state = finding.dimension, finding.state
    if not name:
        return Holds(state)
    for operator, pattern in _BOUNDS.items():
        if bound := pattern.fullmatch(state):
            return Compare(f"{name} ({bound[2]})" if bound[2] else name, operator, Decimal(bound[1]))
    return Compare(name, "!=", state[4:]) if state.lower().startswith("not ") else Compare(name, "=", state)
