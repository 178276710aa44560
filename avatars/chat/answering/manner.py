"""How principles rank candidates, and how rules act on the chosen one."""

from avatars.chat.answering.inquiry import Candidate, Inquiry


def rank(inquiry: Inquiry, candidates: list[Candidate]) -> list[Candidate]:
    """Sets each candidate's `preference`."""
    return candidates


def reword(inquiry: Inquiry, chosen: Candidate) -> Candidate:
    """Called for every answer but a refusal, "I don't know" included."""
    return chosen
