"""Every route of the project, for the tests that walk them all."""

import re

from django.urls import URLResolver, get_resolver

METHODS = ("get", "post", "put", "patch", "delete")
PARAMETER = re.compile(r"<\w+:(\w+)>")
BY_KEY = ("api/v1/", "v1/")
# Whoever holds these addresses may use them; each has tests of its own.
BY_SECRET_LINK = ("accounts/", "setup/", "join/", "pictures/", "^")
SCHEMA = "api/v1/openapi.json"  # Built from the code alone, and slowly.
BY_VISITOR, VISIT = ("c/", "w/"), "w/<uuid:avatar_id>/<slug:sealed>"
BY_HOST = ("host", "api/v1/host/")  # No tenant's credentials open these, not even for its own ids.


def routes(patterns=None, prefix=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, route)
        elif route != SCHEMA:
            yield route, methods_of(pattern.callback)


def methods_of(view):
    endpoint = getattr(view, "cls", None)
    return [method for method in METHODS if hasattr(endpoint, method)] if endpoint else ("get", "post")


def path_of(route, ids):
    return "/" + PARAMETER.sub(lambda match: str({"number": 1, "other": 1, **ids}[match[1]]), route)
