"""Which candidate answers. Pure."""

from collections.abc import Sequence

from avatars.chat.answering.inquiry import Candidate

# After a red flag come an avatar's own expert, a consultation, its own documents, and last what it was sent.
URGENT, OWN_EXPERT, CONSULTATION, OWN_DOCUMENTS = 4, 3, 2, 1


def choose(candidates: Sequence[Candidate]) -> Candidate | None:
    best = max(
        (candidate for candidate in candidates if not candidate.weak),
        key=lambda candidate: (candidate.precedence, candidate.confidence + candidate.preference),
        default=None,
    )
    if best is None or not best.citations:
        return best
    # An expert has corrected these very words for a question like this one.
    corrections = (each for each in candidates if any(old in best.text or best.text in old for old in each.overrules))
    return next(corrections, best)
