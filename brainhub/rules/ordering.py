from collections.abc import Iterable, Iterator
from graphlib import CycleError, TopologicalSorter

from brainhub.rules.errors import RuleError
from brainhub.rules.syntax import Rule

NAMES_SHOWN = 10


class RuleSet:
    """Rules, and an order in which each comes after all that conclude what it tests. Rules in a circle are refused."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        self.rules = tuple(rules)
        self.concluded = frozenset(name for rule in self.rules for name in rule.concludes)
        # Names are nodes too, or many rules on either side of one name would need an edge for every pair.
        graph: TopologicalSorter[int | str] = TopologicalSorter()
        for index, rule in enumerate(self.rules):
            graph.add(index, *(name for name in rule.reads if name in self.concluded))
            for name in rule.concludes:
                graph.add(name, index)
        try:
            self.order = tuple(node for node in graph.static_order() if isinstance(node, int))
        except CycleError as error:
            raise self._circle(error.args[1][1:]) from None

    def __iter__(self) -> Iterator[Rule]:
        return iter(self.rules)

    def __len__(self) -> int:
        return len(self.rules)

    @property
    def inputs(self) -> list[str]:
        """The names that are tested, and that no rule concludes."""
        return list(dict.fromkeys(name for rule in self.rules for name in rule.reads if name not in self.concluded))

    def _circle(self, nodes: list[int | str]) -> RuleError:
        last = self.rules[max(node for node in nodes if isinstance(node, int))]
        names = [node for node in nodes if isinstance(node, str)]
        shown = [*names[:NAMES_SHOWN], *["…"] * (len(names) > NAMES_SHOWN), names[0]]
        return RuleError("cycle", last.line, last.column, names=" → ".join(shown))
