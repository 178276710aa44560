"""The steps of the goal `solve`."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, replace
from functools import partial

from django.utils.translation import gettext as _

from avatars.chat.answering.inquiry import Inquiry
from avatars.chat.answering.skills import refusal
from avatars.chat.initiative.words import in_language_of
from avatars.teams.answering import consult
from avatars.teams.goals.moves import AskPerson, Done, Fail, Move, Part, Split, handles
from avatars.teams.goals.solving import questions
from avatars.teams.goals.solving.learning import learn
from avatars.teams.goals.solving.report import open_in, report
from avatars.teams.goals.solving.search import SPARE_STEPS, Finding, Plan, Search, recalled
from avatars.teams.goals.strategies.frames import PLACE
from avatars.teams.goals.strategies.selectors import strategy_for
from avatars.teams.models import Step
from avatars.teams.patterns.managing import parts_of
from avatars.teams.workspace.recall import grounds_of
from avatars.teams.workspace.services import answer_keep
from brainhub.brain.models import Experience
from brainhub.language.questions import subject_terms
from brainhub.providers.proposing import list_in, propose, text_in

MOST_PROPOSED = 4
PROPOSE = (
    "Split the problem into up to four short questions that an expert could answer, in the problem's language. "
    'Do not repeat those already tried. Reply as {"questions": ["..."]}.'
)
GUARDS = {Experience.Status.REFUSED: "refused", Experience.Status.HANDED_OFF: "urgent"}


@handles("solve")
def solve(step: Step, children: Sequence[Step]) -> Move:
    with in_language_of(step.goal.text):
        if not step.turn and (refused := refusal(Inquiry(step.goal.avatar, step.task))):
            return Fail(refused.text)
        search = Search(step, children)
        referred = any(child.kind == "referral" for child in children)
        if not referred and (parts := search.advance(_plans(search)) or _referrals(search)):
            return Split(parts, state=search.state)
        if search.is_urgent:
            return Fail(next(row[0].detail for row in search.found.values() if row[0].origin == "urgent"))
        findings = search.findings()
        text, citations = report(findings)
        state = {**search.state, "found": {}, "findings": list(map(asdict, findings)), "open": open_in(findings)}
        if not any(each.answer for each in findings):
            return Fail(text, state=state, effect=partial(learn, search))
        return Done(text, citations, state=state, effect=partial(learn, search))


@handles("subquestion")
def subquestion(step: Step, children: Sequence[Step]) -> Move:
    with in_language_of(step.goal.text):
        search = Search(step, children)
        own, keep = (Finding(**step.state["own"]), None) if step.turn else _answer(step, search.motivation)
        who = own.detail if own.origin == "asked" else step.goal.avatar.name
        if parts := search.advance(_deeper(search, own)):
            return Split(parts, state={**search.state, "own": asdict(own)}, who=who, effect=keep)
        beneath = search.findings()
        if not own.answer and any(each.answer for each in beneath):
            own, *beneath = _stood_in_for(own, beneath)
        state = {"found": {}, "findings": [asdict(each) for each in (own, *(beneath if own.answer else ()))]}
        if own.answer:
            return Done(own.answer, own.citations, state=state, who=who, effect=keep)
        return Fail(own.detail or _("No answer was found."), state=state, who=who)


@handles("referral")
def referral(step: Step, children: Sequence[Step]) -> Move:
    if step.reply is None:
        return AskPerson(step.task)
    if reply := step.reply.strip():
        return Done(reply, effect=partial(answer_keep, goal=step.goal, question=step.task, text=reply))
    with in_language_of(step.goal.text):
        return Fail(_("The person passed."))


def _answer(step: Step, motivation: float) -> tuple[Finding, Callable[[], None] | None]:
    """With the effect that keeps a new answer."""
    if known := recalled(step, step.task, motivation):
        return known, None
    envelope = consult(step.goal.avatar, step.task)
    answer = envelope.result
    if answer and answer.status in GUARDS:
        return Finding(step.task, motivation, origin=GUARDS[answer.status], detail=answer.text), None
    # A courtesy rests on nothing, and solves nothing.
    if not (answer and envelope.is_answered and (answer.citations or answer.used or answer.stances or answer.advice)):
        return Finding(step.task, motivation), None
    keep = partial(
        answer_keep,
        goal=step.goal,
        question=step.task,
        text=answer.text,
        member_id=answer.speaker.avatar.pk if answer.speaker else None,
        citations=envelope.evidence,
        grounds=(grounds := grounds_of(answer)),
    )
    return Finding(
        step.task, motivation, answer.text, "asked", envelope.who, envelope.evidence
    ), keep if grounds else None


def _stood_in_for(own: Finding, beneath: list[Finding]) -> list[Finding]:
    """A question that only its own parts could answer takes the first of their answers."""
    first = next(each for each in beneath if each.answer)
    return [replace(first, question=own.question, motivation=own.motivation), *(e for e in beneath if e is not first)]


def _plans(search: Search) -> Iterator[Plan]:
    """The decompositions not yet tried, in order. Each is worked out only once those before it have failed."""
    problem, is_root = search.step.task, not search.step.parent_id
    parts = parts_of(problem)
    several = sum(map(questions.is_question, parts)) > 1
    if several and not search.has_tried("parts"):
        yield Plan("parts", parts)
    if not several and not search.has_tried("strategy") and (fit := strategy_for(search.avatar, problem)):
        about = {"id": str(fit.insight_id), "version": str(fit.version_id), "name": fit.name}
        steps = [each.replace(PLACE, fit.subject) for each in fit.steps]
        yield Plan("strategy", steps, {**about, "subject": fit.subject, "steps": fit.steps})
    causes = [] if several else questions.causes_and_remedies(problem)
    simple = [Plan("direct", [problem] if is_root and not several else []), Plan("causes", causes)]
    for plan in simple if questions.is_question(problem) else simple[::-1]:
        if plan.questions and not search.has_tried(plan.source):
            yield plan
    if not search.has_tried("model"):
        tried = [question for plan in search.plans for question in plan.questions]
        proposal = propose(purpose="solving", task=PROPOSE, data={"problem": problem, "tried": tried})
        proposed = (text_in({"it": each}, "it", 300) for each in list_in(proposal, "questions", MOST_PROPOSED))
        yield Plan("model", [each for each in proposed if subject_terms(each)])


def _deeper(search: Search, own: Finding) -> Iterator[Plan]:
    if own.answer and not search.has_tried("needs"):
        yield Plan("needs", questions.needs_in(own.answer))
    # Only a part is a problem in its own right. For any other question, its parent backtracks instead.
    is_part = search.step.constraints["from"] == "parts"
    if not own.origin and is_part and search.motivation >= questions.WORTH_SPLITTING:
        yield from _plans(search)


def _referrals(search: Search) -> list[Part]:
    """The most important of what is still open, once every plan has been tried."""
    unanswered = [each for each in search.findings() if not each.origin and each.motivation >= questions.WORTH_A_PERSON]
    unanswered.sort(key=lambda each: -each.motivation)
    parts = [Part("referral", each.question, {"motivation": each.motivation}) for each in unanswered]
    return [] if search.is_urgent else parts[:SPARE_STEPS]
