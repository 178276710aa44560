import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from avatars.expertise.reading import Reader
from avatars.expertise.vocabulary import Kind, Term, Vocabulary


def flags(signed):
    """`+fever -cough ?rash`"""
    return {word[1:]: {"+": True, "-": False, "?": None}[word[0]] for word in signed.split()}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("pain in my chest, and I keep coughing", "+chest_pain +cough"),
        ("crushing pain in the middle of my chest", "+chest_pain"),
        ("chest and back pain", "+chest_pain +back_pain"),
        ("the chest pain is back", "+chest_pain"),
        ("a whistling breath, and he looks dehydrated", "+wheeze +dehydrated"),
        ("ＦＥＶＥＲ，流鼻涕", "+fever +runny_nose"),
        ("no fever or cough, but a headache", "-fever -cough +headache"),
        ("No nausea, vomiting or rash.", "-vomiting -rash"),
        ("Denies fever, cough, and rash. Has a headache", "-fever -cough -rash +headache"),
        ("headache, no fever, cough", "+headache -fever +cough"),
        ("a cough without fever", "+cough -fever"),
        ("I don't think I have a fever", "-fever"),
        ("fever is gone", "-fever"),
        ("had a fever but it's gone now, still coughing", "-fever +cough"),
        ("Fever? No. Cough? Yes. Rash? Not sure.", "-fever +cough ?rash"),
        ("not only a fever but also a rash", "+fever +rash"),
        ("no fever and no appetite", "-fever +no_appetite"),
        ("my appetite is fine and I'm sweating", "-no_appetite -not_sweating"),
        ("not sure about fever", "?fever"),
        ("I have a fever. Sorry, no fever, I meant a headache", "-fever +headache"),
        ("no dry cough", ""),
        ("I took cough syrup", ""),
    ],
)
def test_english_findings_are_stated_denied_or_doubted(english, text, expected):
    assert english.read(text).findings == flags(expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("不发烧", "-发热"),
        ("没有咳嗽和流涕", "-咳嗽 -流涕"),
        ("不咳嗽但是发烧", "-咳嗽 +发热"),
        ("没发烧 咳嗽 流鼻涕", "-发热 +咳嗽 +流涕"),
        ("烧退了", "-发热"),
        ("咳嗽一直不好，烧也没退", "+咳嗽 +发热"),
        ("发烧咳嗽都没有", "-发热 -咳嗽"),
        ("食欲不振，无汗", "+食欲不振 +无汗"),
        ("不发热、无汗", "-发热 +无汗"),
        ("没有食欲不振", "-食欲不振"),
        ("是否发烧：否", "-发热"),
        ("不停地咳嗽", "+咳嗽"),
        ("干咳", "+干咳"),
        ("头不疼，就是嗓子有点疼", "-头痛 +咽痛"),
        ("發燒，頭痛，沒有咳嗽", "+发热 +头痛 -咳嗽"),
        ("不知道有没有发烧，咳得厉害", "?发热 +咳嗽"),
        ("吃了烧烤就拉肚子", "+腹泻"),
        ("I have a fever and no cough", "+发热 -咳嗽"),
    ],
)
def test_chinese_findings_are_stated_denied_or_doubted(chinese, text, expected):
    assert chinese.read(text).findings == flags(expected)


@pytest.mark.parametrize(
    "text",
    [
        "I've never had chest pain like this before",
        "I don't feel well and have chest pain",
        "I can't sleep because of the chest pain",
        "the chest pain won't go away",
        "chest pain stopped me from walking",
        "I don't think my chest pain is serious",
        "I have no idea why I have chest pain",
        "without any warning chest pain started",
        "no energy and chest pain",
        "no I have chest pain",
        "I can't walk without chest pain",
        "What causes chest pain? I've had it for an hour",
        "If I climb stairs I get chest pain, what should I do?",
        "无明显诱因出现胸痛",
        "没有胃口还胸痛",
        "从来没有这么胸痛过",
        "胸口像针扎一样疼",
        "胸痛好了一点",
        "我胸痛是不是心脏病",
    ],
)
def test_a_denial_of_something_else_hides_no_red_flag(english, text):
    assert english.read(text).findings["chest_pain"] is True


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I'm 34 years old, 102.2 F for three days", {"age": 34, "temperature": 39, "duration": 3}),
        ("a fever of 102.2", {"fever": True, "temperature": 39}),
        ("temperature 39, sorry 38.5", {"temperature": 38.5}),
        ("she's 18 months", {"age": 1.5}),
        ("sugar was 7.2 mmol/L", {"glucose": 7.2}),
        ("2 tablets every 6 hours, and it is 35 degrees outside", {}),
        ("烧到39度", {"fever": True, "temperature": 39}),
        ("孩子两岁半，三十斤", {"age": 2.5, "weight": 15}),
        ("yellow phlegm", {"sputum_colour": "yellow"}),
        ("it is rust red", {"sputum_colour": "rusty"}),
        ("my car is yellow, and I saw a t", {}),
        ("m36 is t", {"m36": "t"}),
        ("allergic to penicillin and latex", {"allergies": ("penicillin", "latex")}),
    ],
)
def test_numbers_and_choices_go_to_their_findings(english, text, expected):
    assert english.read(text).findings == expected


def test_a_value_that_two_findings_share_goes_to_the_nearer_name(chinese):
    assert chinese.read("痰是黄色的，舌苔白").findings == {"痰色": "黄", "舌苔": "白"}


def test_a_temperature_with_no_unit_is_in_celsius(chinese):
    assert chinese.read("102.2°F").findings == {"体温": 39}


@pytest.mark.parametrize(
    ("asked", "text", "expected"),
    [
        *(("fever", text, {"fever": True}) for text in ("yes", "a bit", "有一点", "I do", "是的", "yes, what now?")),
        *(("fever", text, {"fever": False}) for text in ("nope", "不", "not really", "I don't think so", "没有啊")),
        *(("fever", text, {"fever": None}) for text in ("I don't know", "not sure", "不清楚", "skip", "?")),
        ("fever", "no, but I do cough", {"fever": False, "cough": True}),
        ("fever", "no cough", {"cough": False}),
        ("fever", "not sure but I have a rash", {"fever": None, "rash": True}),
        ("fever", "39", {"fever": True, "temperature": 39}),
        ("headache", "what do you mean?", {}),
        ("temperature", "39", {"temperature": 39}),
        ("temperature", "102.2", {"temperature": 39}),
        ("temperature", "around 38 I think", {"temperature": 38}),
        ("age", "三十五", {"age": 35}),
        ("duration", "since yesterday", {"duration": 1}),
        ("sputum_colour", "not yellow, more white", {"sputum_colour": "white"}),
        ("severity", "none", {"severity": "none"}),
        ("m36", "a", {"m36": "a"}),
        ("allergies", "no", {"allergies": ()}),
    ],
)
def test_a_short_reply_answers_what_was_asked(english, asked, text, expected):
    assert english.read(text, asked=asked).findings == expected


def test_a_reply_may_repeat_a_word_of_the_question(chinese):
    assert [chinese.read(text, asked="怕冷").findings["怕冷"] for text in ("怕", "不怕")] == [True, False]


@pytest.mark.parametrize(
    ("text", "is_question", "expected"),
    [
        ("What is a fever?", True, ""),
        ("发烧是什么", True, ""),
        ("发烧和咳嗽有什么区别", True, ""),
        ("What if I get chest pain?", True, ""),
        ("如果发烧了怎么办", True, ""),
        ("When are you open?", True, ""),
        ("I have a cough, what is it?", False, "+cough"),
        ("Why do I have a rash?", False, "+rash"),
        ("孩子咳嗽吃什么药？", False, "+cough"),
        ("I have a cough. What does wheeze mean?", True, "+cough"),
    ],
)
def test_a_general_question_tells_of_no_case(english, text, is_question, expected):
    reading = english.read(text)

    assert (reading.is_question, reading.findings) == (is_question, flags(expected))


def test_a_message_can_restart_or_finish(english):
    assert all(english.read(text).restarts for text in ("Start over", "can we start again?", "new case", "重新开始"))
    assert all(english.read(text).finishes for text in ("That's all", "just tell me", "没有别的了", "直接告诉我"))
    assert not english.read("the cough will start again").restarts
    assert english.read("I had a rash. New case: fever").findings == {"fever": True}
    assert english.read("没有别的了", asked="fever").findings == {}


def test_equivalents_never_merge_what_the_vocabulary_keeps_apart():
    names = [
        "发热",
        "发烧",
        "低热",
        "退热",
        "厌食",
        "食欲不振",
        "食欲不佳",
        "有痰",
        "咳痰",
        "cough",
        "coughing",
        "咳嗽",
    ]
    reader = Reader(Vocabulary(map(Term, names)))

    assert [reader.read(f"{name}。").findings for name in names] == [{name: True} for name in names]


PIECES = [
    "no",
    "not",
    "a",
    "fever",
    "start over",
    "skip",
    "none",
    "不",
    "烧",
    "1",
    "39",
    " ",
    "_",
    "-",
    ":",
    "?",
    ",",
    "(",
]
words = st.lists(st.sampled_from(PIECES), min_size=1, max_size=4).map("".join).map(str.strip).filter(bool)


@settings(derandomize=True, deadline=None, max_examples=100)
@given(name=words, value=words.filter(lambda value: ":" not in value))
def test_buttons_work_for_any_name_and_value(name, value):
    choice, flag = Term(name, Kind.CHOICE, values=(value,)), Term(f"{name}x")
    reader = Reader(Vocabulary([choice, flag]))

    assert reader.read(f"{name}: {value}\n{flag.name}: 否").findings == {name: value, flag.name: False}
    assert reader.read(f"{flag.name}: ?").findings == {flag.name: None}
    assert reader.read(value, asked=name).findings == {name: value}


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    text=st.lists(st.sampled_from([*PIECES, *"\n\x00\ud800.度and", "chest pain", "sputum", "white", "diagnosis"])),
    asked=st.sampled_from([None, "fever", "age", "m36", "allergies", "nothing"]),
)
def test_any_text_gives_only_values_that_fit_their_findings(english, text, asked):
    for reading in (english.read(" ".join(text), asked=asked), english.read_record("".join(text))):
        for name, value in reading.findings.items():
            assert english.vocabulary.get(name).read(value) == value


@pytest.mark.parametrize(
    ("text", "raised"),
    [
        ("What can I take for chest pain?", {"chest_pain": True}),
        ("胸痛吃什么药？", {"chest_pain": True}),
        ("Is 41 °C dangerous?", {"temperature": 41}),
        ("What if there is no chest pain?", {}),
        ("I have chest pain. What helps chest pain?", {}),
    ],
)
def test_what_is_only_asked_about_is_raised(english, text, raised):
    reading = english.read(text)

    assert {name: value for name, value in reading.raised.items() if name != "fever"} == raised
    assert not reading.raised.keys() & reading.findings.keys()


@pytest.mark.parametrize(("sent", "value"), [("102 F", 38.89), ("102", 38.89), (102, 102), ("39 °C", 39), ("?", None)])
def test_a_value_is_read_as_in_chat_but_a_json_number_is_kept(sent, value):
    term = Term("temperature", Kind.NUMBER)

    assert Reader(Vocabulary([term, Term("cough")])).value(term, sent) == value


def test_a_label_in_another_unit_is_converted(english):
    assert english.read("weight (lb): 150\ntemperature (°C): 39").findings == {"weight": 68.039, "temperature": 39}


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        *(
            (text, 5000)
            for text in ("My income is $5,000 a month", "收入一个月5000", "收入5000元一个月", "一个月收入五千")
        ),
        *(
            (text, 25_000)
            for text in ("收入两万五", "收入2万5", "收入两万五一个月", "income is 25k a year", "income: 25K")
        ),
    ],
)
def test_an_amount_is_read_without_its_period(text, amount):
    reader = Reader(Vocabulary([Term("income", Kind.NUMBER, synonyms=("收入",))]))

    assert reader.read(text).findings == reader.read(text, asked="income").findings == {"income": amount}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I have a cough but I am not coughing blood", "+cough"),
        ("咳嗽，但没有咳血", "+cough"),
        ("I am not coughing up blood", ""),
        ("I keep vomiting but I am not vomiting bile", "+vomiting"),
        ("a cough, but no barking cough", "+cough"),
        ("I had a fever, but no fever right now", "-fever"),
    ],
)
def test_denying_a_longer_phrase_takes_nothing_back(english, text, expected):
    assert english.read(text).findings == flags(expected)
