"""The provider that answers from a thought where no one skill fits."""

from collections.abc import Iterator

from avatars.chat.answering.inquiry import Candidate, Inquiry


def from_thoughts(inquiry: Inquiry) -> Iterator[Candidate]:
    yield from ()
