"""Fixtures that every test can use. A test that asks for `tenant` runs inside that tenant's scope."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from functools import cache as remembered

import pytest
from channels.testing import WebsocketCommunicator
from django.contrib.contenttypes.management import create_contenttypes
from django.core.cache import cache
from django.db import connection
from django.db.models.signals import post_migrate
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import translation
from hypothesis.internal.conjecture import providers
from rest_framework.test import APIClient

from avatars.profiles.services import avatar_create
from brainhub.asgi import application
from brainhub.events.runner import job_run_next
from brainhub.language.encoders import default_encoder
from brainhub.tenants.actors import Ability, Actor, Role
from brainhub.tenants.models import Membership, User
from brainhub.tenants.scope import tenant_scope
from brainhub.tenants.services import key_create, tenant_create
from knowledge.library.services import document_add_text


@pytest.fixture(scope="session", autouse=True)
def _encode_each_text_once():
    """The real model's vectors. Many tests say the same things."""
    encoder = default_encoder()
    encoder._encode_one, encoder._threads = remembered(encoder._encode_one), 1


@pytest.fixture(scope="session", autouse=True)
def _same_examples_in_any_order():
    """Hypothesis also draws on the literals of whichever modules have been imported, so a seed would not fix a run."""
    providers._get_local_constants = lambda: providers._local_constants


def pytest_configure():
    """Nothing uses Django's permissions, which would be made again after each test that commits."""
    post_migrate.disconnect(dispatch_uid="django.contrib.auth.management.create_permissions")
    post_migrate.disconnect(create_contenttypes)


@pytest.fixture(autouse=True)
def _quick_and_clean(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    # It would list every static file for each new client. The browser tests have it.
    settings.MIDDLEWARE = [name for name in settings.MIDDLEWARE if not name.startswith("servestatic.")]
    cache.clear()
    translation.deactivate()  # A request in Chinese leaves its language on the thread.


@pytest.fixture
def tenant(db):
    tenant = tenant_create(name="Workshop")
    with tenant_scope(tenant.pk):
        yield tenant


@pytest.fixture
def other_tenant(db):
    return tenant_create(name="Rival")


@pytest.fixture
def actor(tenant):
    return Actor.system(tenant.pk)


@pytest.fixture
def make_member(tenant):
    """Gives a client signed in with that role. Its `user` has the password "correct horse"."""

    def make(role=Role.OWNER, tenant=tenant):
        client = Client()
        client.user = User.objects.create_user(f"{role}{User.objects.count()}@example.com", "correct horse")
        with tenant_scope(tenant.pk):
            client.actor = Membership.objects.create(user=client.user, role=role).as_actor()
        client.force_login(client.user)
        return client

    return make


@pytest.fixture
def owner(make_member):
    return make_member()


@pytest.fixture
def make_api(tenant):
    """Gives an API client with a key of those scopes."""

    def make(*scopes, tenant=tenant, avatar=None):
        with tenant_scope(tenant.pk):
            system = Actor.system(tenant.pk)
            _, secret = key_create(
                actor=system, name="Test", scopes=scopes or Ability.values, avatar_id=avatar and avatar.pk
            )
        return APIClient(headers={"Authorization": f"Bearer {secret}"})

    return make


@pytest.fixture
def api(make_api):
    return make_api()


@pytest.fixture
def make_avatar(actor):
    def make(name="Bicycle mechanic", domain="repair/bicycles", **fields):
        return avatar_create(actor=actor, name=name, domain=domain, **fields)

    return make


@pytest.fixture
def avatar(make_avatar):
    return make_avatar()


@pytest.fixture
def run_jobs(tenant):
    """Does what the worker would, until the tenant in scope has no job left."""

    def run():
        while job_run_next():
            pass

    return run


@pytest.fixture
def add_text(actor, avatar, run_jobs):
    """Gives a document that has been read."""

    def add(text, title="Notes", avatar=avatar):
        document = document_add_text(actor=actor, collection=avatar.collection, title=title, text=text)
        run_jobs()
        document.refresh_from_db()
        return document

    return add


@pytest.fixture
def ask(api, avatar):
    """Gives the API's answer."""

    def ask(question, avatar=avatar, api=api, **more):
        response = api.post(f"/api/v1/avatars/{avatar.pk}/ask", {"question": question, **more})
        assert response.status_code == 200, response.content
        return response.json()

    return ask


@pytest.fixture
def count_queries(db):
    def count(action):
        with CaptureQueriesContext(connection) as queries:
            action()
        return len(queries)

    return count


@pytest.fixture
def open_socket(transactional_db, monkeypatch):
    """Gives a socket, not yet connected, with the session of a test client."""
    # Threads of its own, so that no later test is handed one whose connection was ended below.
    monkeypatch.setattr("avatars.chat.consumers.ANSWERING", answering := ThreadPoolExecutor(32))

    def open_socket(path, client, origin=b"http://testserver"):
        cookie = "; ".join(f"{name}={morsel.value}" for name, morsel in client.cookies.items()).encode()
        headers = [(b"host", b"testserver"), (b"origin", origin), (b"cookie", cookie)]
        return WebsocketCommunicator(application, path, headers)

    yield open_socket
    answering.shutdown()
    # Channels' test client keeps its threads from closing their connections.
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
            " WHERE datname = current_database() AND usename = current_user AND pid <> pg_backend_pid()"
        )


@pytest.fixture(scope="session")
def chromium_path():
    """`.ci/run` installs one, so that the browser tests always run there."""
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    return found or pytest.skip("The browser tests need Chromium or Chrome on the PATH.")
