"""The subconscious: rules run unasked on what a user says."""

from collections.abc import Iterator, Sequence

from avatars.character.values.impressions import conclusions_note
from avatars.character.values.subconscious import from_findings, from_words
from avatars.chat.answering.inquiry import Candidate, Inquiry
from avatars.memory.models import Episode
from brainhub.brain.growth.logic import is_consulting, logic_of
from brainhub.brain.models import Experience, Layer


def impressions_form(inquiry: Inquiry, chosen: Candidate, episodes: Sequence[Episode]) -> None:
    """Called in the transaction that records the message. What was refused or handed off leaves none."""
    if not inquiry.owner or not episodes or chosen.status in {Experience.Status.REFUSED, Experience.Status.HANDED_OFF}:
        return
    if topics := list(_concluded(inquiry, chosen)):
        with inquiry.in_its_language():
            conclusions_note(owner=inquiry.owner, episode=episodes[0], topics=topics)


def _concluded(inquiry: Inquiry, chosen: Candidate) -> Iterator[str]:
    if inquiry.practice and inquiry.reading and (said := inquiry.reading.findings):
        yield from from_findings(inquiry.practice.skeleton, known=inquiry.interview.known, said=said)
    texts = tuple(lesson.text for lesson in inquiry.repertoire.of(Layer.RULE) if not is_consulting(lesson))
    if texts and (logic := logic_of(texts)).phrases:
        yield from from_words(
            logic.run(inquiry.said, features=inquiry.features, turn=inquiry.turn, status=str(chosen.status))
        )
