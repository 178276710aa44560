"""What an episode is found by."""

from brainhub.language.questions import subject_terms
from brainhub.language.scripts import simplified

MAX_CHARACTERS = 20_000


def episode_terms(text: str) -> list[str]:
    return list(subject_terms(simplified(text[:MAX_CHARACTERS])))
