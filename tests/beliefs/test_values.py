import pytest

from knowledge.beliefs.values import class_of, is_judgement, size_of, value_key


@pytest.mark.parametrize(
    "spellings",
    [
        "1,200|1200|1200.0|１２００",
        "30 days|720 hours|30天|三十天|Thirty Days",
        "2024-12-25|25/12/2024|Dec 25th, 2024|25 December 2024|2024年12月25日",
        "5pm|17:00|下午5点",
        "9am to 5pm|9:00-17:00",
        "3-5 business days|3 to 5 working days|3至5个工作日",
        "$5.10|5.1 dollars",
        "yes|TRUE|是",
        "2024|2024年",
        "Paris| PARIS ",
    ],
)
def test_spellings_of_one_value_share_a_key(spellings):
    assert len({value_key(each) for each in spellings.split("|")}) == 1


@pytest.mark.parametrize(
    "values",
    [
        "007|7",
        "2.10|2.1",
        "1.2.10|1.2.1",
        "12345678901234567890|12345678901234567891",
        "03/04/2024|2024-03-04|2024-04-03",
        "A|B|N|Y|1|0|yes|no",
        "$5|€5|5|5 kg",
        "5 days|5 business days",
    ],
)
def test_values_that_may_differ_keep_their_own_keys(values):
    assert len({value_key(each) for each in values.split("|")}) == len(values.split("|"))


def test_a_key_gives_the_size_of_a_quantity_only():
    assert size_of(value_key("2 km")) == (2000, "length")
    assert [size_of(value_key(each)) for each in ("Paris", "2024-12-25", "nan", "007")] == [None] * 4


@pytest.mark.parametrize(
    ("question", "name"),
    [
        ("humidity/austin", "humidity"),
        ("height of Ben Nevis", "height"),
        ("What is the price of a hinge?", "price"),
        ("铰链的价格", "价格"),
        ("Hinge: price", "price"),
        ("q17", ""),
    ],
)
def test_the_class_of_a_question(question, name):
    assert class_of(question) == name


def test_only_a_plain_request_for_an_opinion_is_a_judgement():
    assert is_judgement("Which is the best chain oil?")
    assert is_judgement("哪种链条油最好")
    assert not is_judgement("best before date of the milk")
