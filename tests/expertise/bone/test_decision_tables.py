import io

import pytest
from openpyxl import Workbook

from avatars.expertise.bone.tables import read_decisions
from avatars.expertise.vocabulary import Kind, Term, Vocabulary

TERMS = Vocabulary([Term("cough"), Term("heat", Kind.NUMBER), Term("band", Kind.CHOICE, values=("20-29", "a, b"))])


def read(text, encoding="utf-8"):
    decisions = read_decisions(text.encode(encoding), TERMS)
    return list(decisions.lines), [(each.row, each.message) for each in decisions.problems]


@pytest.mark.parametrize(
    ("header", "cell", "condition"),
    [
        ("heat", ">= 38.5", "heat >= 38.5"),
        ("heat (℃)", "≥３８,５℃", "heat >= 38.5"),
        ("heat", "38-39", "heat >= 38 AND heat <= 39"),
        ("heat", "-5 to -1", "heat >= -5 AND heat <= -1"),
        ("heat", "> 38 and < 39", "heat > 38 AND heat < 39"),
        ("年龄", "65岁以上", "年龄 >= 65"),
        ("price", "> 1,200", "price > 1200"),
        ("cough", "否", "NOT cough"),
        ("chest pain", "X", '"chest pain"'),
        ("sputum", "yellow, green", "sputum IN (yellow, green)"),
        ("sputum", "not yellow or green", "sputum NOT IN (yellow, green)"),
        ("band", "20-29", "band = 20-29"),
        ("IF diagnosis", "flu", "diagnosis = flu"),
    ],
)
def test_a_cell_becomes_a_condition(header, cell, condition):
    assert read(f'{header},other,result\n"{cell}",-,good') == ([f"IF {condition} THEN result = good"], [])


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("> high,yes,flu", "“> high” under “heat”"),
        ("39-38,yes,flu", "lower number"),
        ("2026-01-03,yes,flu", "This is a date"),
        ('"38,5",yes,flu', "decimal point"),
        ("38,maybe,flu", "Write yes or no"),
        ("38,yes,-", "no conclusion"),
        (",,flu", "no condition"),
        ("38,yes,flu,cold", "under no header"),
    ],
)
def test_a_bad_row_is_reported_by_its_number(row, words):
    lines, ((number, message),) = read(f"heat,cough,conclusion\n\n{row}\n37,no,cold")

    assert (lines, number) == (["IF heat = 37 AND NOT cough THEN conclusion = cold"], 3)
    assert words in message


def test_a_chinese_table_can_conclude_forbid_and_warn():
    text = "辨证表\n序号;怕冷;证型;处方;危险信号;备注\n1;是;风寒;禁用 麻黄汤;;孕妇\n2;否;;;请就医，勿等。"

    assert read(text, "gb18030") == (
        [
            "IF 怕冷 THEN 证型 = 风寒 AND NOT 处方 = 麻黄汤  # 1; 孕妇",
            'IF NOT 怕冷 THEN 危险信号 = "请就医，勿等。"  # 2',
        ],
        [],
    )


def test_a_workbook_may_say_if_and_then_above_its_header():
    book, file = Workbook(), io.BytesIO()
    for row in (["IF", None, "THEN"], ["heat", "cough", "fever", "advice"], [38.5, True, "yes", "rest"]):
        book.active.append(row)
    book.create_sheet("About").append(["Made up."])
    book.save(file)

    decisions = read_decisions(file.getvalue(), TERMS)

    assert decisions.lines == ("IF heat = 38.5 AND cough THEN fever AND advice = rest",)
    assert [each.sheet for each in decisions.problems] == ["About"]


def test_a_column_after_a_conclusion_is_another_unless_it_is_a_known_finding():
    lines, _ = read("rash,diagnosis,advice,cough\nyes,measles,rest,no")

    assert lines == ["IF rash AND NOT cough THEN diagnosis = measles AND advice = rest"]
