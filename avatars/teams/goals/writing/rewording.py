"""A language model may smooth a paragraph. Its words are used only where they say what the source says."""

from collections.abc import Sequence

from avatars.teams.goals.writing.material import Reader
from brainhub.language.grounding import Evidence
from brainhub.language.text import sentence_spans
from brainhub.providers.proposing import list_in, propose, text_in

TASK = (
    "Reword each paragraph so that it reads smoothly, in its own language and at about its own length. Keep its "
    'words, numbers and conditions, and add nothing. Reply as {"paragraphs": [{"text": "..."}]}, in the same order.'
)
MOST_CHARACTERS = 6000  # Of one call. Paragraphs beyond it keep their source's words.
LEEWAY = 0.2  # By which a paragraph may grow or shrink, so that the piece keeps its length.


def reworded(paragraphs: Sequence[str], reader: Reader) -> list[str]:
    """For each paragraph its new wording, or an empty text where it stays as it is."""
    sent = [text for n, text in enumerate(paragraphs, 1) if sum(map(len, paragraphs[:n])) <= MOST_CHARACTERS]
    tokens = 100 + sum(map(len, sent))
    proposal = propose(purpose="writing", task=TASK, data={"paragraphs": sent}, max_tokens=tokens) if sent else {}
    texts = [
        " ".join(text_in(each, "text", MOST_CHARACTERS).split()) for each in list_in(proposal, "paragraphs", len(sent))
    ]
    texts += [""] * (len(paragraphs) - len(texts))
    return [new if _is_faithful(new, old, reader) else "" for new, old in zip(texts, paragraphs, strict=True)]


def _is_faithful(new: str, old: str, reader: Reader) -> bool:
    if abs(len(new) - len(old)) > LEEWAY * len(old):
        return False
    evidence, sentences = Evidence([old]), [new[start:end] for start, end in sentence_spans(new)]
    return not any(evidence.flaw_in(each) or reader.declines(each) or reader.objects_to(each) for each in sentences)
