import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from brainhub.language.quantities import quantities, read_number, split_unit, unit_of


@pytest.mark.parametrize(
    ("text", "unit", "number"),
    [
        ("1e-05", "", 0.00001),
        ("1,200.5", "", 1200.5),
        ("1.234,5", "", 1234.5),
        ("1 200 000", "", 1_200_000),
        ("38,5", "", 38.5),
        ("0,125", "", 0.125),
        ("３９．５℃", "°C", 39.5),
        ("−3,5 °C", "°C", -3.5),
        ("102.2 F", "°C", 39),
        ("38度5", "°C", 38.5),
        ("三十八度五", "℃", 38.5),
        ("零下18度", "°C", -18),
        ("50%", "", 50),
        ("百分之三十", "%", 30),
        ("一百五十斤", "kg", 75),
        ("一百零五", "", 105),
        ("两万三", "", 23_000),
        ("一米七五", "cm", 175),
        ("5 ft 10 in", "cm", 177.8),
        ("two weeks", "天", 14),
        ("half an hour", "min", 30),
        ("one hundred and twenty-one", "", 121),
        ("三岁半", "years", 3.5),
        ("一个半月", "months", 1.5),
        ("1岁3个月", "months", 15),
        ("2 bar", "kPa", 200),
        ("$1,200", "dollars", 1200),
        ("5 mg/dL", "mg/dl", 5),
        ("12 rpm", "rpm", 12),
    ],
)
def test_a_quantity_is_read_in_the_unit_that_is_wanted(text, unit, number):
    assert read_number(text, unit) == pytest.approx(number)


@pytest.mark.parametrize("text", ["", "nan", "inf", "1e999", "1_0", "90-100", "1st", "4a", "半夏", "三七", "一般", "a"])
def test_anything_else_is_no_number(text):
    assert read_number(text) is None


@pytest.mark.parametrize(("text", "unit"), [("3 kg", "cm"), ("€5", "USD"), ("12 rpm", "Hz"), ("5 mg/dL", "mg")])
def test_a_unit_of_another_dimension_is_refused(text, unit):
    assert read_number(text, unit) is None


def test_units_have_one_spelling():
    assert [unit_of(text) for text in ("39℃", "3 Kilos", "三天", "12 rpm", "12", "red")] == [
        "°C",
        "kg",
        "days",
        "rpm",
        "",
        "",
    ]


@pytest.mark.parametrize(
    ("header", "parts"),
    [
        ("Temperature (°C)", ("Temperature", "°C")),
        ("年龄（岁）", ("年龄", "岁")),
        ("Glucose [mmol/L]", ("Glucose", "mmol/L")),
        ("weight/kg", ("weight", "kg")),
        ("Pain (left)", ("Pain (left)", "")),
        ("Smoker (y/n)", ("Smoker (y/n)", "")),
    ],
)
def test_a_header_gives_up_its_unit_and_nothing_else(header, parts):
    assert split_unit(header) == parts


def test_quantities_are_found_with_their_spans_and_can_be_compared():
    text = "Return it within 30 days (720 hours) for ￥１，２００, or 三十天."

    days, hours, price, chinese = quantities(text)

    assert [text[slice(*each.span)] for each in (days, hours, price)] == ["30 days", "720 hours", "￥１，２００"]
    assert days.base == hours.base == chinese.base
    assert (price.value, price.dimension) == (1200, "money:CNY")


@pytest.mark.parametrize("text", ["a second opinion", "one of them", "我们一块去", "一度很疼", "model vk3127"])
def test_words_that_look_like_quantities_are_left(text):
    assert quantities(text) == []


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.lists(st.sampled_from([*"019.,- e$%°度半两十百万点个月米İſK\x00", "one", "a", "kg", "hundred", " and "])).map(
        "".join
    )
)
def test_any_text_gives_spans_in_order(text):
    read_number(text, "kg")
    edges = [edge for each in quantities(text) for edge in each.span]

    assert edges == sorted(edges)
