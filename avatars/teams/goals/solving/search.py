"""One step's search: the plans that it has tried, what they found, and what to try next."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from avatars.teams.goals.moves import Part
from avatars.teams.goals.solving.questions import DECAY, WORTH_ASKING, importances, needs_in
from avatars.teams.models import Step
from avatars.teams.tools.selectors import tool_named_in
from avatars.teams.workspace.keys import question_key
from avatars.teams.workspace.recall import recall
from brainhub.brain.texts import vector_of

ENOUGH = 0.6  # Of a plan's questions, by importance.
NEED = 0.7  # How much a thing that an answer needs matters, beside the answer.
SPARE_STEPS = 3  # For asking a person.


@dataclass(frozen=True, slots=True)
class Finding:
    question: str
    motivation: float
    answer: str = ""
    origin: str = ""  # asked, earlier, briefing, tool or person; with no answer, pruned, refused or urgent.
    detail: str = ""  # Who answered, or a briefing's title, or a guard's words.
    citations: list[dict[str, Any]] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Plan:
    source: str  # strategy, direct, parts, causes, model or needs.
    questions: list[str]
    strategy: dict[str, Any] = field(default_factory=dict)


class Search:
    """It lives in the step's state between turns. A plan's questions are its step's children."""

    def __init__(self, step: Step, children: Sequence[Step]) -> None:
        self.step, self.avatar = step, step.goal.avatar
        self.motivation: float = step.constraints.get("motivation", 1)
        self.above = [*step.constraints.get("above", ()), question_key(step.task)]
        self.plans = [Plan(**each) for each in step.state.get("plans", ())]
        self.queue = [Part(**each) for each in step.state.get("queue", ())]
        # By question: its own finding, and then those beneath it.
        self.found = {key: [Finding(**each) for each in row] for key, row in step.state.get("found", {}).items()}
        for child in children:
            self._gather(child)

    @property
    def state(self) -> dict[str, Any]:
        return {
            "plans": [asdict(each) for each in self.plans],
            "queue": [asdict(each) for each in self.queue],
            "found": {key: [asdict(each) for each in row] for key, row in self.found.items()},
        }

    def heads(self, plan: Plan) -> list[Finding]:
        return [self.found[key][0] for key in map(question_key, plan.questions) if key in self.found]

    def share(self, plan: Plan) -> float:
        heads = self.heads(plan)
        return sum(each.motivation for each in heads if each.answer) / sum(each.motivation for each in heads or [_NONE])

    @property
    def best(self) -> Plan | None:
        return max(self.plans, key=self.share, default=None)

    def findings(self) -> list[Finding]:
        """All of the best plan, and whatever the abandoned ones did find."""
        best = list(map(question_key, self.best.questions)) if self.best else []
        rest = [key for plan in self.plans for key in map(question_key, plan.questions) if key not in best]
        rows = [(key in best, self.found.get(key, [])) for key in dict.fromkeys([*best, *rest])]
        return [each for whole, row in rows for each in row if whole or each.answer]

    def advance(self, offers: Iterator[Plan]) -> list[Part]:
        """The next parts. It backtracks to another plan until one has found enough. Empty when it is over."""
        while not self.queue:
            if self.is_urgent or (self.best and self.share(self.best) >= ENOUGH) or not (plan := next(offers, None)):
                return []
            self._begin(plan)
        # A tool may have effects, so a plan with one keeps its order.
        count = 1 if any(part.kind == "tool" for part in self.queue) else len(self.queue)
        parts, self.queue = self.queue[:count], self.queue[count:]
        return parts

    @property
    def is_urgent(self) -> bool:
        return any(row[0].origin == "urgent" for row in self.found.values())

    def has_tried(self, source: str) -> bool:
        return any(plan.source == source for plan in self.plans)

    def _begin(self, plan: Plan) -> None:
        asked = {question_key(each): each for each in plan.questions}
        # A question that comes round to one above it would never end.
        questions = [each for key, each in asked.items() if key not in self.above or plan.source == "direct"]
        self.plans.append(replace(plan, questions=questions))
        closeness = [float(vector_of(each) @ vector_of(self.step.task)) for each in questions]
        room = self.step.goal.max_steps - self.step.goal.steps.count() - SPARE_STEPS
        for question, importance in zip(questions, importances(questions, closeness), strict=True):
            if (key := question_key(question)) in self.found:
                continue
            motivation = round(self.motivation * DECAY * importance * (NEED if plan.source == "needs" else 1), 2)
            constraints = {"importance": round(importance, 2), "motivation": motivation}
            # What a document says is needed must never set off a tool.
            if plan.source != "needs" and (tool := tool_named_in(question)):
                self.queue.append(Part("tool", question, {**constraints, "tool": tool.name}))
            elif known := self._known(question, motivation):
                self.found[key] = known
            elif motivation < WORTH_ASKING or (self.step.parent_id and len(self.queue) >= room):
                self.found[key] = [Finding(question, motivation, origin="pruned")]
            else:
                self.queue.append(
                    Part("subquestion", question, {**constraints, "above": self.above, "from": plan.source})
                )

    def _known(self, question: str, motivation: float) -> list[Finding]:
        """An answer that is at hand, with all that it needs, takes no step."""
        if not (own := recalled(self.step, question, motivation)):
            return []
        needs = [recalled(self.step, each, motivation * DECAY * NEED) for each in needs_in(own.answer)]
        return [own, *filter(None, needs)] if all(needs) else []

    def _gather(self, child: Step) -> None:
        if "findings" in child.state:
            row = [Finding(**each) for each in child.state["findings"]]
        elif child.status == Step.Status.DONE:
            origin = "tool" if child.kind == "tool" else "person"
            motivation, tool = child.constraints["motivation"], child.constraints.get("tool", "")
            row = [Finding(child.task, motivation, child.result, origin, tool)]
        else:
            row = [Finding(child.task, child.constraints["motivation"], origin="tool" if child.kind == "tool" else "")]
        self.found[question_key(child.task)] = row


_NONE = Finding("", 1)


def recalled(step: Step, question: str, motivation: float) -> Finding | None:
    if not (note := recall(step.goal.avatar, question)):
        return None
    origin = "briefing" if note.briefing else "earlier"
    return Finding(question, motivation, note.text, origin, note.briefing, note.citations)
