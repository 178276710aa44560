"""The result of a study: an outline, proposed rules and the open questions."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from avatars.teams.goals.moves import Done
from avatars.teams.goals.studying.findings import Finding, key_of, unanswered
from avatars.teams.goals.studying.rules import rules_from
from avatars.teams.goals.studying.sifting import Aside
from avatars.teams.goals.writing.pieces import Block, finished, without_empty_sections
from knowledge.library.models import Source

MOST_OPEN = 30


def report_of(topic: str, findings: Sequence[Finding]) -> Done:
    names: dict[frozenset[str], str] = {}
    findings = [replace(each, dimension=names.setdefault(key_of(each.dimension), each.dimension)) for each in findings]
    sound = [each for each in findings if each.aside in ("", Aside.UNCONFIRMED)]
    grounded = [each for each in sound if not (each.aside and each.kind == Source.Kind.MODEL)]
    rules = [Block("rule", rule, 0, each.citations) for rule, each in rules_from(grounded, advice=_("advice"))]
    questions = list({block.text: block for block in _open(topic, findings)}.values())[:MOST_OPEN]
    blocks = [
        Block("heading", topic[:1].upper() + topic[1:], 1),
        Block("heading", _("Outline"), 2),
        *_outline(sound),
        Block("heading", _("Proposed rules"), 2),
        *rules,
        Block("heading", _("Open questions"), 2),
        *questions,
    ]
    blocks = without_empty_sections(blocks)
    if any(each.aside in (Aside.BOUNDARY, Aside.STANCE, Aside.CONFLICT) for each in findings):
        blocks.append(Block("note", asides_told(findings)))
    return finished(blocks, rules=[each.text for each in rules], open=[each.text for each in questions])


def asides_told(findings: Sequence[Finding]) -> str:
    counts = Counter(each.aside for each in findings)
    return _(
        "Set aside: %(boundary)d for a boundary, %(stance)d for a firm stance, %(conflict)d for differing from "
        "the documents or beliefs."
    ) % {each.value: counts[each.value] for each in Aside}


def _outline(findings: Sequence[Finding]) -> Iterator[Block]:
    dimensions = defaultdict(list)
    for each in sorted(findings, key=lambda each: not each.dimension):
        if not each.further:
            dimensions[each.dimension or _("Other conditions")].append(each)
    for name, own in dimensions.items():
        yield Block("heading", name[:1].upper() + name[1:], 3)
        implied = {each.subject for each in own if each.implies}
        stated = [each for each in own if each.implies or (each.state and each.subject not in implied)]
        lines: dict[str, Finding] = {}
        for each in stated:
            lines.setdefault(f"{each.state} → {each.answer}" if each.implies else each.state, each)
        for line, each in (lines or {own[0].sentence: own[0]}).items():
            source = _("%(source)s, unconfirmed") % {"source": each.source} if each.aside else each.source
            yield Block("item", f"{line} ({source})" if each.kind or not each.citations else line, 0, each.citations)


def _open(topic: str, findings: Sequence[Finding]) -> Iterator[Block]:
    heard = [replace(each, aside="") if each.aside == Aside.UNCONFIRMED else each for each in findings]
    for each in findings:
        about = {"source": each.source, "said": each.sentence}
        if each.aside == Aside.CONFLICT:
            text = _("%(source)s says “%(said)s”, which differs from what is known. Which holds?") % about
            yield Block("item", text, 0, each.citations)
    yield from (Block("item", each.worded(topic)) for each in unanswered(heard))
    yield from (Block("item", each.further) for each in findings if each.further and not each.aside)
    for each in findings:
        if each.aside == Aside.UNCONFIRMED and each.implies:
            text = _("%(source)s says “%(said)s”, which nothing confirms. Is it right?") % {
                "source": each.source,
                "said": each.sentence,
            }
            yield Block("item", text, 0, each.citations)
