"""What holds of a user, and what once did."""

from django.db.models import QuerySet

from avatars.memory.models import Fact
from avatars.memory.owners import Owner


def facts_current(owner: Owner) -> QuerySet[Fact]:
    return owner.rows(Fact).filter(valid_until=None, speaker="").order_by("valid_from")
