"""The statements on the hot paths, savepoints included. A new one needs a reason."""

import pytest

QUESTION = "How often should I oil the chain?"


@pytest.fixture
def post(api, avatar, add_text, ask):
    add_text("Oil the chain every 200 kilometres. Pump the tyres to 4 bar. Wash the frame with soap.")
    ask("What do I wash the frame with?")
    ask("What do I wash the frame with?", user="rider")
    return lambda route, **body: api.post(f"/api/v1/avatars/{avatar.pk}/{route}", body).json()


def test_the_hot_paths_take_a_fixed_number_of_statements(post, count_queries):
    def answered(question, **more):
        return count_queries(lambda: post("ask", question=question, **more)["citations"][0])

    conversation = post("ask", question="Hello", user="rider")["conversation"]
    assert {
        "first answer": answered(QUESTION),
        "from the cache": answered(QUESTION),
        "with a memory": answered("How hard should I pump the tyres?", user="rider"),
        "in a conversation": answered("Should the frame be washed with soap?", user="rider", conversation=conversation),
        "search": count_queries(lambda: post("search", query=QUESTION)["results"][0]),
    } == {"first answer": 24, "from the cache": 19, "with a memory": 25, "in a conversation": 28, "search": 8}
