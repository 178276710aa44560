"""Lays rules out from findings to conclusions, for a template to draw. No Django."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, islice
from statistics import fmean

from avatars.expertise.bone.grounds import with_grounds
from avatars.expertise.skeleton import Skeleton
from avatars.expertise.vocabulary import RED_FLAG, Role, fold
from brainhub.rules import Conclusion, Rule, show
from brainhub.rules.syntax import Check, Compare, Condition, Not, values_of

RULES_DRAWN = 24
INPUTS_DRAWN = 12  # Of one rule.
NAMES_OFFERED = 300
ROW, LANE, GAP, MARGIN = 38, 10, 44, 20
LETTER, PADDING, LABEL = 7, 20, 30  # Pixels of a narrow letter and around a label; narrow letters of a label.


@dataclass(slots=True)
class Node:
    kind: str  # finding, derived, outcome, forbidden, red-flag, rule or shared
    label: str
    title: str
    focus: str = ""  # What to ask for, to draw the rules around it.
    line: int | None = None  # Of one of the avatar's own rules.
    column: int = 0
    x: int = 0
    y: int = 0
    width: int = 0

    @property
    def centre(self) -> int:
        return self.x + self.width // 2


@dataclass(frozen=True, slots=True)
class Edge:
    start: int  # An index in `nodes`.
    end: int
    path: str
    negated: bool


@dataclass(frozen=True, slots=True)
class Graph:
    nodes: list[Node]
    edges: list[Edge]
    width: int
    height: int
    drawn: int  # Rules.
    total: int
    names: list[str]  # To focus on.


def graph_of(skeleton: Skeleton, focus: str = "") -> Graph:
    """A few rules with those that they rest on: the rules that name `focus`, or else those that end a chain."""
    rules, layout = skeleton.rules, _Layout(skeleton)
    if wanted := fold(focus):
        wanted = fold(term.name) if (term := skeleton.vocabulary.get(focus)) else wanted
        starts = [index for index, rule in enumerate(rules) if wanted in layout.words(rule)]
    else:
        read = {name for rule in rules for name in rule.reads}
        starts = sorted(range(len(rules)), key=lambda index: not read.isdisjoint(rules.rules[index].concludes))
    chosen: dict[int, None] = {}
    for start in starts:
        if len(chosen) >= RULES_DRAWN:
            break
        if start not in chosen:
            chosen |= dict.fromkeys(sorted(islice(with_grounds(rules, [start]), RULES_DRAWN - len(chosen))))
    layout.add(list(chosen))
    names = dict.fromkeys(layout.end(each).focus for rule in rules for each in rule.conclusions)
    names |= dict.fromkeys(term.name for term in skeleton.vocabulary)
    width, height = layout.spread()
    return Graph(layout.nodes, layout.edges(), width, height, len(chosen), len(rules), list(names)[:NAMES_OFFERED])


class _Layout:
    def __init__(self, skeleton: Skeleton) -> None:
        self.skeleton = skeleton
        self.nodes: list[Node] = []
        self.links: list[tuple[Node, Node, bool]] = []
        self.named: dict[str, Node] = {}
        self.lanes: dict[tuple[int, int], int] = {}  # The height at which a node's edges cross a column.
        self.lefts: list[int] = []
        self.free: dict[int, int] = defaultdict(lambda: MARGIN)

    def words(self, rule: Rule) -> set[str]:
        """All by which the rule can be looked up."""
        uses = (*rule.conclusions, *(check for check, _ in _tested(rule.condition)))
        values = [(use.name, value) for use in uses for value in values_of(use)]
        words = (*(use.name for use in uses), *(f"{name} = {value}" for name, value in values))
        return {*map(fold, words), *(fold(str(value)) for _, value in values)}

    def end(self, conclusion: Conclusion) -> Node:
        name, term = conclusion.name, self.skeleton.vocabulary.get(conclusion.name)
        if name == RED_FLAG:
            return Node("red-flag", "", f"⚑ {conclusion.value or name}", name)
        if term is None or term.role != Role.OUTCOME:
            return Node(term.role if term else Role.FINDING, "", name, name)
        said = name if conclusion.value is None else f"{name} = {conclusion.value}"
        return Node("forbidden", "", f"⊘ {said}", said) if conclusion.forbids else Node("outcome", "", said, said)

    def add(self, chosen: list[int]) -> None:
        rules = self.skeleton.rules
        depths: dict[str, int] = defaultdict(int)  # Of the last rule that concludes a name.
        columns, drawn = {}, set(chosen)
        for index in (each for each in rules.order if each in drawn):
            columns[index] = 1 + max(depths[name] for name in rules.rules[index].reads)
            depths |= {name: max(depths[name], columns[index] + 1) for name in rules.rules[index].concludes}
        ends: dict[str, int] = defaultdict(int)
        for index in chosen:
            for node in map(self.end, rules.rules[index].conclusions):
                ends[node.title] = max(ends[node.title], columns[index] + 1)
        for index in sorted(chosen, key=columns.__getitem__):
            self._add_rule(index, columns[index], ends)

    def _add_rule(self, index: int, column: int, ends: dict[str, int]) -> None:
        rule, own = self.skeleton.rules.rules[index], self.skeleton.origins[index] is None
        inputs = {}
        for check, negated in _tested(rule.condition):
            for value in values_of(check) or (None,):
                node = self.end(Conclusion(check.name, value))
                inputs[node.title] = node, negated
        sources = list(inputs.values())[:INPUTS_DRAWN]
        if len(inputs) > INPUTS_DRAWN:
            sources.append((Node("finding", "", f"… +{len(inputs) - INPUTS_DRAWN} ({rule.line})"), False))
        near = [self.named[node.title].y for node, _ in sources if node.title in self.named]
        placed = [(self._once(node, column - 1, fmean(near or [0])), negated) for node, negated in sources]
        hub = Node("rule", str(rule.line), show(rule), line=rule.line) if own else Node("shared", "L4", show(rule))
        self._place(hub, column, fmean(node.y for node, _ in placed))
        for node, negated in placed:
            self._link(node, hub, negated)
        for conclusion in rule.conclusions[:INPUTS_DRAWN]:
            node = self.end(conclusion)
            self._link(hub, self._once(node, ends[node.title], hub.y), conclusion.forbids)

    def _link(self, source: Node, target: Node, negated: bool) -> None:
        """An edge that skips a column gets a lane in it, so that it never seems to enter a node there."""
        self.links.append((source, target, negated))
        for column in range(source.column + 1, target.column):
            if (id(source), column) not in self.lanes:
                self.lanes[id(source), column] = y = max(source.y, self.free[column] - ROW // 2 + LANE // 2)
                self.free[column] = y + ROW // 2 + LANE // 2

    def _once(self, node: Node, column: int, y: float) -> Node:
        if node.title not in self.named:
            self.named[node.title] = self._place(node, column, y)
        return self.named[node.title]

    def _place(self, node: Node, column: int, y: float) -> Node:
        node.column, node.y = column, max(round(y), self.free[column])
        node.label = node.label or _shortened(node.title)
        self.free[column] = node.y + ROW
        self.nodes.append(node)
        return node

    def spread(self) -> tuple[int, int]:
        """Gives each column the width of its longest label, and returns the size of the whole."""
        widths = [0] * (1 + max(self.free, default=0))
        for node in self.nodes:
            widths[node.column] = max(widths[node.column], sum(map(_width, node.label)) * LETTER + PADDING)
        self.lefts = lefts = list(accumulate((width + GAP for width in widths), initial=2))
        for node in self.nodes:
            node.x, node.width = lefts[node.column], widths[node.column]
        return lefts[-1] - GAP + 2, max([MARGIN, *self.lanes.values(), *(node.y for node in self.nodes)]) + MARGIN

    def edges(self) -> list[Edge]:
        edges, places = [], {id(node): place for place, node in enumerate(self.nodes)}
        for source, target, negated in self.links:
            path, y = f"M{source.x + source.width} {source.y}", source.y
            for column in range(source.column + 1, target.column + 1):
                x, next_y = self.lefts[column], target.y if column == target.column else self.lanes[id(source), column]
                path += f"H{x - GAP}C{x - GAP // 2} {y} {x - GAP // 2} {next_y} {x} {next_y}"
                y = next_y
            edges.append(Edge(places[id(source)], places[id(target)], path, negated))
        return edges


def _tested(condition: Condition, negated: bool = False) -> Iterator[tuple[Check, bool]]:
    if isinstance(condition, Check):
        yield condition, negated != (isinstance(condition, Compare) and condition.operator == "!=")
    elif isinstance(condition, Not):
        yield from _tested(condition.part, not negated)
    else:
        for part in condition.parts:
            yield from _tested(part, negated)


def _width(character: str) -> int:
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def _shortened(text: str) -> str:
    fitting = sum(1 for width in accumulate(map(_width, text[: LABEL + 1])) if width <= LABEL)
    return text if fitting == len(text) else f"{text[: fitting - 1]}…"
