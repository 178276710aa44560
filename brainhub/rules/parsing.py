from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedToken, v_args
from lark.lexer import Lexer

from brainhub.rules.errors import RuleError
from brainhub.rules.ordering import RuleSet
from brainhub.rules.syntax import And, AtLeast, Compare, Conclusion, Condition, Holds, In, Not, Or, Rule, Value
from brainhub.rules.tokens import error_at, tokens

_GRAMMAR = """
    start: rule*
    rule: IF any _THEN conclusion ((_AND | _COMMA) conclusion)* _STOP?
    conclusion: NAME (_IS value)?
        | _NOT NAME (_IS value)? -> prohibition
        | NAME _IS_NOT value -> prohibition

    ?any: all (_OR all)*
    ?all: term (_AND term)*
    ?term: atom | _NOT atom -> negation
    ?atom: _OPEN any _CLOSE
        | _AT_LEAST NUMBER _OF _OPEN any (_COMMA any)* _CLOSE -> at_least
        | NAME -> holds
        | NAME _IS value -> equal
        | NAME _IS_NOT value -> unequal
        | NAME ORDER NUMBER -> order
        | NAME _IN values -> among
        | NAME (_NOT _IN | _NOT_IN) values -> outside
    values: _OPEN value (_COMMA value)* _CLOSE
    value: NAME | NUMBER

    %declare IF _THEN _AND _OR _NOT _IN _NOT_IN _AT_LEAST _OF _IS _IS_NOT ORDER NAME NUMBER _OPEN _CLOSE _COMMA _STOP
"""
# What an error offers in place of what it found, in this order.
_HINTS = {
    "NAME": "name",
    "NUMBER": "number",
    "IF": "IF",
    "_THEN": "THEN",
    "_AND": "AND",
    "_OR": "OR",
    "ORDER": "comparison",
    "_IN": "IN",
    "_OF": "OF",
    "_OPEN": "(",
    "_CLOSE": ")",
}


def parse(text: str) -> RuleSet:
    """The rules that a text holds. Raises RuleError at its first fault."""
    try:
        rules: Any = _parser().parse(text)
    except UnexpectedToken as error:
        raise _explain(error, text) from None
    return RuleSet(rules)


def _explain(error: UnexpectedToken, text: str) -> RuleError:
    accepted = error.accepts
    expected = ("value",) if accepted >= {"NAME", "NUMBER"} else tuple(_HINTS[t] for t in _HINTS if t in accepted)
    found = error.token
    if found.type not in ("IF", "$END"):
        return RuleError("unexpected", found.line or 1, found.column or 1, expected, found=found[:40])
    # The fault is where the rule broke off, and not where the next one begins.
    last = found
    if found.type == "IF":
        for token in tokens(text):
            if token.start_pos == found.start_pos:
                break
            last = token
    return RuleError("incomplete", last.end_line or 1, last.end_column or 1, expected)


class _Lexer(Lexer):
    def __init__(self, configuration: object) -> None:
        """Lark passes its terminals, of which the grammar defines none."""

    def lex(self, text: str) -> Iterator[Token]:  # type: ignore[override]
        return tokens(text)


@v_args(inline=True)
class _Builder(Transformer):
    def start(self, *rules: Rule) -> tuple[Rule, ...]:
        return rules

    def rule(self, keyword: Token, condition: Condition, *conclusions: Conclusion) -> Rule:
        return Rule(condition, conclusions, keyword.line or 1, keyword.column or 1)

    def conclusion(self, name: Token, value: Value | None = None) -> Conclusion:
        return Conclusion(name.value, value)

    def prohibition(self, name: Token, value: Value | None = None) -> Conclusion:
        if value is None:
            raise RuleError("bare_prohibition", name.line or 1, name.column or 1)
        return Conclusion(name.value, value, forbids=True)

    def any(self, *parts: Condition) -> Or:
        return Or(parts)

    def all(self, *parts: Condition) -> And:
        return And(parts)

    def negation(self, part: Condition) -> Not:
        return Not(part)

    def at_least(self, written: Token, *parts: Condition) -> AtLeast:
        count = Decimal(written)
        if not 1 <= count <= len(parts) or count != int(count):
            raise error_at(written, "bad_count", limit=len(parts))
        return AtLeast(int(count), parts)

    def holds(self, name: Token) -> Holds:
        return Holds(name.value)

    def equal(self, name: Token, value: Value) -> Compare:
        return Compare(name.value, "=", value)

    def unequal(self, name: Token, value: Value) -> Compare:
        return Compare(name.value, "!=", value)

    def order(self, name: Token, operator: Token, number: Token) -> Compare:
        return Compare(name.value, operator.value, Decimal(number))

    def among(self, name: Token, values: tuple[Value, ...]) -> In:
        return In(name.value, values)

    def outside(self, name: Token, values: tuple[Value, ...]) -> Not:
        return Not(In(name.value, values))

    def values(self, *values: Value) -> tuple[Value, ...]:
        return values

    def value(self, token: Token) -> Value:
        return Decimal(token) if token.type == "NUMBER" else token.value


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", lexer=_Lexer, transformer=_Builder())
