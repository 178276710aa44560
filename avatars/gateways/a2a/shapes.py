"""Avatars and tasks in the protocol's own types."""

import json

from a2a import types
from django.conf import settings
from django.utils.translation import gettext as _
from google.protobuf.json_format import ParseDict
from rest_framework.renderers import JSONRenderer

from avatars.chat.models import Message
from avatars.chat.serializers import answer_data
from avatars.gateways.a2a.tasks import Task
from avatars.profiles.models import Avatar
from brainhub.tenants.actors import Actor

ANSWER, DETAILS = "answer", "details"  # A task's two artifacts.
State = types.TaskState


def card_of(avatar: Avatar) -> types.AgentCard:
    """Says no more than the avatar's public page does."""
    url = f"{settings.BRAINHUB_URL}/a2a/{avatar.pk}"
    skill = _("Answers questions with citations, asks for what it lacks, and says when it does not know.")
    bearer = types.SecurityScheme(http_auth_security_scheme=types.HTTPAuthSecurityScheme(scheme="bearer"))
    return types.AgentCard(
        name=avatar.name,
        description=avatar.greeting or skill,
        version="1",
        icon_url=avatar.picture_url and settings.BRAINHUB_URL + avatar.picture_url,
        supported_interfaces=[
            types.AgentInterface(url=url, protocol_binding="JSONRPC", protocol_version=version)
            for version in ("1.0", "0.3")
        ],
        capabilities=types.AgentCapabilities(streaming=True, push_notifications=False),
        security_schemes={"key": bearer},
        security_requirements=[types.SecurityRequirement(schemes={"key": types.StringList()})],
        default_input_modes=["text/plain"],
        default_output_modes=["text/plain", "application/json"],
        skills=[
            types.AgentSkill(
                id="ask", name=avatar.name, description=skill, tags=["expert"], examples=avatar.suggestions
            )
        ],
    )


def task_shown(task: Task, actor: Actor) -> types.Task:
    shown = types.Task(id=task.id, context_id=str(task.conversation_id), status=types.TaskStatus(state=_state(task)))
    shown.history.extend(_message(task, each) for each in task.messages if each.role != Message.Role.NOTICE)
    if task.cancellation:
        shown.status.timestamp.FromDatetime(task.cancellation.created_at)
    elif not task.is_working and (reply := task.reply):
        shown.status.timestamp.FromDatetime(reply.created_at)
        answer = json.loads(JSONRenderer().render(answer_data(reply, actor)))
        details = ParseDict({"data": answer, "mediaType": "application/json"}, types.Part())
        shown.artifacts.append(answer_artifact(reply.text))
        shown.artifacts.append(types.Artifact(artifact_id=DETAILS, name=DETAILS, parts=[details]))
        if task.asks_back:
            shown.status.message.CopyFrom(_message(task, reply))
    return shown


def answer_artifact(text: str) -> types.Artifact:
    return types.Artifact(artifact_id=ANSWER, name=ANSWER, parts=[types.Part(text=text)])


def _state(task: Task) -> types.TaskState:
    if task.cancellation:
        return State.TASK_STATE_CANCELED
    if task.is_working:
        return State.TASK_STATE_WORKING
    if task.asks_back:
        return State.TASK_STATE_INPUT_REQUIRED
    return State.TASK_STATE_COMPLETED if task.reply else State.TASK_STATE_FAILED


def _message(task: Task, message: Message) -> types.Message:
    return types.Message(
        message_id=str(message.pk),
        context_id=str(task.conversation_id),
        task_id=task.id,
        role=types.Role.ROLE_USER if message.role == Message.Role.USER else types.Role.ROLE_AGENT,
        parts=[types.Part(text=message.text)],
        metadata={"role": str(message.role)},
    )
