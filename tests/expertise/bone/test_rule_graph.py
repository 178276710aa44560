from avatars.expertise.bone.graph import RULES_DRAWN, graph_of
from avatars.expertise.skeleton import skeleton_of
from avatars.expertise.vocabulary import Vocabulary


def test_every_edge_runs_from_findings_towards_conclusions():
    text = """IF fever AND NOT rash THEN conclusion = flu
        IF heat > 38 THEN fever
        IF conclusion = flu AND heat > 39 THEN treatment = rest AND NOT treatment = aspirin
        IF mentions = blood THEN red_flag = "Go now." """

    graph = graph_of(skeleton_of(Vocabulary(), text, ["IF shivers THEN fever"]))

    assert all(graph.nodes[edge.start].x < graph.nodes[edge.end].x for edge in graph.edges)
    assert len({(node.x, node.y) for node in graph.nodes}) == len(graph.nodes)
    assert {"⊘ treatment = aspirin", "⚑ Go now.", "L4"} <= {node.label for node in graph.nodes}
    assert [graph.nodes[edge.start].label for edge in graph.edges if edge.negated] == ["rash", "3"]


def test_of_many_rules_it_draws_those_around_one_name():
    text = "\n".join(f"IF a{n} THEN b{n}\nIF b{n} THEN conclusion = c{n}" for n in range(100))
    skeleton = skeleton_of(Vocabulary(), text)

    assert (graph_of(skeleton).drawn, graph_of(skeleton).total) == (RULES_DRAWN, 200)
    assert [node.label for node in graph_of(skeleton, "C99").nodes] == ["a99", "199", "b99", "200", "conclusion = c99"]
