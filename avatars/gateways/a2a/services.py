"""What a calling agent can do. Valkey holds only which task of a conversation is being answered, or is to stop."""

from dataclasses import dataclass
from threading import Event
from uuid import UUID

from a2a.utils.errors import InvalidParamsError, TaskNotCancelableError, TaskNotFoundError, UnsupportedOperationError
from django.core.cache import cache
from django.db import transaction
from django.http import Http404
from django.utils.translation import gettext as _

from avatars.chat.answering.inquiry import Listener
from avatars.chat.models import Conversation, Message
from avatars.chat.posting import message_post
from avatars.chat.selectors import message_list
from avatars.chat.serializers import QuestionSerializer
from avatars.chat.services import ask, conversation_continued, conversation_new
from avatars.gateways.a2a.tasks import Task, tasks_in
from avatars.memory.reading import without_secrets
from avatars.profiles.models import Avatar
from brainhub.providers.calling import cancelled_when
from brainhub.tenants.actors import Actor

PATIENCE = 600  # Seconds after which a turn whose process died no longer holds its conversation.


@dataclass(frozen=True, slots=True)
class Caller:
    actor: Actor
    avatar: Avatar
    user: str | None


def task_get(*, caller: Caller, task_id: str) -> Task:
    conversation = _conversation(caller, task_id.partition(".")[0])
    for task in _tasks(conversation, cache.get(_working(conversation.pk))) if conversation else ():
        if task.id == task_id:
            return task
    raise TaskNotFoundError(_("There is no such task."))


def task_at_once(*, caller: Caller, question: str, gone: Event) -> Task:
    """For a caller who begins a context and waits. Nobody knows the task's id yet, so nothing needs holding."""
    QuestionSerializer(data={"question": question}).is_valid(raise_exception=True)
    with cancelled_when(gone.is_set):
        reply = ask(actor=caller.actor, avatar=caller.avatar, question=question, user=caller.user)
    return Task(reply.conversation_id, 1, [reply.asked, reply])


def task_begin(*, caller: Caller, question: str, context_id: str, task_id: str) -> Task:
    """Holds the conversation for `task_answer`. A task that waits for input is continued, named or not."""
    QuestionSerializer(data={"question": question, "user": caller.user}).is_valid(raise_exception=True)
    if task_id:
        own_context = str(task_get(caller=caller, task_id=task_id).conversation_id)
        if context_id not in ("", own_context):
            raise InvalidParamsError(_("The task belongs to another context."))
        context_id = own_context
    conversation = _conversation(caller, context_id) if context_id else _conversation_begin(caller, question)
    if not conversation:
        raise InvalidParamsError(_("There is no such context. Leave it out to begin one."))
    with transaction.atomic():
        _lock(conversation.pk)
        is_busy = cache.has_key(_working(conversation.pk))
        tasks = _tasks(conversation)
        task = tasks[-1] if tasks and tasks[-1].is_open else Task(conversation.pk, len(tasks) + 1)
        if is_busy:
            raise UnsupportedOperationError(_("The last message in this context is still being answered."))
        if task_id not in ("", task.id):
            raise UnsupportedOperationError(_("This task has ended."))
        cache.set(_working(conversation.pk), task.number, PATIENCE)
    task.is_working = True
    return task


def task_answer(*, caller: Caller, task: Task, question: str, listener: Listener, gone: Event) -> Task:
    """The language model's call ends once the client is `gone`, or any process cancels the task."""
    try:
        with cancelled_when(lambda: gone.is_set() or cache.has_key(_stopped(task))):
            ask(
                actor=caller.actor,
                avatar=caller.avatar,
                question=question,
                user=caller.user,
                conversation=task.conversation_id,
                listener=listener,
            )
    except Exception:
        if not task.messages:  # A task that stored nothing leaves nothing behind.
            Message.objects.filter(pk=task.cancellation_id).delete()
            Conversation.objects.filter(pk=task.conversation_id, messages=None).delete()
        raise
    finally:
        cache.delete_many([_working(task.conversation_id), _stopped(task)])
    return task_get(caller=caller, task_id=task.id)


@transaction.atomic
def task_cancel(*, caller: Caller, task_id: str) -> Task:
    conversation = _lock(task_get(caller=caller, task_id=task_id).conversation_id)
    task = task_get(caller=caller, task_id=task_id)
    if task.cancellation:
        return task
    if not conversation or not task.is_open:
        raise TaskNotCancelableError(_("This task has ended."))
    text = _("The request was cancelled.")
    message_post(id=task.cancellation_id, conversation=conversation, role=Message.Role.NOTICE, text=text)
    if task.is_working:
        transaction.on_commit(lambda: cache.set(_stopped(task), True, PATIENCE))
    return task_get(caller=caller, task_id=task_id)


def _conversation(caller: Caller, context_id: str) -> Conversation | None:
    try:
        return conversation_continued(caller.actor, caller.avatar, UUID(context_id), caller.user)
    except (ValueError, Http404):
        return None


def _conversation_begin(caller: Caller, question: str) -> Conversation:
    """Stored before its first answer, because a stream names its context in its first event."""
    conversation = conversation_new(caller.actor, caller.avatar, without_secrets(question), caller.user)
    conversation.save()
    return conversation


def _tasks(conversation: Conversation, working: int | None = None) -> list[Task]:
    return tasks_in(conversation.pk, list(message_list(conversation=conversation)), working)


def _lock(conversation_id: UUID) -> Conversation | None:
    return Conversation.objects.select_for_update(no_key=True).filter(pk=conversation_id).first()


def _working(conversation_id: UUID) -> str:
    return f"a2a.working.{conversation_id}"


def _stopped(task: Task) -> str:
    return f"a2a.stopped.{task.id}"
