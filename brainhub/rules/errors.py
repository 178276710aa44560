MESSAGES = {
    "too_long": "Rules can take up to %(limit)s characters.",
    "too_many": "There can be up to %(limit)s rules.",
    "too_deep": "Brackets can be nested up to %(limit)s deep.",
    "long_word": "A name or value can take up to %(limit)s characters.",
    "bad_character": "The character %(character)s cannot be used here.",
    "open_quote": "This quotation mark is not closed on its line.",
    "empty_quote": "There is nothing between these quotation marks.",
    "unexpected": "Expected %(expected)s, but found “%(found)s”.",
    "incomplete": "The rule stops too soon. Expected %(expected)s.",
    "bad_count": "AT LEAST needs a whole number from 1 to %(limit)s, the number of its conditions.",
    "bare_prohibition": "A prohibition names an outcome and a value, as in: THEN NOT treatment = aspirin",
    "cycle": "These conclusions depend on one another in a circle: %(names)s.",
}
# What `expected` can name, besides keywords and signs.
KINDS = {"name": "a name", "value": "a value", "number": "a number", "comparison": "a comparison"}


class RuleError(ValueError):
    """A fault in the text of rules. `code`, `params` and `expected` let a caller word it in another language."""

    def __init__(self, code: str, line: int, column: int, expected: tuple[str, ...] = (), **params: str | int) -> None:
        self.code, self.line, self.column, self.expected, self.params = code, line, column, expected, params
        choices = " or ".join(KINDS.get(kind, f"“{kind}”") for kind in expected)
        self.message = MESSAGES[code] % {**params, "expected": choices}
        super().__init__(f"Line {line}, column {column}: {self.message}")
