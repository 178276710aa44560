"""Writes a tree as text that parses to the same tree."""

from decimal import Decimal

from brainhub.rules.ordering import RuleSet
from brainhub.rules.syntax import And, AtLeast, Compare, Conclusion, Condition, Holds, In, Not, Or, Rule, Value
from brainhub.rules.tokens import is_bare


def show(node: RuleSet | Rule | Condition | Conclusion) -> str:
    match node:
        case RuleSet():
            return "\n".join(map(show, node))
        case Rule(condition, conclusions):
            return f"IF {show(condition)} THEN {' AND '.join(map(show, conclusions))}"
        case Conclusion(name, value, True):
            return f"NOT {show(Conclusion(name, value))}"
        case Conclusion(name, value):
            return _word(name) if value is None else f"{_word(name)} = {_word(value)}"
        case Holds(name):
            return _word(name)
        case Compare(name, operator, value):
            return f"{_word(name)} {operator} {_word(value)}"
        case In(name, values):
            return f"{_word(name)} IN ({', '.join(map(_word, values))})"
        case Not(In(name, values)):
            return f"{_word(name)} NOT IN ({', '.join(map(_word, values))})"
        case Not(Not(In()) as part):
            return f"NOT {show(part)}"
        case Not(part):
            return f"NOT {_bracket(part, (And, Or, Not))}"
        case And(parts):
            return " AND ".join(_bracket(part, (And, Or)) for part in parts)
        case Or(parts):
            return " OR ".join(_bracket(part, (Or,)) for part in parts)
        case AtLeast(count, parts):
            return f"AT LEAST {count} OF ({', '.join(map(show, parts))})"


def _bracket(part: Condition, kinds: tuple[type, ...]) -> str:
    return f"({show(part)})" if isinstance(part, kinds) else show(part)


def _word(word: Value) -> str:
    if isinstance(word, Decimal):
        return format(word, "f")
    if is_bare(word):
        return word
    return '"' + word.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'
