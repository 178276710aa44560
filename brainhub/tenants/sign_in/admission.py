"""What becomes of someone whom the provider knows, and who is linked to no account yet."""

from enum import Enum, auto


class Admission(Enum):
    JOIN = auto()
    SIGN_UP = auto()
    NO_ADDRESS = auto()
    ADDRESS_TAKEN = auto()
    OTHER_INVITEE = auto()
    UNVERIFIED = auto()
    CLOSED = auto()


def admit(*, email: str, verified: bool, taken: bool, invited: str | None, signup_open: bool) -> Admission:
    """`invited` is the address on the invitation whose link they hold."""
    if not email:
        return Admission.NO_ADDRESS
    if invited and invited != email:
        return Admission.OTHER_INVITEE
    if not invited and not verified:
        return Admission.UNVERIFIED
    # Addresses here are not verified: whoever registered this one may be a stranger, who would keep a way in.
    if taken:
        return Admission.ADDRESS_TAKEN
    if invited:
        return Admission.JOIN
    return Admission.SIGN_UP if signup_open else Admission.CLOSED
