from random import Random

from brainhub.brain.growth.lift import Pattern, Verdict, discover, stopped_working
from brainhub.brain.manner import FEATURES

RULES = [Pattern(manner, feature) for manner in ("steps", "brief") for feature in FEATURES]
DEADLINE = Pattern("steps", "names_deadline")


def world(success, *, seed=0, replies=400, thumbs=1, domains=("repair", "tax")):
    """`success` gives a reply's chance of helping, from its domain, its request's features and its manner."""
    random, verdicts = Random(seed), []
    for reply in range(replies):
        domain, manner = random.choice(domains), random.choice(["steps", "brief"])
        features = frozenset(feature for feature in FEATURES if random.random() < 0.4)
        helpful = random.random() < success(domain, features, manner)
        verdicts += [Verdict(domain, f"{seed}/{reply}", features, frozenset([manner]), helpful)] * thumbs
    return verdicts


def deadlines_want_steps(domain, features, manner):
    return 0.5 if "names_deadline" not in features else 0.9 if manner == "steps" else 0.2


def test_a_real_pattern_is_found_and_the_features_that_go_with_it_are_not():
    (finding,) = discover(RULES, world(deadlines_want_steps))

    assert (finding.pattern, finding.overall.holds_in) == (DEADLINE, ["repair", "tax"])
    assert 0.55 < finding.overall.lift < 0.85


def test_chance_patterns_do_not_pass_however_many_thumbs_each_reply_gets():
    worlds = [world(lambda *_: 0.6, seed=seed, replies=100, thumbs=5) for seed in range(50)]

    assert sum(bool(discover(RULES, verdicts)) for verdicts in worlds) <= 1


def test_a_pattern_of_one_domain_does_not_pass():
    def only_in_tax(domain, features, manner):
        return deadlines_want_steps(domain, features, manner) if domain == "tax" else 1

    assert discover(RULES, world(only_in_tax, replies=1000)) == []


def test_an_easy_domain_that_happens_to_use_steps_is_no_lift():
    easy = world(lambda *_: 0.95, domains=["repair"])
    hard = world(lambda *_: 0.2, domains=["tax"], seed=1)
    verdicts = [v for i, v in enumerate(easy + hard) if i % 8 == 0 or ("steps" in v.manners) == (v.domain == "repair")]

    assert discover([Pattern("steps")], verdicts) == []


def test_a_pattern_stops_working_when_it_does_no_better_than_before():
    assert not stopped_working(DEADLINE, world(deadlines_want_steps), baseline=0.2)
    assert stopped_working(DEADLINE, world(lambda *_: 0), baseline=0.2)
    assert not stopped_working(DEADLINE, world(lambda *_: 0, replies=9), baseline=0.2)
