"""Joins rules to a vocabulary: the terms that they imply, and their names in the vocabulary's spelling. No Django."""

from dataclasses import replace
from decimal import Decimal

from avatars.expertise.vocabulary import (
    DIAGNOSES,
    MENTIONS,
    NO,
    RED_FLAG,
    YES,
    Kind,
    Role,
    Term,
    Vocabulary,
    fold,
    is_treatment,
)
from brainhub.rules import Conclusion, RuleSet
from brainhub.rules.syntax import And, AtLeast, Check, Compare, Condition, Holds, In, Not, Or, Value, checks

_RESERVED = {
    **dict.fromkeys(["red flag", "危险信号", "危險信號", "红旗"], RED_FLAG),
    **dict.fromkeys(["mentions", "提到"], MENTIONS),
}


def implied(vocabulary: Vocabulary, rules: RuleSet) -> Vocabulary:
    """The vocabulary, with the terms and values that only the rules name."""
    uses: dict[str, list[Check | Conclusion]] = {}
    for rule in rules:
        for use in (*checks(rule.condition), *rule.conclusions):
            known, word = vocabulary.get(use.name), fold(use.name)
            if known or word not in _RESERVED:
                uses.setdefault(fold(known.name) if known else DIAGNOSES[0] if word in DIAGNOSES else word, []).append(
                    use
                )
    terms = []
    # A diagnosis comes before a treatment, in whatever order their rules were written.
    for word, used in sorted(uses.items(), key=lambda item: is_treatment(item[0])):
        term = vocabulary.get(word) or _term_for(word, used)
        if term.blank:
            guessed = _term_for(word, used)
            term = replace(term, kind=guessed.kind, role=guessed.role)
        named = [str(value) for use in used for value in _values(use)] if term.kind in (Kind.CHOICE, Kind.SET) else []
        terms.append(term.with_values(named))
    whole = vocabulary.with_terms(terms)
    if whole.outcomes:
        return whole
    # With no outcome by name, what the rules end in is what they are for: `THEN decision = replace`.
    return whole.with_terms(
        Term.outcome(used[0].name).with_values(str(value) for use in used for value in _values(use))
        for word, used in uses.items()
        if not vocabulary.get(word) and _is_an_end(used)
    )


def _is_an_end(used: list[Check | Conclusion]) -> bool:
    """Given a value, and tested by no rule."""
    return all(isinstance(use, Conclusion) and use.value is not None for use in used) and any(
        isinstance(use, Conclusion) and not use.forbids for use in used
    )


def _term_for(word: str, used: list[Check | Conclusion]) -> Term:
    name, concluded = used[0].name, [use for use in used if isinstance(use, Conclusion)]
    if (word in DIAGNOSES or is_treatment(word)) and any(use.value is not None for use in concluded):
        return Term.outcome(name, Kind.SET if word in ("herbs", "药物", "用药") else Kind.CHOICE)
    role = Role.DERIVED if any(not use.forbids for use in concluded) else Role.FINDING
    values = [value for use in used for value in _values(use)]
    if any(isinstance(use, Compare) and use.operator not in ("=", "!=") for use in used):
        return Term(name, Kind.NUMBER, role)
    if values and all(isinstance(value, Decimal) for value in values):
        return Term(name, Kind.NUMBER, role)
    return Term(name, Kind.FLAG if all(fold(str(value)) in YES | NO for value in values) else Kind.CHOICE, role)


def _values(use: Check | Conclusion) -> tuple[Value, ...]:
    if isinstance(use, In):
        return use.values
    return () if isinstance(use, Holds) or use.value is None else (use.value,)


def bind(rules: RuleSet, vocabulary: Vocabulary) -> RuleSet:
    """The same rules in the same order, with synonyms and other spellings replaced. Raises RuleError for a circle."""

    def name(written: str) -> str:
        term = vocabulary.get(written)
        return term.name if term else _RESERVED.get(fold(written), written)

    def value(of: str, written: Value) -> Value:
        term = vocabulary.get(of)
        if term and term.kind == Kind.FLAG and fold(str(written)) in YES | NO:
            return "yes" if fold(str(written)) in YES else "no"
        return term.spell(str(written)) if term and term.kind in (Kind.CHOICE, Kind.SET) else written

    def condition(node: Condition) -> Condition:
        match node:
            case Holds():
                return Holds(name(node.name))
            case Compare(of, "=" | "!=" as operator, written):
                return Compare(name(of), operator, value(of, written))
            case Compare():
                return replace(node, name=name(node.name))
            case In(of, written_values):
                return In(name(of), tuple(value(of, each) for each in written_values))
            case Not(part):
                return Not(condition(part))
            case And() | Or() | AtLeast():
                return replace(node, parts=tuple(map(condition, node.parts)))

    def conclusion(node: Conclusion) -> Conclusion:
        return replace(node, name=name(node.name), value=None if node.value is None else value(node.name, node.value))

    return RuleSet(
        replace(rule, condition=condition(rule.condition), conclusions=tuple(map(conclusion, rule.conclusions)))
        for rule in rules
    )
