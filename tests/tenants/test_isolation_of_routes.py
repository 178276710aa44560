"""Walks every route as someone who should get nothing. A route with a new kind of id fails until `ids` has one."""

# ruff: noqa: F811

import socket
from unittest.mock import patch
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.test import Client
from rest_framework import serializers

from avatars.chat.models import Conversation
from avatars.profiles.models import Avatar
from brainhub.tenants import middleware
from brainhub.tenants.access import Endpoint
from brainhub.tenants.models import ApiKey
from tests.plugins.routes import BY_HOST, BY_KEY, BY_SECRET_LINK, BY_VISITOR, PARAMETER, VISIT, path_of, routes
from tests.plugins.rows import SECRET, ids, widget_pass  # noqa: F401

# The ids of what one end user has said, or been told.
PERSONAL = {"conversation_id", "answer_id", "own_fact_id", "own_episode_id", "fact_id", "episode_id", "follow_up_id"}
PERSONAL |= {"handoff_id", "reply_id", "consultation_id", "feedback_id", "retraction_id", "goal_id"}
# All that a key with only `chat` may do. Its lists hold only what it began, or the avatars that it may ask.
CHATTING = {
    "get": """
        tenant avatars avatars/* teams teams/* /v1/models /v1/models/* jobs
        conversations conversations/* conversations/*/messages answers/* avatars/*/consultations
        avatars/*/ideas idea-runs idea-ratings/next users/*/facts users/*/episodes users/*/preferences users/*/export
    """,
    "post": """
        avatars/*/ask avatars/*/ask/stream teams/*/ask /v1/chat/completions avatars/*/consult answers/*/feedback
        users/*/memories
    """,
    "patch": "users/*/facts/* users/*/preferences",
    "delete": "conversations/* users/* users/*/facts/* users/*/episodes/*",
}
# Where no single field is required, but one of several is.
ONE_OF = {"TestQuestionsInput": {"confirmed": True}}


def sample(field, ids):
    """A value that the field accepts."""
    if isinstance(field, serializers.Serializer):
        return {name: sample(each, ids) for name, each in field.fields.items() if each.required}
    if isinstance(field, serializers.ListField | serializers.ListSerializer):
        return [sample(field.child, ids)]
    if isinstance(field, serializers.ChoiceField):
        return next(iter(field.choices))
    if isinstance(field, serializers.UUIDField):
        return str(ids.get(f"{field.field_name}_id", ids["avatar_id"]))
    by_kind = {
        serializers.FileField: SimpleUploadedFile("sample.csv", b"question,answer\nsample,sample"),
        serializers.EmailField: "sample@example.com",
        serializers.URLField: "https://sample.example/",
        serializers.DateTimeField: "2100-01-01T00:00Z",
        serializers.DictField | serializers.JSONField: {},
        serializers.BooleanField: True,
        serializers.IntegerField | serializers.FloatField: 1,
    }
    return next((value for kind, value in by_kind.items() if isinstance(field, kind)), "sample")


@pytest.fixture
def call(monkeypatch):
    """Makes a request and undoes it. With `insist`, a body that is refused is followed by one that is valid."""
    known, readers = {}, []
    identify, valid, look_up = middleware._identify, Endpoint.valid, socket.getaddrinfo

    def identify_once(request):
        """Finding the same few actors anew would take a third of the walk."""
        who = request.path_info.lstrip("/").startswith(BY_KEY), request.headers.get("Authorization")
        who += (request.session.session_key,)
        return known[who] if who in known else known.setdefault(who, identify(request))

    def valid_noted(self, serializer, **options):
        readers.append(serializer)
        return valid(self, serializer, **options)

    def look_up_here(host, *args, **kwargs):
        if host not in {"localhost", "127.0.0.1"}:
            raise socket.gaierror(socket.EAI_NONAME, "The walk stays on this machine.")
        return look_up(host, *args, **kwargs)

    monkeypatch.setattr(middleware, "_identify", identify_once)
    monkeypatch.setattr(Endpoint, "valid", valid_noted)
    monkeypatch.setattr(socket, "getaddrinfo", look_up_here)

    def send(client, method, path, *body, **options):
        with transaction.atomic():
            response = getattr(client, method)(path, *body, **options)
            text = "" if getattr(response, "is_async", False) else response.getvalue().decode(errors="replace")
            transaction.set_rollback(True)
        return response.status_code, text

    def call(client, method, route, ids, insist=False):
        path = path_of(route, ids)
        readers.clear()
        status, text = send(client, method, path)
        if insist and status == 400 and readers:
            body = ONE_OF.get(readers[-1].__name__) or sample(readers[-1](), ids)
            has_file = any(isinstance(each, SimpleUploadedFile) for each in body.values())
            return send(client, method, path, body, **({"format": "multipart"} if has_file else {}))
        return status, text

    return call


def opens(call, client, route, methods, ids):
    """Only the status counts, so no page is drawn."""
    with patch("django.template.backends.django.Template.render", return_value=""):
        return any(call(client, method, route, ids)[0] not in {404, 405} for method in methods)


def named_in(text, ids, names):
    return [name for name in names if not isinstance(ids[name], int) and str(ids[name]) in text]


def test_another_tenants_ids_read_like_ids_that_do_not_exist(
    call, ids, owner, api, make_member, make_api, other_tenant
):
    rival, rival_api = make_member(tenant=other_tenant), make_api(tenant=other_tenant)
    made_up = {name: 10**9 if isinstance(each, int) else uuid4() for name, each in ids.items()}
    faults = []

    for route, methods in routes():
        if route.startswith(BY_SECRET_LINK + BY_VISITOR):
            continue
        ours, theirs = (api, rival_api) if route.startswith(BY_KEY) else (owner, rival)
        # A name is no id: every tenant may have a user of that name.
        has_id = bool(set(PARAMETER.findall(route)) - {"user"})
        for method in methods:
            status, text = call(theirs, method, route, ids, insist=has_id)
            if status == 500 or SECRET in text:
                faults.append(f"{method} {route} gives {status} or the secret")
            if route.startswith(BY_HOST):
                if {status, call(ours, method, route, ids)[0]} - {401, 404, 405}:
                    faults.append(f"{method} {route} opens to a tenant")
            elif not PARAMETER.search(route):
                faults += [f"{method} {route} shows {name}" for name in named_in(text, ids, ids)]
            elif has_id and status not in {404, 405}:
                faults.append(f"{method} {route} gives {status}: {text[:80]}")
            elif status != 405 and status != call(theirs, method, route, made_up, insist=has_id)[0]:
                faults.append(f"{method} {route} tells which ids exist")
        if PARAMETER.search(route) and not route.startswith(BY_HOST) and not opens(call, ours, route, methods, ids):
            faults.append(f"{route} is not found by its owner either, so its 404 proves nothing")

    assert not faults, "\n".join(faults)


def test_a_chat_key_only_chats_and_no_end_user_reads_anothers_conversation(call, ids, make_api, make_member):
    Avatar.objects.update(visibility=Avatar.Visibility.PUBLIC)
    chat = make_api("chat")
    Conversation.objects.update(key_id=ApiKey.objects.get(scopes=["chat"]).pk)  # Or a 404 could hide a fault.
    avatar = Avatar.objects.get(pk=ids["avatar_id"])
    ids = {**ids, "token": avatar.link_token, "sealed": widget_pass(avatar, "stranger")}
    other_key, member, visitor = make_api("chat"), make_member("member"), Client()
    allowed, faults = {}, []

    for route, methods in routes():
        if route.startswith(BY_SECRET_LINK):
            continue
        stranger = other_key if route.startswith(BY_KEY) else visitor if route.startswith(BY_VISITOR) else member
        is_personal = not PERSONAL.isdisjoint(PARAMETER.findall(route))
        for method in methods:
            if route.startswith(BY_KEY):
                status, text = call(chat, method, route, ids, insist=True)
                if status in {401, 403, 404}:
                    continue
                allowed[method, PARAMETER.sub("*", f"/{route}").removeprefix("/api/v1/")] = status, text[:100]
            elif not is_personal and (method != "get" or (stranger is member and "chat" not in route)):
                continue
            status, text = call(stranger, method, route, ids, insist=True)
            if is_personal and status not in {403, 404, 405}:
                faults.append(f"{method} {route} gives a stranger {status}")
            if status < 400:
                faults += [f"{method} {route} shows a stranger {name}" for name in named_in(text, ids, PERSONAL)]

    expected = {(method, route) for method, listed in CHATTING.items() for route in listed.split()}
    faults += [f"a chat key may {each}: {allowed[each]}" for each in allowed.keys() - expected]
    faults += [f"a chat key may not {each}" for each in expected - allowed.keys()]
    assert not faults, "\n".join(sorted(faults))
    for client, door in ((member, "avatars/<a:avatar_id>/chat"), (visitor, "c/<a:token>"), (visitor, VISIT)):
        assert call(client, "get", door, ids)[0] == 200, "The stranger must get as far as the chat."
    assert chat.get(f"/conversations/{ids['conversation_id']}").url.startswith("/accounts/login/")
