"""An instruction in plain words becomes the draft of a skill or a rule, which the expert then reads and saves."""

from dataclasses import dataclass, field

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from brainhub.brain.growth.authoring import rules_checked
from brainhub.brain.growth.logic import FACTS
from brainhub.brain.growth.styles import STYLES
from brainhub.language.quantities import quantities
from brainhub.providers.proposing import list_in, propose, text_in
from brainhub.providers.services import has_provider
from brainhub.tenants.actors import Ability, Actor

MAX_INSTRUCTION = 4000
EXAMPLES = 6
TASK = f"""Turn an expert's instruction for an assistant into one of these, in the instruction's language.
Invent no fact.
A reply to a kind of request: {{"name": "...", "examples": ["five ways to ask it"], "response": "..."}}
A way to treat many answers: {{"rule": "IF mentions IN (refund, return) AND urgent THEN note = \\"Call us.\\""}}
A rule can test: {", ".join(FACTS)}. It can conclude a note, a reply, or a style ({", ".join(STYLES)})."""


@dataclass(frozen=True, slots=True)
class Draft:
    name: str = ""
    examples: list[str] = field(default_factory=list)
    response: str = ""
    rule: str = ""  # Where this is given, it is a rule and no skill.


def lesson_draft(*, actor: Actor, instruction: str) -> Draft:
    """Stores nothing. A rule must pass the checks of a written one, and neither may have a number of its own."""
    actor.require(Ability.TEACH)
    if not has_provider():
        raise ValidationError(_("This needs a language model. Set one up under “Language model”."))
    proposal = propose(purpose="lessons", task=TASK, data={"instruction": instruction}, max_tokens=800)
    examples = [text for each in list_in(proposal, "examples", EXAMPLES) if (text := text_in({"": each}, "", 300))]
    draft = Draft(
        text_in(proposal, "name", 200),
        examples,
        text_in(proposal, "response", MAX_INSTRUCTION),
        text_in(proposal, "rule", MAX_INSTRUCTION),
    )
    if not (draft.rule or (draft.response and draft.examples)):
        raise ValidationError(_("The language model gave no usable draft. Try again, or word it differently."))
    if _numbers(f"{draft.response} {draft.rule}") - _numbers(instruction):
        raise ValidationError(_("The draft had a number that your instruction lacks, so it was dropped. Try again."))
    try:
        return Draft(draft.name, rule=draft.rule) if draft.rule and rules_checked(draft.rule) else draft
    except ValidationError as fault:
        raise ValidationError([_("The language model drafted a rule that does not work."), *fault.messages]) from None


def _numbers(text: str) -> set[float]:
    return {each.value for each in quantities(text) if any(map(str.isdigit, text[each.start : each.end])) or each.unit}
