"""A language model proposes a better name for a new thought. It runs apart, since no lock may wait for a model."""

from brainhub.brain.learning.insights import insight_revise
from brainhub.brain.minds import changing
from brainhub.brain.models import Version
from brainhub.brain.repertoire import holdings_in_use
from brainhub.brain.sharing.queueing import spread_soon
from brainhub.brain.texts import substance
from brainhub.events.queue import job_enqueue
from brainhub.providers.proposing import propose, text_in
from brainhub.providers.services import has_provider

NAME_JOB = "brain.name_thought"
MAX_NAME = 60
REPLIES_SHOWN = 8
TASK = 'Name what these replies have in common, in two to five of their own words. Reply as {"name": "..."}.'


def naming_queue(signature: str) -> None:
    if has_provider():
        job_enqueue(NAME_JOB, signature=signature)


def thought_name(signature: str) -> None:
    """The model sees only what experts wrote, and may use only their words."""
    unnamed = holdings_in_use().filter(insight__signature=signature, transfer=None, version__number=1)
    skills = Version.objects.filter(insight__outputs__insight__holdings__in=unnamed).order_by("-created_at")
    if not (replies := [text[:600] for text in skills.values_list("text", flat=True)[:REPLIES_SHOWN]]):
        return
    name = text_in(propose(purpose="thoughts", task=TASK, data={"replies": replies}, max_tokens=60), "name", MAX_NAME)
    if substance(name) and substance(name) <= substance("\n".join(replies)):
        with changing():
            if (thought := unnamed.first()) and insight_revise(thought, name=name):
                spread_soon()
