import pytest

from brainhub.brain.manner import reply_manners, request_features


@pytest.mark.parametrize(
    ("text", "features"),
    [
        ("How do I renew my pass by Friday?", ["names_deadline", "asks_how"]),
        ("周五之前怎么续卡？", ["names_deadline", "asks_how"]),
        ("Why is valve 3 stuck? It's urgent!", ["names_number", "asks_why", "urgent", "reports_problem"]),
        ("3号阀门为什么卡住了？很急！", ["names_number", "asks_why", "urgent", "reports_problem"]),
        ("It is not urgent, just increase it by half", []),
        ("不着急，这茶怎么样", []),
        ("word " * 30, ["long"]),
    ],
)
def test_features_are_read_from_a_request(text, features):
    assert request_features(text, turn=1, last_status=None) == features


def test_features_are_read_from_the_conversation():
    assert request_features("And now", turn=2, last_status="unknown") == ["follow_up", "after_unknown"]


@pytest.mark.parametrize(
    ("text", "manners"),
    [
        ("1. Open it.\n2. Close it.", ["steps"]),
        ("第一步打开，第二步关上。", ["steps"]),
        ("It costs 1.5 or 2.5 euros.", ["brief"]),
        ("因为" + "水太热" * 60, ["detailed", "reasoned"]),
    ],
)
def test_manners_are_read_from_a_reply(text, manners):
    assert reply_manners(text, cited=False) == manners
