"""The protocol's methods, for one caller. The SDK's own handler would keep tasks in this process's memory."""

import asyncio
import logging
import threading
from collections.abc import AsyncGenerator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing
from functools import partial
from typing import Any, NoReturn

from a2a import types
from a2a.server.context import ServerCallContext
from a2a.server.events import Event
from a2a.server.request_handlers.request_handler import RequestHandler, validate_request_params
from a2a.utils import errors
from a2a.utils.task import apply_history_length, validate_history_length
from channels.db import database_sync_to_async
from django.http import Http404
from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError

from avatars.chat.answering.wording import RESET
from avatars.chat.services import MAX_QUESTION
from avatars.gateways.a2a import services
from avatars.gateways.a2a.shapes import ANSWER, State, answer_artifact, task_shown
from avatars.gateways.a2a.tasks import Task
from brainhub.tenants.scope import tenant_scope
from brainhub.tenants.sockets import ANSWERING
from brainhub.web.api import TooMany

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.5
_turns: set[asyncio.Task] = set()  # The event loop holds its tasks only weakly.


class AvatarHandler(RequestHandler):
    def __init__(self, caller: services.Caller) -> None:
        self.caller = caller

    @validate_request_params
    async def on_message_send(self, params: types.SendMessageRequest, context: ServerCallContext) -> types.Task:
        if not (params.message.context_id or params.message.task_id or params.configuration.return_immediately):
            gone = threading.Event()
            try:
                task = await self._shown(services.task_at_once, ANSWERING, question=_question(params), gone=gone)
            finally:
                gone.set()
            return apply_history_length(task, params.configuration)
        async with aclosing(self._turn(params, detached=params.configuration.return_immediately)) as turn:
            tasks = [each async for each in turn if isinstance(each, types.Task)]
        return apply_history_length(tasks[-1], params.configuration)

    @validate_request_params
    async def on_message_send_stream(
        self, params: types.SendMessageRequest, context: ServerCallContext
    ) -> AsyncGenerator[Event]:
        told = ""
        async with aclosing(self._turn(params)) as turn:
            task = await anext(turn)
            yield apply_history_length(task, params.configuration)
            async for each in turn:
                if isinstance(each, types.Task):
                    for event in _ending(each, told):
                        yield event
                else:
                    kind, words = each
                    yield _update(task, answer_artifact(words), append=bool(told) and kind != RESET)
                    told = "" if kind == RESET else told + words

    @validate_request_params
    async def on_get_task(self, params: types.GetTaskRequest, context: ServerCallContext) -> types.Task:
        validate_history_length(params)
        return apply_history_length(await self._shown(services.task_get, task_id=params.id), params)

    @validate_request_params
    async def on_cancel_task(self, params: types.CancelTaskRequest, context: ServerCallContext) -> types.Task:
        return await self._shown(services.task_cancel, task_id=params.id)

    @validate_request_params
    async def on_subscribe_to_task(
        self, params: types.SubscribeToTaskRequest, context: ServerCallContext
    ) -> AsyncGenerator[Event]:
        task = await self._shown(services.task_get, task_id=params.id)
        if task.status.state not in (State.TASK_STATE_WORKING, State.TASK_STATE_INPUT_REQUIRED):
            raise errors.UnsupportedOperationError(_("This task has ended."))
        yield task
        while task.status.state == State.TASK_STATE_WORKING:
            await asyncio.sleep(POLL_SECONDS)
            task = await self._shown(services.task_get, task_id=params.id)
        for event in _ending(task, told=""):
            yield event

    async def on_list_tasks(self, params: Any, context: ServerCallContext) -> NoReturn:
        raise errors.UnsupportedOperationError

    async def on_get_extended_agent_card(self, params: Any, context: ServerCallContext) -> NoReturn:
        raise errors.UnsupportedOperationError

    async def _refuse_push(self, params: Any, context: ServerCallContext) -> NoReturn:
        raise errors.PushNotificationNotSupportedError

    on_create_task_push_notification_config = on_get_task_push_notification_config = _refuse_push
    on_list_task_push_notification_configs = on_delete_task_push_notification_config = _refuse_push

    async def _turn(self, params: types.SendMessageRequest, *, detached: bool = False) -> AsyncGenerator[Any]:
        """The task at work, what the listener hears, and the task as it is left. A detached turn gives the first."""
        question, message = _question(params), params.message
        begin = partial(services.task_begin, question=question, context_id=message.context_id, task_id=message.task_id)
        loop, gone = asyncio.get_running_loop(), threading.Event()
        heard: asyncio.Queue[types.Task | tuple[str, str] | errors.A2AError | None] = asyncio.Queue()

        def listener(kind: str, words: str) -> None:
            if kind in ("text", RESET):
                loop.call_soon_threadsafe(heard.put_nowait, (kind, words))

        async def work() -> None:
            try:
                task = await self._run(begin)
                heard.put_nowait(task_shown(task, self.caller.actor))
                answer = partial(services.task_answer, task=task, question=question, listener=listener, gone=gone)
                heard.put_nowait(await self._shown(answer, ANSWERING))
            except errors.A2AError as error:
                heard.put_nowait(error)
            finally:
                heard.put_nowait(None)

        # It outlives a client that hangs up, so that a turn which holds its conversation always lets it go.
        _turns.add(turn := asyncio.create_task(work()))
        turn.add_done_callback(_turns.discard)
        try:
            while (news := await heard.get()) is not None:
                if isinstance(news, errors.A2AError):
                    raise news
                yield news
                if detached:
                    return
        finally:
            if not detached:
                gone.set()

    async def _shown(
        self, service: Callable[..., Task], threads: ThreadPoolExecutor | None = None, **arguments: Any
    ) -> types.Task:
        return await self._run(lambda caller: task_shown(service(caller=caller, **arguments), caller.actor), threads)

    async def _run(self, action: Callable[..., Any], threads: ThreadPoolExecutor | None = None) -> Any:
        try:
            with tenant_scope(self.caller.actor.tenant_id):
                return await database_sync_to_async(action, thread_sensitive=False, executor=threads)(
                    caller=self.caller
                )
        except errors.A2AError:
            raise
        except ValidationError:
            limit = {"count": MAX_QUESTION}
            raise errors.InvalidParamsError(_("Ask a question of up to %(count)d characters.") % limit) from None
        except TooMany as refusal:
            raise errors.InvalidRequestError(str(refusal.detail)) from None
        except Http404:
            raise errors.TaskNotFoundError(_("There is no such task.")) from None
        except Exception:
            # The SDK would send the exception's own words to the client.
            logger.exception("An A2A request failed.")
            raise errors.InternalError(_("Something went wrong on our side. Ask again in a moment.")) from None


def _question(params: types.SendMessageRequest) -> str:
    validate_history_length(params.configuration)
    if params.configuration.HasField("task_push_notification_config"):
        raise errors.PushNotificationNotSupportedError
    if not all(part.HasField("text") for part in params.message.parts):
        raise errors.ContentTypeNotSupportedError(_("Send the message as text parts."))
    return "\n".join(part.text for part in params.message.parts).strip()


def _ending(task: types.Task, told: str) -> Iterator[Event]:
    """Completes the text that was streamed, or replaces it if the stored answer does not begin with it."""
    for artifact in task.artifacts:
        text = artifact.parts[0].text
        if told and artifact.artifact_id == ANSWER and text.startswith(told):
            yield _update(task, answer_artifact(text.removeprefix(told)), append=True, last_chunk=True)
        else:
            yield _update(task, artifact, last_chunk=True)
    yield types.TaskStatusUpdateEvent(task_id=task.id, context_id=task.context_id, status=task.status)


def _update(task: types.Task, artifact: types.Artifact, **flags: Any) -> types.TaskArtifactUpdateEvent:
    return types.TaskArtifactUpdateEvent(task_id=task.id, context_id=task.context_id, artifact=artifact, **flags)
