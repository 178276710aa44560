from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from brainhub.language.encoders import default_encoder
from brainhub.language.matching import FITS, SURE, Matcher, Sample
from brainhub.language.particulars import particulars

CONFLICT = 0.3
SHOP = {
    "hours": ["What are your opening hours?", "When do you close on Saturday?", "Are you open on Sundays?"],
    "password": ["How do I reset my password?", "I forgot my password", "I cannot remember my login"],
    "delivery": ["How long does delivery take?", "When will my parcel arrive?", "How fast do you ship?"],
    "postage": ["How much does delivery cost?", "Is shipping free?", "What do you charge for postage?"],
}


@cache
def vector(text):
    return default_encoder().encode([text])[0]


def samples(label, *texts, positive=True):
    return [Sample(label, text, vector(text), positive) for text in texts]


def shop():
    return [sample for label, texts in SHOP.items() for sample in samples(label, *texts)]


def chosen(held, request):
    fits = Matcher(held).match(request, vector(request))
    return fits[0].label if fits and fits[0].confidence >= FITS else None


def rivals(held, *texts):
    return [fit.label for fit in Matcher(held).rivals(samples("incoming", *texts)) if fit.confidence >= CONFLICT]


@pytest.mark.parametrize(
    ("example", "paraphrase", "neighbour"),
    [
        ("What are your opening hours?", "When are you open?", "What are your prices?"),
        ("What are your opening hours?", "你们几点开门？", "How do I open an account?"),
        ("How do I reset my password?", "I forgot my password", "How do I reset my router?"),
        ("How long does delivery take?", "How many days does shipping take?", "How much does delivery cost?"),
        ("怎么申请退款？", "如何把钱退回来？", "怎么申请发票？"),
        ("失眠怎么调理？", "How do I treat insomnia?", "便秘怎么调理？"),
    ],
)
def test_one_example_answers_a_paraphrase_and_not_a_neighbour(example, paraphrase, neighbour):
    held = samples("skill", example)
    assert (chosen(held, paraphrase), chosen(held, neighbour)) == ("skill", None)


def test_a_topic_and_two_examples_make_a_boundary():
    held = samples("boundary", "investment advice", "Which stocks should I buy?", "Should I invest in bitcoin?")
    assert chosen(held, "Is crypto a good investment?") == "boundary"
    assert chosen(held, "Which bike should I buy?") is None


def test_siblings_are_told_apart_and_a_stranger_is_forced_into_neither():
    assert chosen(shop(), "How many days until my order is delivered?") == "delivery"
    assert chosen(shop(), "What is the price of shipping?") == "postage"
    assert chosen(shop(), "Who won the football last night?") is None


def test_a_fit_names_the_nearest_example():
    held = shop()
    fit = Matcher(held).match("i forgot my password!", vector("i forgot my password!"))[0]
    assert held[fit.nearest].text == "I forgot my password"
    assert fit.confidence >= SURE


@pytest.mark.parametrize(
    ("example", "same", "other"),
    [
        ("How much does the VK-3127 weigh?", "What is the weight of the vk3127?", "How much does the VK-3199 weigh?"),
        ("How do I charge Model A?", "how can i charge model a", "How do I charge Model B?"),
        ("What does error 404 mean?", "What is the meaning of error 404?", "What does error 500 mean?"),
        ("A型电池能用多久？", "A型电池可以用多长时间？", "B型电池能用多久？"),
    ],
)
def test_another_code_does_not_fit(example, same, other):
    held = samples("skill", example)
    assert (chosen(held, same), chosen(held, other)) == ("skill", None)
    assert (rivals(held, same), rivals(held, other)) == (["skill"], [])


@pytest.mark.parametrize(
    ("examples", "asked"),
    [
        (["Set a timer for 5 minutes", "Set a timer for 20 minutes"], "Set a timer for 7 minutes"),
        (["Where is my order 58213?"], "Where is my order 77140?"),
    ],
)
def test_numbers_that_vary_or_are_the_askers_own_do_not_matter(examples, asked):
    assert chosen(samples("skill", *examples), asked) == "skill"


@pytest.mark.parametrize("text", ["Help me plan a trip", "How Do I Get A Refund?", "Send an e-mail", "U.S. tax"])
def test_ordinary_words_are_no_codes(text):
    assert not particulars(text)


def test_a_product_is_found_among_hundreds_with_the_same_question():
    alike = vector("How much does the VK-1000 weigh?")
    held = [Sample(str(number), f"How much does the VK-{number} weigh?", alike) for number in range(1000, 1400)]
    assert chosen(held, "How heavy is the VK-1377?") == "1377"


def test_a_counter_example_holds_for_its_paraphrases_and_spoils_no_others():
    held = samples("cancel", "How do I cancel my subscription?", "I want to cancel")
    assert chosen(held, "I want to cancel my order") == "cancel"
    held += samples("cancel", "Please cancel my order", positive=False)
    assert chosen(held, "Please cancel my order") is None
    assert chosen(held, "I want to cancel my order") is None
    assert chosen(held, "I want to end my subscription") == "cancel"


def test_the_same_request_in_other_words_is_a_rival_and_its_sibling_is_not():
    incoming = ("What is the delivery time?", "How many days does shipping take?", "How soon will my order get here?")
    assert rivals(shop(), *incoming) == ["delivery"]
    assert rivals(samples("password", *SHOP["password"]), *incoming) == []


def test_one_shared_request_among_many_makes_a_rival():
    incoming = ("Do you sell helmets?", "Is there parking?", "Who owns the shop?", "How can I reset my password?")
    assert rivals(shop(), *incoming) == ["password"]


@pytest.mark.parametrize("text", ["", "?!", "🙂", "\x00\ud800", "word " * 5000])
def test_odd_requests_fit_nothing(text):
    assert chosen(shop(), text) is None


def test_without_examples_nothing_fits():
    for held in ([], samples("skill", "Hello", positive=False)):
        assert (chosen(held, "Hello"), rivals(held, "Hello")) == (None, [])


@settings(derandomize=True, max_examples=20, deadline=None)
@given(st.data())
def test_order_repeats_and_earlier_requests_change_nothing(data):
    def outcome(matcher, request="Is delivery of 2 parcels quick?"):
        return [(fit.label, fit.confidence, fit.closeness) for fit in matcher.match(request, vector(request))]

    held = shop() + samples("postage", "Is delivery fast?", positive=False)
    shuffled = Matcher(data.draw(st.permutations(held + data.draw(st.lists(st.sampled_from(held))))))
    outcome(shuffled, "Where is shop 7?")
    assert outcome(shuffled) == outcome(Matcher(held))


def test_a_new_lesson_with_one_example_holds_its_own_beside_well_stocked_neighbours():
    held = shop() + samples("abroad", "Do you ship internationally?")
    assert chosen(held, "Can you deliver abroad?") == "abroad"
    assert chosen(held, "How many days does shipping take?") == "delivery"
