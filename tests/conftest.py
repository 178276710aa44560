"""Fixtures that every test can use. A test that asks for `tenant` runs inside that tenant's scope."""

import pytest
from django.core.cache import cache
from django.test import Client
from rest_framework.test import APIClient

from avatars.profiles.services import avatar_create
from brainhub.events.runner import job_run_next
from brainhub.tenants.actors import Ability, Actor, Role
from brainhub.tenants.models import Membership, User
from brainhub.tenants.scope import tenant_scope
from brainhub.tenants.services import key_create, tenant_create


@pytest.fixture(autouse=True)
def _quick_and_clean(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    cache.clear()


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
