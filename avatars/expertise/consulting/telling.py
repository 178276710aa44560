"""Advice in words: for the user, and for those who may see its rules and cases."""

from collections.abc import Iterator, Mapping

from django.utils.translation import gettext as _

from avatars.expertise.consulting.advice import Advice, Step
from avatars.expertise.learning.opinion import Verdict
from avatars.expertise.vocabulary import Value, Vocabulary
from avatars.expertise.wording import finding_text, label, listing, value_text

RUNNERS_UP = 2
WORTH_NAMING = 0.05
REASONS = 4


def chance(probability: float) -> str:
    """No consultation is certain, so rounding must not say that it is."""
    return f"{min(probability, 0.99):.0%}"


def conclusion_text(advice: Advice) -> str:
    paragraphs = ["\n".join(_verdict_lines(advice.practice.vocabulary, verdict)) for verdict in advice.released]
    if advice.held:
        waiting = _("The expert will check this before you see it: %(outcomes)s. The reply will appear here.")
        paragraphs.append(waiting % {"outcomes": listing(map(label, advice.held))})
    return "\n\n".join(paragraphs)


def _verdict_lines(vocabulary: Vocabulary, verdict: Verdict) -> Iterator[str]:
    if not verdict.value:
        yield _outcome_line(verdict.outcome, _("nothing that I know of fits"))
    elif isinstance(verdict.value, tuple):
        yield _outcome_line(verdict.outcome, listing(verdict.value))
    else:
        likely = [pair for pair in verdict.ranking[: RUNNERS_UP + 1] if pair[1] >= WORTH_NAMING] or verdict.ranking[:1]
        best, *others = [_("%(value)s (%(chance)s)") % {"value": label(v), "chance": chance(p)} for v, p in likely]
        yield _outcome_line(verdict.outcome, best)
        if others:
            yield _("Less likely: %(others)s.") % {"others": listing(others)}
    for wording, sign, most in ((_("For it: %(findings)s."), 1, REASONS), (_("Against it: %(findings)s."), -1, 2)):
        if reasons := [reason for reason in verdict.reasons if reason.weight * sign > 0][:most]:
            yield wording % {"findings": listing(finding_text(vocabulary, each.name, each.value) for each in reasons)}
    if verdict.forbidden:
        yield _("Ruled out: %(values)s.") % {"values": listing(dict.fromkeys(value for value, _ in verdict.forbidden))}


def _outcome_line(outcome: str, words: str) -> str:
    name = label(outcome)
    return _("%(name)s: %(value)s") % {"name": name[:1].upper() + name[1:], "value": words}


def outcomes_text(outcomes: Mapping[str, Value]) -> str:
    return "\n".join(_outcome_line(name, label(value_text(None, value))) for name, value in outcomes.items())


def step_text(step: Step) -> str:
    about = {"rule": step.rule, "grade": f"{step.grade:.0%}"}
    if step.fired:
        return _("%(rule)s: fired, because of %(grounds)s.") % {"rule": step.rule, "grounds": listing(step.met)}
    parts = [_("%(rule)s: met to %(grade)s.") % about]
    if step.unmet:
        parts.append(_("Not met: %(conditions)s.") % {"conditions": listing(step.unmet)})
    if step.unknown:
        parts.append(_("Unknown: %(conditions)s.") % {"conditions": listing(step.unknown)})
    return " ".join(parts)


def verdict_text(vocabulary: Vocabulary, verdict: Verdict) -> str:
    return " · ".join(_verdict_lines(vocabulary, verdict))
