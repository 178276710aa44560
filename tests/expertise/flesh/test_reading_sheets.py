import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from avatars.expertise.flesh.lexicon import Lexicon
from avatars.expertise.flesh.sheets.headers import Use
from avatars.expertise.flesh.sheets.reading import Cause, read_workbook
from avatars.expertise.skeleton import skeleton_of
from avatars.expertise.vocabulary import Kind, Role, Term, Vocabulary
from brainhub.formats.sheets import SheetError


def read(content, terms=(), rules="", outcomes=()):
    stored = Vocabulary(terms)
    data = content.encode() if isinstance(content, str) else content
    return read_workbook(data, Lexicon(stored, skeleton_of(stored, rules).vocabulary), outcomes)


def column(*cells, header="sign", **known):
    """The first term, its values, and the numbers of the bad rows."""
    book = read(f"{header}\tconclusion\n" + "".join(f"{cell}\tflu\n" for cell in cells), **known)
    term = book.terms[0]
    return term, [case.findings.get(term.name) for case in book.cases()], [bad.row for bad in book.bad_rows]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["Yes", "NO", "是", "无", "TRUE", "?", ""], [True, False, True, False, True, None, None]),
        (["yes", ""], [True, None]),
        (["✓", "", "✓"], [True, False, True]),
        (["x", "", "X"], [True, False, True]),
        (["✓", "x", ""], [True, False, None]),
        (["+", "-"], [True, False]),
        (["+", "++", "-"], ["+", "++", "negative"]),
        (["present", "absent"], [True, False]),
        (["38,5", "1,250", "37"], [38.5, 1.25, 37]),
        (["1.250", "900,5"], [1250, 900.5]),
        (["Yes.", "no"], [True, False]),
        (["1,250", "900"], [1250, 900]),
        (["38 °C", "102.2 °F", "37°C", "#DIV/0!"], [38, 39, 37, None]),
        (["Yellow", "yellow", "yellow", "GREEN"], ["yellow", "yellow", "yellow", "GREEN"]),
        (["a", "t", "n", "c"], ["a", "t", "n", "c"]),
        (["absent", "absent", "absent", "upper"], ["absent", "absent", "absent", "upper"]),
        (["none", "dna", "80-89"], ["none", "dna", "80-89"]),
        (["2", "4", "more", "more"], ["2", "4", "more", "more"]),
        (["head; back", "back", "none"], [("head", "back"), ("back",), ()]),
        (["head, back", "back"], [("head", "back"), ("back",)]),
        (["pain, mild", "pain, sharp"], ["pain, mild", "pain, sharp"]),
    ],
)
def test_a_column_is_read_as_its_writer_meant_it(cells, values):
    assert column(*cells)[1:] == (values, [])


@pytest.mark.parametrize("cells", [["37", "3o.5", "39", "38"], ["yes", "yse", "no", "no"]])
def test_one_typo_is_a_bad_row_and_leaves_the_kind_alone(cells):
    term, values, bad = column(*cells)

    assert (term.kind in (Kind.NUMBER, Kind.FLAG), len(values), bad) == (True, 3, [3])


def test_a_header_in_fahrenheit_fills_a_finding_in_celsius():
    known = [Term("temperature", Kind.NUMBER, unit="°C")]

    assert column("102.2", "37 °C", header="Temperature (°F)", terms=known)[1] == [39, 37]


@pytest.mark.parametrize(
    ("first", "later", "values"),
    [
        (["0", "1"], ["3", "0"], [3, 0]),
        (["absent", "absent"], ["upper"], ["upper"]),
        (["", ""], ["12", "15"], [12, 15]),
        (["absent"], ["present"], [True]),
        (["yes", "no"], ["often", "no", "often"], ["often", "no", "often"]),
    ],
)
def test_a_later_sheet_may_bring_what_the_first_did_not_show(first, later, values):
    term = column(*first)[0]

    assert column(*later, terms=[term])[1:] == (values, [])


@pytest.mark.parametrize(("cells", "other"), [(["absent"], "upper"), ([""], "upper"), ([""], 4), (["0", "1"], 2)])
def test_a_consultation_may_state_what_the_sheet_did_not_show(cells, other):
    assert column(*cells)[0].read(other) is not None


@pytest.mark.parametrize(
    ("rule", "cells", "kind"),
    [("sign > 0", ["0", "1"], Kind.NUMBER), ("sign = iv", ["1", "2"], Kind.CHOICE), ("sign", ["a", "b"], Kind.CHOICE)],
)
def test_kinds_agree_with_the_rules_where_the_cells_allow(rule, cells, kind):
    assert column(*cells, rules=f"IF {rule} THEN conclusion = flu")[0].kind == kind


@pytest.mark.parametrize(
    ("header", "named", "outcomes"),
    [
        ("date,class,m36,conclusion", [], ["conclusion"]),
        ("a,b,result,Class", [], ["Class"]),
        ("medication,a,Diagnosis,treatment", [], ["Diagnosis", "treatment"]),
        ("发热,咳嗽,证型,方剂", [], ["证型", "方剂"]),
        ("a,b,fault,repair", ["Fault", "repair"], ["fault", "repair"]),
    ],
)
def test_outcomes_are_known_by_their_headers(header, named, outcomes):
    book = read(f"{header}\np,q,r,s\n", outcomes=named)

    assert [term.name for term in book.terms if term.role == Role.OUTCOME] == outcomes
    assert len(book.terms) == 4


def test_a_prescription_is_a_set_and_a_conclusion_with_a_comma_is_not():
    book = read('fever,conclusion,处方\nyes,"Flu, type A",桂枝、白芍\nno,type A,甘草 桂枝\n')

    assert [case.outcomes for case in book.cases()] == [
        {"conclusion": "Flu, type A", "处方": ("桂枝", "白芍")},
        {"conclusion": "type A", "处方": ("甘草", "桂枝")},
    ]


def test_a_title_totals_and_notes_are_no_cases_and_every_row_is_accounted_for():
    book = read(
        "Clinic log\n\nCase no.,Doctor,Patient name,Seen,age,age,,conclusion\n"
        "7,Senior,A,2024-03-01,40,4,q,flu\n\n8,Junior,B,2024-03-02,50,5,,cold\n9,Junior,C,,60,6,,\n"
        "10,Junior,D,,60,5,6,,flu\nTotal,,,,210,,,3\nChecked in March\n"
    )

    assert [(case.row, case.reference, case.author, case.findings) for case in book.cases()] == [
        (4, "7", "Senior", {"age": 40, "age 2": 4}),
        (6, "8", "Junior", {"age": 50, "age 2": 5}),
    ]
    causes = [(7, Cause.NO_OUTCOME), (8, Cause.OVERFLOW), (9, Cause.TOTALS), (10, Cause.NOTE)]
    assert [(bad.row, bad.cause) for bad in book.bad_rows] == causes
    assert [each.index for each in book.grids[0].of(Use.IDENTIFYING, Use.UNNAMED)] == [2, 3, 6]


def test_units_may_stand_in_a_row_beneath_the_header():
    book = read("weight,cough,conclusion\n(kg),,\n70,yes,flu\n")

    assert (book.terms[0].unit, len(book), book.bad_rows) == ("kg", 1, [])


def test_prose_is_not_learned_from():
    story = "came in after a long walk in the rain and would not sit down"
    book = read(f"story,fever,conclusion\nHe {story},yes,flu\nShe {story},no,cold\n")

    assert [term.name for term in book.terms] == ["fever", "conclusion"]


def test_the_sheets_of_a_workbook_are_read_together():
    workbook, file = Workbook(), io.BytesIO()
    workbook.active.append(["Made-up cases"])
    for name, rows in {"May": [["Fits", "Conclusion"], [1, "a"]], "June": [["diagnosis", "fits"], ["b", 3]]}.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    workbook.save(file)

    book = read(file.getvalue())

    assert [(case.sheet, case.findings, case.outcomes) for case in book.cases()] == [
        ("May", {"Fits": 1}, {"Conclusion": "a"}),
        ("June", {"Fits": 3}, {"Conclusion": "b"}),
    ]
    assert book.other_sheets == ["Sheet"]


def test_a_sheet_without_outcomes_is_refused():
    with pytest.raises(SheetError, match="no_outcome"):
        read("a,b\n1,2\n")


CELLS = st.sampled_from(["", "yes", "n", "0", "1", "7", "2 kg", "3 cm", "x", "✓", "+", "-", "a; b", "total", "无", "?"])


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.tuples(CELLS, CELLS, CELLS).filter(any), max_size=8))
def test_each_row_is_either_a_case_or_reported(rows):
    book = read("a\tb\tconclusion\n" + "".join("\t".join(row) + "\n" for row in rows))

    numbers = [case.row for case in book.cases() if case.outcomes] + [bad.row for bad in book.bad_rows]
    assert sorted(numbers) == list(range(2, len(rows) + 2))


def test_a_header_names_its_finding_but_not_in_another_unit():
    terms = Vocabulary(read("temperature (°C),weight (kg),conclusion\n39,70,flu\n37,60,cold\n").terms)
    rules = skeleton_of(terms, 'IF "temperature (°C)" > 38 THEN conclusion = flu').rules

    assert terms.get("Temperature (℃)").name == "temperature"
    assert terms.get("temperature (°F)") is None
    assert rules.rules[0].reads == ["temperature"]


@pytest.mark.parametrize(
    "name", ["Treatment plan", "therapy", "treatments", "drug", "Recommended treatment", "advice", "治疗方法", "方药"]
)
def test_a_treatment_is_held_only_after_the_conclusion(name):
    def term(content):
        return Vocabulary(read(content).terms).get(name)

    assert term(f"cough,conclusion,{name}\nyes,flu,tea\n").held
    assert term(f"cough,{name},conclusion\nyes,tea,flu\n").role == Role.FINDING
    assert skeleton_of(Vocabulary(), f'IF cough THEN "{name}" = tea').vocabulary.get(name).held


@pytest.mark.parametrize("name", ["seed treatment", "previous treatment", "drug allergy", "药物过敏", "既往治疗"])
def test_a_finding_about_treatment_stays_a_finding(name):
    assert Vocabulary(read(f"conclusion,{name}\nflu,tea\n").terms).get(name).role == Role.FINDING


@pytest.mark.parametrize("content", ["rust,conclusion\nyes,scrap\n", "state,conclusion\nworn,scrap\n"])
def test_a_sheets_conclusion_takes_over_from_where_the_rules_end(content):
    rules, stored = "IF rust THEN state = worn", Vocabulary()
    kept = Lexicon(stored, skeleton_of(stored, rules).vocabulary).with_terms(read(content, rules=rules).terms)

    assert [term.name for term in skeleton_of(kept, rules).vocabulary.outcomes] == ["conclusion"]
