"""What rules conclude, unasked, from something that a user says. Pure."""

from collections.abc import Collection, Iterator
from itertools import dropwhile

from avatars.expertise.skeleton import Skeleton
from avatars.expertise.vocabulary import NO, RED_FLAG, YES, Findings, Role
from avatars.expertise.wording import label
from brainhub.brain.growth.logic import ACTIONS
from brainhub.language.text import normalize
from brainhub.rules import Evaluation, evaluate
from brainhub.rules.syntax import Conclusion


def from_findings(skeleton: Skeleton, *, known: Findings, said: Collection[str]) -> list[str]:
    """The conclusions that rest on the findings just `said`, among all those `known` in the conversation."""
    earlier = {name: value for name, value in known.items() if name not in said}
    drawn = evaluate(skeleton.rules, known).conclusions
    before, secret = evaluate(skeleton.rules, earlier).conclusions, _secret(skeleton)
    return list(_topics([each for each in drawn if each not in before and normalize(each.name) not in secret]))


def from_words(evaluation: Evaluation) -> list[str]:
    """The conclusions of the brain's rules that rest on what a message mentions, and not on its form alone."""
    rules = evaluation.rules.rules
    telling = [at for at in evaluation.fired if any("mentions" in rules[by].reads for by in evaluation.support([at]))]
    drawn = [each for at in telling for each in rules[at].conclusions if not each.forbids]
    return list(_topics([each for each in drawn if normalize(each.name) not in {*ACTIONS, RED_FLAG}]))


def _topics(conclusions: list[Conclusion]) -> Iterator[str]:
    """As "poor sleep" or "stress: high". That something does not hold makes no impression."""
    for each in dict.fromkeys(conclusions):
        value = normalize(str(each.value))
        if each.value is None or value in YES:
            yield label(each.name)
        elif value not in NO:
            yield f"{label(each.name)}: {each.value}"


def _secret(skeleton: Skeleton) -> set[str]:
    """Red flags, the outcomes that wait for sign-off, the steps towards those, and whatever follows from them."""
    vocabulary, rules = skeleton.vocabulary, [skeleton.rules.rules[at] for at in skeleton.rules.order]
    secret = {RED_FLAG, *(normalize(term.name) for term in dropwhile(lambda term: not term.held, vocabulary.outcomes))}
    steps = {normalize(term.name) for term in vocabulary if term.role == Role.DERIVED}
    for rule in rules:
        if secret.intersection(rule.reads):
            secret.update(rule.concludes)
    for rule in reversed(rules):
        if secret.intersection(rule.concludes):
            secret.update(steps.intersection(rule.reads))
    return secret
