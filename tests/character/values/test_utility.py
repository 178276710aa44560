import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from avatars.character.values.asking import asked_in
from avatars.character.values.objections import aversion
from avatars.character.values.opinions import options_of
from avatars.character.values.utility import Cause, Person, Stance, Values, appraise, discount, ranked

DRINKS = Values.of(
    stances=[Stance("sugary drink", -0.8), Stance("water", 0.5), Stance("diet cola", 0.2), Stance("tooth decay", -1)],
    classes=[("cola", "sugary drinks"), ("diet cola", "cola"), ("salt and vinegar crisps", "snack"), ("茶", "饮料")],
    causes=[Cause("sugary drink", "tooth decay", likelihood=0.5)],
    aliases=[("可乐", "cola")],
)


def test_a_member_inherits_the_worth_and_the_effects_of_its_class_and_an_exception_neither():
    assert appraise(DRINKS, "可樂").utility == pytest.approx(-0.8 - 0.5)
    (reason,) = appraise(DRINKS, "Diet Cola").reasons
    assert (reason.amount, reason.exception_to) == (0.2, "sugary drink")


def test_worth_is_carried_back_along_a_chain_and_a_cycle_ends():
    causes = [Cause("walk", "stress", 0, 0.5, prevents=True), Cause("stress", "insomnia", 7, 0.8)]
    values = Values.of([Stance("insomnia", -1)], causes=[*causes, Cause("insomnia", "stress")])

    (reason,) = appraise(values, "walk", patience=0).reasons

    assert reason.amount == pytest.approx(0.5 * 0.8 * 0.5)
    assert list(reason.chain) == causes


def test_the_more_specific_cause_wins():
    causes = [Cause("coffee", "insomnia"), Cause("decaf", "insomnia", likelihood=0)]
    values = Values.of([Stance("insomnia", -1)], [("decaf", "coffee"), ("mocha", "coffee")], causes)

    assert [appraise(values, each).utility for each in ("decaf", "mocha")] == [0, -1]


@pytest.mark.parametrize("altruism", [0, 1])
@pytest.mark.parametrize("thing", ["peanut butter", "satay", "nuts", "花生酱"])
def test_an_allergen_comes_last_whatever_the_dial(thing, altruism):
    classes = [("satay", "peanut dish"), ("peanut", "nut")]
    values = Values.of([Stance(thing, 1), Stance("gruel", -1)], classes, aliases=[("花生", "peanut")])
    person = Person(tastes=[Stance(thing, 1)], allergies=["peanuts"])

    best, worst = ranked(appraise(values, each, altruism=altruism, person=person) for each in (thing, "gruel"))

    assert (best.thing, worst.barred) == ("gruel", True)


names = st.sampled_from("bcdef")


@settings(derandomize=True, max_examples=60, deadline=None)
@given(*[st.lists(st.tuples(names, names), max_size=8)] * 3, st.floats(0, 1))
def test_any_tangle_of_links_counts_each_thing_at_most_once(classes, causes, aliases, patience):
    values = Values.of([Stance(each, 1) for each in "bcdef"], classes, [Cause(*each) for each in causes], aliases)

    assert 1 <= appraise(values, "b", patience=patience).utility <= 5
    assert discount(365, patience / 2) <= discount(365, patience) < 1


@pytest.mark.parametrize(
    ("question", "options"),
    [
        ("Should I have cola or water?", ["cola", "water"]),
        ("I'm thirsty. Should I drink a glass of water or a cola tonight?", ["water", "cola"]),
        ("Which is better, cola, water or juice?", ["cola", "water", "juice"]),
        ("Cola or water?", ["cola", "water"]),
        ("Do you like salt and vinegar crisps?", ["salt and vinegar crisps"]),
        ("What’s your opinion of sugary drinks?", ["sugary drink"]),
        ("可乐和茶选哪个？", ["可乐", "茶"]),
        ("我该喝可樂还是喝茶呢？", ["可乐", "茶"]),
        ("可乐和茶哪个更好", ["可乐", "茶"]),
        ("你觉得可乐怎么样？", ["可乐"]),
        ("我该不该喝可乐？", ["可乐"]),
        ("How much sugar is in cola?", []),
        ("Is cola or water more acidic?", []),
        ("Which has more caffeine, cola or water?", []),
        ("Should I clean the chain with cola?", []),
        ("Should I stop drinking cola?", []),
        ("What do you think of the price of cola?", []),
        ("可乐和茶哪个含糖多？", []),
        ("可乐是酸性还是碱性？", []),
    ],
)
def test_only_a_request_for_a_view_or_a_choice_has_options(question, options):
    asked = asked_in(question)

    assert (options_of(DRINKS, asked) if asked else []) == options


@pytest.mark.parametrize(
    ("reply", "firmness"),
    [
        ("Drink a cola.", 0.8),
        ("If you are tired, I recommend sugary drinks.", 0.8),
        ("建议喝可乐。", 0.8),
        ("Yes, go ahead.", 0.8),
        ("No. Do not drink cola.", 0),
        ("Drink water instead of cola.", 0),
        ("Have a diet cola.", 0),
        ("Cola has caffeine.", 0),
        ("建议少喝可乐。", 0),
    ],
)
def test_only_a_recommendation_meets_its_aversion(reply, firmness):
    assert aversion(DRINKS, requests=["Should I drink cola?"], reply=reply) == firmness
