"""Tasks, read from a conversation. One runs from a question to the first reply that does not ask back."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from uuid import UUID, uuid5

from avatars.chat.models import Message
from brainhub.brain.models import Experience

REPLIES = (Message.Role.AVATAR, Message.Role.RECEIPT)


@dataclass(slots=True)
class Task:
    conversation_id: UUID
    number: int
    messages: list[Message] = field(default_factory=list)
    cancellation: Message | None = None
    is_working: bool = False

    @property
    def id(self) -> str:
        return f"{self.conversation_id}.{self.number}"

    @property
    def cancellation_id(self) -> UUID:
        """The id of the notice that says so in the conversation."""
        return uuid5(self.conversation_id, f"cancelled.{self.number}")

    @property
    def reply(self) -> Message | None:
        return next((each for each in reversed(self.messages) if each.role in REPLIES), None)

    @property
    def asks_back(self) -> bool:
        return self.reply is not None and self.reply.status == Experience.Status.ASKING

    @property
    def is_open(self) -> bool:
        return not self.cancellation and (self.is_working or self.asks_back)

    def takes(self, question: Message) -> bool:
        return self.asks_back and not (self.cancellation and self.cancellation.created_at < question.created_at)


def tasks_in(conversation_id: UUID, messages: Sequence[Message], working: int | None = None) -> list[Task]:
    """`working` is the number of the task that is being answered, whose turn is not stored yet."""
    by_id = {message.pk: message for message in messages}
    tasks: list[Task] = []

    def begin() -> None:
        tasks.append(task := Task(conversation_id, len(tasks) + 1))
        task.cancellation, task.is_working = by_id.get(task.cancellation_id), task.number == working

    for message in messages:
        if message.role == Message.Role.USER and not (tasks and tasks[-1].takes(message)):
            begin()
        if tasks:
            tasks[-1].messages.append(message)
    if working == len(tasks) + 1:
        begin()
    return tasks
