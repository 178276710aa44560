from decimal import Decimal

import pytest

from brainhub.rules import RuleError, parse, show
from brainhub.rules.syntax import Compare, Conclusion, checks
from brainhub.rules.tokens import MAX_CHARACTERS, MAX_DEPTH, MAX_RULES

SAMPLE = """\
IF temperature >= 38.5 AND NOT "took antipyretic" THEN fever
IF AT LEAST 2 OF (cough, sputum IN (yellow, green), "chest pain") THEN chest_signs
IF fever AND (chest_signs OR breathing = fast) THEN conclusion = pneumonia"""


def test_rules_print_as_they_were_written():
    rules = parse(f"\ufeff# A comment.\r\n\r\n{SAMPLE}  # Another.\n")

    assert show(rules) == SAMPLE
    assert [rule.line for rule in rules] == [3, 4, 5]
    assert rules.inputs == ["temperature", "took antipyretic", "cough", "sputum", "chest pain", "breathing"]
    assert next(checks(rules.rules[0].condition)) == Compare("temperature", ">=", Decimal("38.5"))


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("if a And not b oR c then d.", "IF a AND NOT b OR c THEN d"),
        ("IF a\n  AND b\nTHEN c, d = 1", "IF a AND b THEN c AND d = 1"),
        ("IF iffy AND order AND notes == in-stock THEN android", "IF iffy AND order AND notes = in-stock THEN android"),
        ("IF rate <> 90-100 AND x<-.5 THEN y", "IF rate != 90-100 AND x < -0.5 THEN y"),
        ("IF crohn's AND a not in ('b c') THEN y", 'IF crohn\'s AND a NOT IN ("b c") THEN y'),
        ("如果体温≥３８．５并且没有咳嗽，那么发烧。", "IF 体温 >= 38.5 AND NOT 咳嗽 THEN 发烧"),
        (
            "如果体温大于或等于38且食欲不振或月经不规则那么证型＝虚",
            "IF 体温 >= 38 AND 食欲不振 OR 月经不规则 THEN 证型 = 虚",
        ),
        (
            "如果至少两项（咳嗽、痰属于（黄，绿）、“胸 痛”）那么肺热",
            'IF AT LEAST 2 OF (咳嗽, 痰 IN (黄, 绿), "胸 痛") THEN 肺热',
        ),
        ("若 非典型 与 非 头痛 则 复诊", "IF 非典型 AND NOT 头痛 THEN 复诊"),
        ("IF a THEN b != c, never d = 1 AND FORBID e = f", "IF a THEN NOT b = c AND NOT d = 1 AND NOT e = f"),
        ("如果怀孕，那么禁用 处方 = 麻黄汤", "IF 怀孕 THEN NOT 处方 = 麻黄汤"),
        ("如果怀孕那么处方不等于麻黄汤且禁止“处方”＝甲", "IF 怀孕 THEN NOT 处方 = 麻黄汤 AND NOT 处方 = 甲"),
        (
            "IF a THEN forbid, never = forbid, 禁用麻黄, 禁止",
            "IF a THEN forbid AND never = forbid AND 禁用麻黄 AND 禁止",
        ),
        ("IF发烧AND咳嗽THEN感冒", "IF 发烧 AND 咳嗽 THEN 感冒"),
    ],
)
def test_other_spellings_mean_the_same(written, meant):
    assert show(parse(written)) == meant


def test_quoted_text_is_kept_as_it_is():
    (rule,) = parse('如果 急 那么 reply = “请稍等，如果 #1 不行（ＯＫ）。” 且 note = "a \\"b\\"\\nc"')

    assert rule.conclusions == (Conclusion("reply", "请稍等，如果 #1 不行（ＯＫ）。"), Conclusion("note", 'a "b"\nc'))


@pytest.mark.parametrize(
    ("text", "code", "line", "column"),
    [
        ("IF a THEN b\nIF chest pain THEN c", "unexpected", 2, 10),
        ("a THEN b", "unexpected", 1, 1),
        ("IF a > high THEN b", "unexpected", 1, 8),
        ("IF a THEN\n\nIF b THEN c", "incomplete", 1, 10),
        ("IF a THEN NEVER aspirin", "bare_prohibition", 1, 17),
        ("IF a THEN NOT b != c", "unexpected", 1, 17),
        ("IF a AND never b THEN c", "unexpected", 1, 16),
        ("如果发烧", "incomplete", 1, 5),
        ("IF (a OR b THEN c", "unexpected", 1, 12),
        ('IF "a THEN b', "open_quote", 1, 4),
        ('IF " " THEN b', "empty_quote", 1, 4),
        ("IF a & b THEN c", "bad_character", 1, 6),
        ("\n# \x00", "bad_character", 2, 3),
        ('IF "\ud800" THEN c', "bad_character", 1, 5),
        ("IF AT LEAST 3 OF (a, b) THEN c", "bad_count", 1, 13),
        ("IF AT LEAST 1.5 OF (a, b) THEN c", "bad_count", 1, 13),
        ("IF a THEN b\nIF x THEN y\n IF NOT B THEN a", "cycle", 3, 2),
        pytest.param("IF " + "(" * 100_000, "too_deep", 1, 4 + MAX_DEPTH, id="deep"),
        pytest.param("IF " + "NOT " * 100_000, "unexpected", 1, 8, id="negations"),
        pytest.param("IF " + "a" * 100_000, "long_word", 1, 4, id="word"),
        pytest.param("#" * (MAX_CHARACTERS + 1), "too_long", 1, 1, id="long"),
        pytest.param("IF a THEN b\n" * (MAX_RULES + 1), "too_many", MAX_RULES + 1, 1, id="many"),
    ],
)
def test_a_fault_names_its_line_and_column(text, code, line, column):
    with pytest.raises(RuleError) as caught:
        parse(text)

    assert (caught.value.code, caught.value.line, caught.value.column) == (code, line, column)


def test_a_fault_says_what_was_expected():
    with pytest.raises(RuleError, match=r"Line 1, column 8: Expected a number, but found “high”\."):
        parse("IF a > high THEN b")
