"""A language model turns an idea into a short proposal. One that fails a check leaves the plain idea standing."""

import re

from brainhub.language.text import normalize
from brainhub.providers.calling import line_in_force
from brainhub.providers.proposing import propose, text_in
from creativity.models import Idea
from creativity.runs.verifying import Verifier

MAX_LENGTH = 600
TASK = (
    "An idea carries a mechanism from one field to a problem in another. In the problem's language, give "
    '{"proposal": two sentences on what to do, which name the subject, "experiment": one sentence on a small first '
    "test}. Use no figure or link that the data lacks, and do not name the fields."
)
_HARD_FACT = re.compile(r"https?://\S+|\d+(?:[.,]\d+)?")


def idea_word(idea: Idea, verifier: Verifier) -> None:
    if not (line := line_in_force()):
        return
    subject, quotes = idea.pairs[0]["a"], [citation["quote"] for citation in idea.citations]
    data = {"problem": verifier.run.problem, "subject": subject, "idea": idea.text, "sources": quotes}
    reply = propose(purpose="ideas", task=TASK, data=data)
    proposal, experiment = (text_in(reply, name, MAX_LENGTH) for name in ("proposal", "experiment"))
    words = f"{proposal} {experiment}"
    invents = set(_HARD_FACT.findall(words)) - set(_HARD_FACT.findall(" ".join([verifier.run.problem, *quotes])))
    is_whole = experiment and normalize(subject) in normalize(proposal)
    if is_whole and not (invents or verifier.boundary_of(proposal, experiment) or verifier.is_disbelieved(words)):
        idea.text, idea.experiment, idea.worded_by = proposal, experiment, line.model
