from dataclasses import replace
from types import SimpleNamespace

import pytest
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from brainhub.cli.support import require_current_schema
from brainhub.runtime import programs, schema
from brainhub.runtime.errors import RuntimeProblem
from brainhub.runtime.history import Standing
from brainhub.runtime.installation import Installation


@pytest.fixture
def installation(tmp_path):
    return replace(Installation.from_env(), home=tmp_path)


@pytest.fixture
def upgrade_from(installation, outside_url, monkeypatch):
    """Upgrades a database that has had so many of nine migrations, and tells what was done."""

    def upgrade(count):
        def back_up(path, **_):
            path.write_text(str(count))
            done.append("backup")
            return SimpleNamespace(warnings=[])

        done, known = [], [("app", str(number)) for number in range(9)]
        standing = Standing(frozenset(known[:count]), frozenset(known[count:]), frozenset())
        monkeypatch.setattr(schema, "database_standing", lambda: standing)
        monkeypatch.setattr(schema, "migrate", lambda: done.append("migrate"))
        monkeypatch.setattr(schema, "backup_create", back_up)
        schema.upgrade(replace(installation, external_database_url=outside_url))
        return done

    return upgrade


def test_only_older_data_is_backed_up_and_the_last_three_schemas_are_kept(upgrade_from, installation):
    assert upgrade_from(0) == ["migrate"]
    assert upgrade_from(9) == []
    for count in (1, 2, 3, 4, 4, 4):
        assert upgrade_from(count) == ["backup", "migrate"]

    assert sorted(path.read_text() for path in (installation.home / "backups").iterdir()) == ["2", "3", "4"]


def test_without_a_backup_nothing_is_migrated_unless_the_operator_says_so(upgrade_from, installation, monkeypatch):
    (installation.home / "backups").touch()

    with pytest.raises(RuntimeProblem, match=r"not upgraded.*BRAINHUB_BACKUP_BEFORE_UPGRADE=0"):
        upgrade_from(1)
    monkeypatch.setenv("BRAINHUB_BACKUP_BEFORE_UPGRADE", "0")
    assert upgrade_from(1) == ["migrate"]


def test_a_database_from_a_newer_release_is_refused_by_the_upgrade_and_by_commands(db, installation):
    MigrationRecorder(connection).record_applied("tenants", "9999_later")

    for attempt in (lambda: schema.upgrade(installation), require_current_schema):
        with pytest.raises(RuntimeProblem, match=r"newer release.*tenants\.9999_later"):
            attempt()


def test_a_home_keeps_its_postgresql_when_the_default_moves_on(installation, monkeypatch):
    existing = Installation.from_env()
    before = programs.packages(existing), programs.fetch_programs(existing)
    monkeypatch.setattr(programs, "POSTGRES_MAJOR", 99)

    assert (programs.packages(existing), programs.fetch_programs(existing)) == before
    assert "postgresql 99.*" in programs.packages(installation)
    assert programs.cached_prefix(installation) != programs.cached_prefix(existing)


def test_a_home_of_a_later_postgresql_is_refused(installation):
    (installation.home / "postgres" / "data").mkdir(parents=True)
    (installation.home / "postgres" / "data" / "PG_VERSION").write_text("99\n")

    with pytest.raises(RuntimeProblem, match="is PostgreSQL 99's"):
        programs.fetch_programs(installation)
