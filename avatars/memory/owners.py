"""Whose memory is meant."""

from dataclasses import dataclass
from typing import Any, TypeVar
from uuid import UUID, uuid5

from django.db.models import QuerySet

from avatars.memory.models import Remembered
from avatars.profiles.models import Avatar
from brainhub.tenants.models import EndUser

_R = TypeVar("_R", bound=Remembered)


@dataclass(frozen=True, slots=True)
class Owner:
    end_user: EndUser
    avatar_id: UUID | None = None  # Set where an avatar keeps its own memory.
    conversation_id: UUID | None = None

    @classmethod
    def of(cls, end_user: EndUser, avatar: Avatar | None = None, conversation_id: UUID | None = None) -> "Owner":
        return cls(end_user, avatar.pk if avatar and avatar.own_memory else None, conversation_id)

    @property
    def is_anonymous(self) -> bool:
        """A key that names no user may speak for many people, so nothing carries over between its conversations."""
        return self.end_user.kind == EndUser.Kind.KEY

    @property
    def memory(self) -> UUID:
        """One id for all that `rows` filters by, so that an index needs one column."""
        return uuid5(self.end_user.pk, f"{self.avatar_id} {self.conversation_id if self.is_anonymous else None}")

    @property
    def fields(self) -> dict[str, Any]:
        return {"end_user": self.end_user, "avatar_id": self.avatar_id, "conversation_id": self.conversation_id}

    def rows(self, model: type[_R]) -> QuerySet[_R]:
        rows: Any = model._default_manager.filter(end_user=self.end_user, avatar=self.avatar_id)
        return rows.filter(conversation_id=self.conversation_id) if self.is_anonymous else rows
