"""Walks every page and every API route that reads, with few rows and with more of every kind."""

# ruff: noqa: F811

import re
from collections import Counter

import pytest
from django.apps import apps
from django.core.cache import cache
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from avatars.chat.services import ask
from avatars.profiles.models import Avatar
from brainhub.brain.learning.skills import skill_teach
from brainhub.tenants.models import Plan, User
from brainhub.tenants.services import tenant_create
from tests.plugins.copies import copy_every_row
from tests.plugins.routes import BY_HOST, BY_KEY, BY_SECRET_LINK, BY_VISITOR, path_of, routes
from tests.plugins.rows import SECRET, ids, widget_pass  # noqa: F401

# A full page of a list cannot grow, so there a query for each row shows only by its many repeats.
MOST_REPEATS = 8
# Row-level security shows a statement one tenant's rows, so these must ask each tenant in turn.
FOR_EACH_TENANT = {"host/usage.csv", "api/v1/host/usage.csv"}


def statements_of(client, path):
    """How often each statement is sent, whatever its values."""
    sent = Counter()

    def note(execute, sql, *rest):
        if "SAVEPOINT" not in sql:
            sent[re.sub(r"%s(, %s)*|\d+", "?", sql.rpartition("'; ")[2])] += 1
        return execute(sql, *rest)

    cache.clear()
    with transaction.atomic():
        with connection.execute_wrapper(note):
            response = client.get(path)
            if not getattr(response, "is_async", False):
                response.getvalue()
        transaction.set_rollback(True)
    return response.status_code, sent


@pytest.fixture
def listed_rows(ids, owner, make_avatar):
    """The kinds that pages list, but that no route names by id."""

    def add(label, **fields):
        apps.get_model(label).objects.create(**fields)

    avatar, lender = Avatar.objects.get(pk=ids["avatar_id"]), make_avatar()
    other = skill_teach(actor=owner.actor, mind=avatar.mind, examples=["Is it open?"], response="Until noon.")
    ask(actor=owner.actor, avatar=avatar, question=f"Is {SECRET} safe?", conversation=ids["conversation_id"])
    add("brain.Link", source_id=ids["holding_id"], target=other, count=3)
    add("creativity.Attempt", run_id=ids["ideation_id"], source=lender.mind.domain, collision_id=ids["collision_id"])
    add("creativity.Rating", idea_id=ids["idea_id"], model="judge", novelty=3, usefulness=3, feasibility=3)
    add("exams.Result", run_id=ids["run_id"], question_id=ids["question_id"], status="answered", passed=True)
    apps.get_model("exams.Run").objects.update(finished_at=timezone.now())
    add("library.Archive", collection=avatar.collection, name="manuals.zip", document_ids=[ids["document_id"]])
    add("profiles.Borrowing", avatar=avatar, collection=lender.collection)
    add("providers.Usage", day=timezone.now().date(), purpose="wording", calls=1)
    add("teams.AgentSeat", team_id=ids["team_id"], agent_id=ids["agent_id"])
    add("webhooks.Attempt", delivery_id=ids["delivery_id"], http_status=500, milliseconds=1)


def test_no_routes_query_count_grows_with_its_rows(ids, listed_rows, owner, api, settings):
    Avatar.objects.update(visibility=Avatar.Visibility.PUBLIC)
    User.objects.filter(pk=owner.user.pk).update(is_host=True)
    settings.BRAINHUB_HOST_KEY = "host-key"
    avatar, visitor, host = Avatar.objects.get(pk=ids["avatar_id"]), Client(), Client()
    host.defaults["HTTP_AUTHORIZATION"] = "Bearer host-key"
    ids = {**ids, "token": avatar.link_token, "sealed": widget_pass(avatar, "visitor")}

    def read(route):
        if route.startswith(BY_KEY):
            client = host if route.startswith(BY_HOST) else api
        else:
            client = visitor if route.startswith(BY_VISITOR) else owner
        client.raise_request_exception = False
        return statements_of(client, path_of(route, ids))

    walked = [route for route, methods in routes() if "get" in methods and not route.startswith(BY_SECRET_LINK)]
    with transaction.atomic():
        copy_every_row()
        tenant_create(name="Rival", plan=Plan.objects.create(name="Small"))
        with_more = {route: read(route) for route in walked if route not in FOR_EACH_TENANT}
        transaction.set_rollback(True)

    faults = [f"{route} fails" for route, (status, _) in with_more.items() if status == 500]
    for route, (_, sent) in with_more.items():
        # What is sent once has not grown, which spares most routes a second reading.
        if repeated := {sql: times for sql, times in sent.items() if times > 1}:
            _, with_few = read(route)
            faults += [
                f"{route}: {with_few[sql]}, then {times} times … {sql[sql.find('FROM') :][:170]}"
                for sql, times in repeated.items()
                if times > min(with_few[sql], MOST_REPEATS)
            ]
    assert not faults, "\n".join(faults)
    assert sum(status == 200 for status, _ in with_more.values()) > 240, "A route that does not open proves nothing."
