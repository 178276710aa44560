"""Walks every route with a second tenant's credentials. A route with a new kind of id fails until `ids` has one."""

import re
from uuid import uuid4

from django.db import transaction
from django.urls import URLResolver, get_resolver

from tests.plugins.rows import SECRET, ids  # noqa: F401

METHODS = ("get", "post", "put", "patch", "delete")
PARAMETER = re.compile(r"<\w+:(\w+)>")
# Whoever holds these addresses may use them; each has tests of its own.
BY_SECRET_LINK = ("accounts/", "setup/", "join/", "c/", "pictures/", "^")


def routes(patterns=None, prefix=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, route)
        elif not route.startswith(BY_SECRET_LINK):
            yield route, methods_of(pattern.callback)


def methods_of(view):
    endpoint = getattr(view, "cls", None)
    return [method for method in METHODS if hasattr(endpoint, method)] if endpoint else ("get", "post")


def call(client, method, route, ids):
    path = "/" + PARAMETER.sub(lambda match: str({"number": 1, "other": 1, **ids}[match[1]]), route)
    with transaction.atomic():
        response = getattr(client, method)(path)
        transaction.set_rollback(True)
    return response.status_code, response.getvalue().decode(errors="replace")


def test_another_tenants_ids_read_like_ids_that_do_not_exist(ids, owner, api, make_member, make_api, other_tenant):  # noqa: F811
    rival, rival_api = make_member(tenant=other_tenant), make_api(tenant=other_tenant)
    made_up = {name: 10**9 if isinstance(each, int) else uuid4() for name, each in ids.items()}

    for route, methods in routes():
        ours, theirs = (api, rival_api) if route.startswith(("api/v1/", "v1/")) else (owner, rival)
        for method in methods:
            status, body = call(theirs, method, route, ids)
            assert status != 500, (method, route)
            assert SECRET not in body, (method, route)
            if PARAMETER.search(route):
                # A name is no id: every tenant may have a user of that name.
                assert status in {400, 404, 405} or PARAMETER.findall(route) == ["user"], (method, route)
                assert status == call(theirs, method, route, made_up)[0], (method, route)
            else:
                assert not any(str(each) in body for each in ids.values() if not isinstance(each, int)), (method, route)
        if PARAMETER.search(route):  # Otherwise a 404 would prove nothing.
            assert any(call(ours, method, route, ids)[0] not in {404, 405} for method in methods), route
