import pytest
from django.apps import apps
from django.db import DatabaseError, connection, transaction

from avatars.profiles.models import Avatar
from brainhub.brain.models import Domain
from brainhub.tenants.directory import tenants_with
from brainhub.tenants.isolation import DIRECTORY
from brainhub.tenants.scope import NoTenant, tenant_scope
from brainhub.tenants.services import tenant_create

# Every table that no tenant owns. A new one needs a reason to stand here.
SHARED = {"tenants.User", "tenants.Tenant", "tenants.Plan"}
FRAMEWORK = {"auth", "contenttypes", "sessions", "account", "mfa", "socialaccount"}


def rows(sql, *params):
    with connection.cursor() as cursor:
        cursor.execute(sql, params or None)
        return cursor.fetchall()


def test_every_table_of_a_tenant_has_a_forced_policy(db):
    guarded = rows(
        "SELECT relname FROM pg_class JOIN pg_policy ON polrelid = pg_class.oid"
        " WHERE relrowsecurity AND relforcerowsecurity AND polname = 'tenant'"
    )
    owned = [
        model._meta.db_table
        for model in apps.get_models(include_auto_created=True)
        if model._meta.app_label not in FRAMEWORK and model._meta.label not in SHARED
    ]

    assert sorted(owned) == sorted(name for (name,) in guarded)


def test_the_application_role_cannot_bypass_policies(db):
    assert rows("SELECT rolsuper, rolbypassrls FROM pg_roles WHERE rolname = current_user") == [(False, False)]


def test_raw_sql_sees_the_tenant_in_scope_and_no_other(avatar, other_tenant):
    with tenant_scope(other_tenant.pk):
        assert rows("SELECT name FROM profiles_avatar") == []
    with tenant_scope(None):
        assert rows("SELECT name FROM profiles_avatar") == []
    assert rows("SELECT name FROM profiles_avatar") == [(avatar.name,)]


def test_a_query_with_no_tenant_raises(db):
    with pytest.raises(NoTenant):
        Avatar.objects.count()


def test_a_row_cannot_be_written_for_another_tenant(tenant, other_tenant):
    with pytest.raises(DatabaseError, match="row-level security"), transaction.atomic():
        Domain.objects.create(tenant=other_tenant, path="law")


def test_the_directory_reads_only_tables_that_allow_it_and_writes_none(tenant, avatar):
    assert tenants_with(Avatar, pk=avatar.pk) == [tenant.pk]
    assert tenants_with(Domain) == []
    with tenant_scope(DIRECTORY):
        assert rows("UPDATE profiles_avatar SET name = 'x' RETURNING id") == []


def test_a_connection_forgets_its_tenant_outside_transactions(transactional_db):
    with tenant_scope(tenant_create(name="Workshop").pk):
        Domain.objects.create(path="law")
        assert rows("SELECT path FROM brain_domain") == [("law",)]
        assert [domain.path for domain in Domain.objects.iterator()] == ["law"]  # As a form's choices are read.
    assert rows("SELECT path FROM brain_domain") == []
