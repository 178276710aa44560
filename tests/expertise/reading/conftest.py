import pytest

from avatars.expertise.reading import Reader
from avatars.expertise.vocabulary import Kind, Role, Term, Vocabulary

ENGLISH = [
    *map(Term, ["fever", "cough", "headache", "chest_pain", "back_pain", "rash", "runny_nose", "sore_throat"]),
    *map(Term, ["vomiting", "no_appetite", "shortness_of_breath", "not_sweating"]),
    Term("wheeze", synonyms=("whistling breath",)),
    Term("dehydrated", role=Role.DERIVED),
    Term("temperature", Kind.NUMBER, unit="°C"),
    Term("age", Kind.NUMBER, unit="years"),
    Term("duration", Kind.NUMBER, unit="days"),
    Term("weight", Kind.NUMBER, unit="kg"),
    Term("glucose", Kind.NUMBER, unit="mmol/L"),
    Term("sputum_colour", Kind.CHOICE, values=("yellow", "white", "rusty"), value_synonyms={"rusty": ("rust red",)}),
    Term("severity", Kind.CHOICE, values=("none", "mild", "severe")),
    Term("m36", Kind.CHOICE, values=("a", "c", "g", "t")),
    Term("allergies", Kind.SET, values=("penicillin", "peanuts", "latex")),
    Term("diagnosis", Kind.CHOICE, Role.OUTCOME, values=("flu", "bronchitis")),
    Term("treatment", Kind.SET, Role.OUTCOME, values=("rest", "fluids"), held=True),
]
CHINESE = [
    *map(
        Term,
        [
            "发热",
            "咳嗽",
            "干咳",
            "流涕",
            "头痛",
            "胸痛",
            "腹泻",
            "呕吐",
            "食欲不振",
            "无汗",
            "怕冷",
            "呼吸困难",
            "咽痛",
        ],
    ),
    Term("体温", Kind.NUMBER),
    Term("年龄", Kind.NUMBER, unit="岁"),
    Term("病程", Kind.NUMBER, unit="天"),
    Term("体重", Kind.NUMBER, unit="kg"),
    Term("痰色", Kind.CHOICE, values=("黄", "白")),
    Term("舌苔", Kind.CHOICE, values=("薄白", "黄腻", "白")),
    Term("证型", Kind.CHOICE, Role.OUTCOME, values=("风寒", "风热")),
    Term("处方", Kind.SET, Role.OUTCOME, values=("桂枝", "白芍", "甘草"), held=True),
]


@pytest.fixture(scope="module")
def english():
    return Reader(Vocabulary(ENGLISH))


@pytest.fixture(scope="module")
def chinese():
    return Reader(Vocabulary(CHINESE))
