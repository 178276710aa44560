import pytest

from knowledge.beliefs.models import Belief
from knowledge.beliefs.services.verifying import belief_decide, review_undo

RETURNS = "Within how many days can parts be returned?"
THIRTY, FOURTEEN = (f"Parts can be returned within {days} days." for days in (30, 14))


@pytest.mark.parametrize(
    ("question", "one", "other"),
    [(RETURNS, THIRTY, FOURTEEN), ("商品多少天内可以退货？", "商品可在30天内退货。", "商品可在14天内退货。")],
)
def test_where_neither_is_stronger_both_are_given_and_cited(world, ask, question, one, other):
    documents = [world.publish("Shop", one), world.publish("Leaflet", other)]

    answer = ask(question)

    assert answer["status"] == "answered"
    assert all(words in answer["text"] for words in (one, other, "Shop", "Leaflet"))
    for citation, document in zip(answer["citations"], documents, strict=True):
        assert citation["document_id"] == str(document.pk)
        assert citation["quote"] == document.text[citation["start"] : citation["end"]]


def test_the_stronger_source_comes_first_and_the_other_is_named(world, ask):
    world.trust("Shop", 0.9)
    world.publish("Leaflet", FOURTEEN)
    world.publish("Shop", THIRTY)

    answer = ask(RETURNS)

    assert answer["text"].startswith(THIRTY)
    assert answer["text"].endswith(f"This is disputed by Leaflet: {FOURTEEN}")
    assert [each["quote"] for each in answer["citations"]] == [THIRTY, FOURTEEN]


def test_a_rejected_value_does_not_appear_until_the_decision_is_undone(world, ask, actor):
    wrong = world.publish("Leaflet", f"To return parts, bring them to the desk. {FOURTEEN} Keep the receipt.")
    world.publish("Shop", THIRTY)
    review = world.settle(wrong, "30 days")

    for question in (RETURNS, "How do I return parts to the desk?"):
        answer = ask(question)
        assert answer["status"] == "answered"
        assert "14" not in answer["text"] + str([each["quote"] for each in answer["citations"]])
    assert THIRTY in ask(RETURNS)["text"]
    review_undo(actor=actor, review=review)
    assert FOURTEEN in ask(RETURNS)["text"]


def test_where_both_are_wrong_the_true_value_answers_or_nothing_does(world, ask):
    world.publish("Shop", THIRTY)
    document = world.publish("Leaflet", FOURTEEN)

    world.settle(document)
    assert ask(RETURNS)["status"] == "unknown"
    world.settle(document, "21 days")
    text = ask(RETURNS)["text"]
    assert ("21 days" in text, "30" in text, "14" in text) == (True, False, False)


def test_a_sources_newer_statement_answers_in_place_of_its_older(world, ask):
    world.publish("Shop", THIRTY, title="Old terms")
    world.publish("Shop", FOURTEEN, title="New terms")

    text = ask(RETURNS)["text"]

    assert FOURTEEN in text
    assert "30" not in text


def test_a_document_against_a_firm_belief_is_not_quoted(world, ask):
    world.hold("return period", "30 days")
    world.publish("Leaflet", "The return period is 14 days.")

    text = ask("How long is the return period?")["text"]

    assert "30 days" in text
    assert "14" not in text


def test_search_ranks_by_authority_and_a_discredited_source_is_not_quoted(world, api, ask, avatar):
    def found():
        results = api.post(f"/api/v1/avatars/{avatar.pk}/search", {"query": "How to oil a chain"}).json()["results"]
        return [each["title"] for each in results]

    world.publish("Blog", "Oil the chain link by link.", title="Care")
    world.publish("Maker", "Oil the chain slowly, link by link.", title="Upkeep")
    first, second = found()
    sources = {"Care": "Blog", "Upkeep": "Maker"}

    world.trust(sources[second])
    assert found() == [second, first]
    world.discredit(sources[second])
    assert found() == [first, second]
    assert [each["title"] for each in ask("How do I oil a chain?")["citations"]] == [first]


def test_a_rejected_cell_does_not_take_the_rest_of_its_row_with_it(world, ask):
    wrong = world.publish("Leaflet", "Model: Roadster; Price: £500; Weight: 12 kg")
    world.publish("Shop", "Model: Roadster; Price: £450; Colour: red")
    belief = Belief.objects.get(claims__document=wrong, claims__value="£500")
    belief_decide(actor=world.actor, belief=belief, decision="true", values=["£450"])

    weight, price = ask("What does the Roadster weigh?")["text"], ask("What is the price of the Roadster?")["text"]

    assert "12 kg" in weight
    assert "£450" in price
    assert "500" not in weight + price


def test_a_dispute_with_a_borrower_is_not_the_lenders(world, api, ask, avatar, make_avatar):
    borrower = make_avatar("Borrower")
    api.patch(f"/api/v1/avatars/{borrower.pk}", {"collections": [avatar.collection_id]})
    world.publish("Shop", THIRTY)
    world.publish("Leaflet", FOURTEEN, avatar=borrower)

    assert ask(RETURNS)["text"] == THIRTY
    assert len(ask(RETURNS, avatar=borrower)["citations"]) == 2
