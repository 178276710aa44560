"""From a problem and two aligned maps to what the source has and the target lacks. Pure."""

from creativity.inventing.carrying import conjectures, within

__all__ = ["conjectures", "within"]
