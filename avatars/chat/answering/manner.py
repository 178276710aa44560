"""How principles rank candidates, and how rules act on the chosen one."""

from dataclasses import replace

from django.utils.translation import gettext as _

from avatars.chat.answering.choosing import OWN_EXPERT, choose
from avatars.chat.answering.inquiry import Candidate, Inquiry, Used
from brainhub.brain.growth.logic import ACTIONS, Action, actions_of, is_consulting, logic_of
from brainhub.brain.growth.styles import STYLES
from brainhub.brain.manner import reply_manners
from brainhub.brain.models import Experience, Layer
from brainhub.brain.shelves import Lesson
from brainhub.language.text import normalize
from brainhub.rules import Evaluation, show

# A reply comes first, so that a style and notes apply to it.
ORDER = ("reply", *(action for action in ACTIONS if action != "reply"))


def rank(inquiry: Inquiry, candidates: list[Candidate]) -> list[Candidate]:
    """Sets each candidate's `preference`. A principle counts as used only where it changed the choice."""
    principles = {each.body["manner"]: each for each in sorted(inquiry.repertoire.of(Layer.PRINCIPLE), key=_weight)}
    if not principles or len(candidates) < 2:
        return candidates

    def backing(candidate: Candidate) -> list[Lesson]:
        # No manner makes a guess from a thought better than an answer.
        if any(each.layer == Layer.THOUGHT for each in candidate.used):
            return []
        manners = reply_manners(candidate.text, cited=bool(candidate.citations))
        return [principles[manner] for manner in manners if manner in principles]

    ranked = [replace(each, preference=sum(map(_weight, backing(each)))) for each in candidates]
    before, after = choose(candidates), choose(ranked)
    if before is None or after is None or before.text == after.text:
        return ranked
    for principle in backing(after):
        about = {"name": principle.name, "lift": f"{principle.body['lift']:.0%}", "uptake": f"{principle.strength:.0%}"}
        inquiry.note(
            "choose", _("The principle “%(name)s” tips the choice: lift %(lift)s, taken up to %(uptake)s.") % about
        )
    credited = replace(after, used=(*after.used, *map(Used.of, backing(after))))
    return [credited if each is after else each for each in ranked]


def _weight(principle: Lesson) -> float:
    """Its measured lift, times how far this avatar has taken it up."""
    return principle.body["lift"] * principle.strength


def reword(inquiry: Inquiry, chosen: Candidate) -> Candidate:
    """Called for every answer but a refusal, "I don't know" included."""
    if chosen.status == Experience.Status.HANDED_OFF:
        return chosen
    # An expert's rules come before learned ones, which have a body.
    lessons = [lesson for lesson in inquiry.repertoire.of(Layer.RULE) if not is_consulting(lesson)]
    lessons.sort(key=lambda lesson: bool(lesson.body))
    if not lessons:
        return chosen
    logic = logic_of(tuple(lesson.text for lesson in lessons))
    evaluation = logic.run(inquiry.question, features=inquiry.features, turn=inquiry.turn, status=str(chosen.status))
    acted = []
    for action in sorted(actions_of(evaluation), key=lambda action: ORDER.index(action.name)):
        if (changed := _apply(action, chosen)).text != chosen.text:
            chosen = changed
            acted.append(action.rule)
    if not acted:
        return chosen
    derivation = evaluation.support(acted)
    for index in derivation:
        inquiry.note("word", _explain(evaluation, index))
    used = dict.fromkeys(lessons[logic.owners[index]] for index in derivation)
    return replace(chosen, used=(*chosen.used, *map(Used.of, used)))


def _apply(action: Action, candidate: Candidate) -> Candidate:
    if action.name == "reply":
        # Or no expert could correct a rule's reply for their own avatar.
        if candidate.precedence == OWN_EXPERT:
            return candidate
        return Candidate(action.value, 1, _("An expert wrote a rule that gives this answer."))
    if action.name == "note":
        return replace(candidate, text=f"{candidate.text}\n\n{action.value}")
    # A consultation, a belief's sides and what a thought shares are laid out already, and not as steps.
    laid_out = candidate.advice or (candidate.stances and not candidate.used)
    laid_out = laid_out or any(each.layer == Layer.THOUGHT for each in candidate.used)
    if candidate.status != Experience.Status.ANSWERED or laid_out:
        return candidate
    return replace(candidate, text=STYLES[normalize(action.value)](candidate.text))


def _explain(evaluation: Evaluation, index: int) -> str:
    outcome = evaluation.outcomes[index]
    grounds = dict.fromkeys(f"{'' if each.truth else 'NOT '}{show(each.condition)}" for each in outcome.grounds())
    words = (
        _("%(rule)s: fired, because of %(grounds)s.")
        if outcome.truth
        else _("%(rule)s: did not fire, because of %(grounds)s.")
    )
    return words % {"rule": show(evaluation.rules.rules[index]), "grounds": ", ".join(grounds)}
