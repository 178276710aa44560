import pytest

from brainhub.rules import Conclusion, evaluate, parse, show

RULES = parse("""
    IF fever AND (chest_signs OR breathing = fast) THEN conclusion = pneumonia
    IF temperature >= 38.5 AND NOT "took antipyretic" THEN fever
    IF shivering THEN fever
    IF AT LEAST 2 OF (cough, sputum IN (yellow, green), "chest pain") THEN chest_signs
""")


def test_conclusions_chain_in_whatever_order_they_were_written():
    result = evaluate(RULES, {"Temperature": "39", "took antipyretic": "no", "cough": True, "sputum": "GREEN"})

    assert result.conclusions == [Conclusion("conclusion", "pneumonia"), Conclusion("fever"), Conclusion("chest_signs")]
    assert result.derivation("conclusion", "pneumonia") == [1, 3, 0]
    assert [show(ground.condition) for ground in result.outcomes[3].grounds()] == ["cough", "sputum IN (yellow, green)"]


def test_an_unknown_result_names_what_is_still_to_be_found_out():
    result = evaluate(RULES, {"temperature": 39, "shivering": False})

    assert result.truth("fever") is None
    assert result.derivation("fever") == [1]
    assert [show(ground.condition) for ground in result.outcomes[1].grounds()] == ['"took antipyretic"']


def test_a_conclusion_is_false_once_all_its_rules_are():
    result = evaluate(RULES, {"temperature": 37, "shivering": "否"})

    assert (result.truth("conclusion", "pneumonia"), result.truth("fever", "no")) == (False, True)
    assert result.derivation("conclusion", "pneumonia") == [1, 2, 0]


def test_a_given_fact_stands():
    result = evaluate(RULES, {"fever": False, "shivering": True})

    assert (result.truth("fever"), result.conclusions, result.derivation("fever")) == (False, [], [])


@pytest.mark.parametrize(
    ("condition", "x", "truth"),
    [
        ("NOT x", None, None),
        ("x", "", None),
        ("x > 1", float("nan"), None),
        ("x > 1", "high", None),
        ("x = 0.1", 0.1, True),
        ("x = 2", "2.0", True),
        ("x = yes", 1, True),
        ("x = no", "high", False),
        ("x = a AND x = b", ["a", "b"], True),
        ("x != a", ["a", "b"], False),
        ("x = a", [], False),
        ("x < 2 AND x > 8", {1, 5, 9}, True),
        ("x OR y", True, True),
        ("x AND y", False, False),
        ("x AND y", True, None),
        ("AT LEAST 2 OF (x, NOT x, y)", True, None),
        ("AT LEAST 2 OF (x, x, y)", False, False),
    ],
)
def test_conditions_are_true_false_or_unknown(condition, x, truth):
    assert evaluate(parse(f"IF {condition} THEN z"), {"x": x}).truth("z") is truth


def test_a_long_chain_needs_no_recursion():
    rules = parse("\n".join(f"IF n{i} THEN n{i + 1}" for i in reversed(range(3000))))

    assert evaluate(rules, {"n0": True}).derivation("n3000") == list(reversed(range(3000)))
