"""The provider that answers from a thought where no one skill fits."""

from collections.abc import Iterator

import numpy as np
from django.utils.translation import gettext as _

from avatars.chat.answering.inquiry import Candidate, Inquiry, Used
from brainhub.brain.growth.kinship import WITHIN, nearness
from brainhub.brain.models import Experience, Layer
from brainhub.brain.shelves import Lesson
from brainhub.language.matching import SAME_REQUEST

CONFIDENCE = 0.2  # Below that of any skill that fits and any quotation.
MOST_OPTIONS = 4


def from_thoughts(inquiry: Inquiry) -> Iterator[Candidate]:
    thoughts = inquiry.repertoire.of(Layer.THOUGHT)
    if not thoughts or (inquiry.skill and inquiry.skill.fits):
        return
    reach = {thought: _nearness(inquiry, thought) for thought in thoughts}
    thought = max(reach, key=reach.__getitem__)
    if reach[thought] < WITHIN:
        return
    about = {"name": thought.name, "nearness": f"{reach[thought]:.0%}"}
    inquiry.note("gather", _("The question falls within the thought “%(name)s”, at %(nearness)s.") % about)

    members = [member for member in _members(inquiry, thought) if not _ruled_out(inquiry, member)]
    members.sort(key=lambda member: -(_vectors(member) @ inquiry.vector).max())
    options = tuple(dict.fromkeys(member.name for member in members))[:MOST_OPTIONS]
    used = (Used.of(thought, reach[thought]),)
    with inquiry.in_its_language():
        general = _("I have not been taught this very case. In all related ones, this holds:")
        which = _("Which of these do you mean?")
    if thought.text:
        reason = _("No one skill fits, so these are the steps that the related skills share.")
        yield Candidate(f"{general}\n\n{thought.text}", CONFIDENCE, reason, used=used, options=options)
    elif len(options) > 1:
        reason = _("Several skills come close and none fits, so the avatar asks.")
        listed = "\n".join(f"{number}. {name}" for number, name in enumerate(options, 1))
        yield Candidate(
            f"{which}\n\n{listed}", CONFIDENCE, reason, Experience.Status.ASKING, used=used, options=options
        )


def _nearness(inquiry: Inquiry, thought: Lesson) -> float:
    if not thought.requests or _ruled_out(inquiry, thought):
        return 0
    examples = _vectors(thought)
    # An avatar that was sent the thought without its skills has only the thought's own examples to go by.
    skills = [_vectors(member) for member in _members(inquiry, thought)]
    near = nearness(inquiry.vector, skills if len(skills) > 1 else list(examples[:, np.newaxis]))
    nearest = float((examples @ inquiry.vector).max())
    return max(near, nearest) if nearest >= SAME_REQUEST else near


def _members(inquiry: Inquiry, thought: Lesson) -> list[Lesson]:
    """Its skills that this avatar holds, known by their replies, since the avatar may have been taught them itself."""
    replies = set(thought.body["replies"])
    held = [skill for skill in inquiry.repertoire.of(Layer.SKILL) if skill.text_key in replies and skill.requests]
    return list({skill.text_key: skill for skill in reversed(held)}.values())


def _ruled_out(inquiry: Inquiry, lesson: Lesson) -> bool:
    """Whether an expert has rejected it for this request."""
    return any(not each.positive and each.vector @ inquiry.vector >= SAME_REQUEST for each in lesson.phrases)


def _vectors(lesson: Lesson) -> np.ndarray:
    return np.array([phrase.vector for phrase in lesson.requests])
