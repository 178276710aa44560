import pytest

from avatars.expertise.reading import split_records


def test_a_record_gives_findings_and_outcomes(english):
    reading = english.read_record("A 34-year-old with fever, no rash. Diagnosis: Flu. Treatment: rest and cough syrup.")

    assert reading.findings == {"age": 34, "fever": True, "rash": False}
    assert reading.outcomes == {"diagnosis": "flu", "treatment": ("rest", "cough syrup")}


def test_a_prescription_is_a_set_without_its_doses(chinese):
    reading = chinese.read_record(
        "45岁，发热3天，无恶心呕吐，舌苔薄白。诊断：风寒证。处方：桂枝9g、白芍9g 三七 生姜3片"
    )

    assert reading.findings == {"年龄": 45, "发热": True, "病程": 3, "呕吐": False, "舌苔": "薄白"}
    assert reading.outcomes == {"证型": "风寒", "处方": ("桂枝", "白芍", "三七", "生姜")}


@pytest.mark.parametrize(
    ("text", "outcomes"),
    [
        ("Coughing. This looked like bronchitis, not flu.", {"diagnosis": "bronchitis"}),
        ("Diagnosed with stomach flu.", {"diagnosis": "stomach flu"}),
        ("Flu was ruled out.", {}),
    ],
)
def test_outcomes_are_read_from_sentences(english, text, outcomes):
    assert english.read_record(text).outcomes == outcomes


def test_a_message_has_no_outcomes(english):
    assert english.read("Diagnosis: flu").outcomes == {}


@pytest.mark.parametrize(
    ("records", "between"),
    [
        (["Fever.\nDiagnosis: flu", "Cough.\n\nDiagnosis: cold"], "\n\n"),
        (["Case 1\nFever.\n\nAlso a rash.", "Case 2\nCough."], "\n"),
        (["病例一：发热。", "病例二：咳嗽。"], "\n"),
        (["Fever.\n\nA rash.", "Cough."], "\n---\n"),
        (["发热。诊断：风热。\n处方：薄荷", "咳嗽。诊断：风寒。"], "\n"),
        (["Fever.\nCough.\nDiagnosis: flu"], ""),
        ([], ""),
    ],
)
def test_a_text_is_split_into_its_records(records, between):
    assert split_records(between.join(records)) == records
