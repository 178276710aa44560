from dataclasses import replace
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from brainhub.runtime.backup import media, rows
from brainhub.runtime.backup.services import begin_snapshot
from brainhub.runtime.database import connect
from brainhub.runtime.errors import RuntimeProblem
from brainhub.runtime.installation import Installation
from brainhub.tenants.models import Tenant
from brainhub.tenants.scope import SETTING
from knowledge.library.models import Document

DOCUMENTS = Document._meta.db_table


@pytest.fixture(autouse=True)
def _empty_storage(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "media"


@pytest.fixture
def outside(outside_url):
    return replace(Installation.from_env(), external_database_url=outside_url)


@pytest.fixture
def archive():
    with ZipFile(BytesIO(), "w") as archive:
        yield archive


def test_the_files_match_the_rows_though_both_change_during_the_backup(outside, archive):
    def upload(name):
        default_storage.save(name, ContentFile(name.encode()))
        writer.execute(f"INSERT INTO {DOCUMENTS} VALUES (%s)", [name])

    def delete(name):
        writer.execute(f"DELETE FROM {DOCUMENTS} WHERE file = %s", [name])
        default_storage.delete(name)

    class Disturbed(media.Copier):
        def catch_up(self, referenced):
            before, after = rounds.pop(0)
            delete(before)
            files = super().catch_up(referenced)
            upload(after)
            return files

    # In each round, one file is deleted between the snapshot and the copying, and one is uploaded afterwards.
    rounds = [("a/early", "a/brief"), ("a/brief", "a/later"), ("a/kept", "a/too late")]
    with connect(outside) as writer, rows.reader(outside) as database:
        writer.execute(f"CREATE TABLE {DOCUMENTS} AS SELECT 'a/lost' AS file")
        upload("a/kept")
        upload("a/early")

        files, lost = begin_snapshot(database, [Document], Disturbed(archive))

        referenced = rows.values_of(database, DOCUMENTS, "file")
    assert lost == {"a/lost"}
    assert referenced == {"a/lost", "a/kept", "a/later"}
    assert all(archive.read(files[name]) == name.encode() for name in referenced - lost)


def test_a_file_that_was_still_being_written_is_copied_again(archive):
    default_storage.save("a/upload", ContentFile(b"half"))
    copier = media.Copier(archive)
    copier.catch_up(set())
    with default_storage.open("a/upload", "ab") as file:
        file.write(b" and half")

    assert archive.read(copier.catch_up({"a/upload"})["a/upload"]) == b"half and half"


def test_a_storage_is_filled_only_if_empty_and_emptied_again_on_failure(archive):
    archive.writestr("files/1", "Notes")

    with pytest.raises(KeyboardInterrupt), media.unpacked({"a/notes": "files/1"}, archive):
        raise KeyboardInterrupt
    with media.unpacked({"a/notes": "files/1"}, archive):
        assert list(media.stored_names()) == ["a/notes"]
    with pytest.raises(RuntimeProblem, match="not empty: it holds a/notes"), media.unpacked({}, archive):
        pass


def test_an_ordinary_role_gets_every_tenants_rows_or_is_refused(outside, archive):
    with connect(outside) as owner, rows.reader(outside) as database:
        owner.execute(f"""
            CREATE TABLE {Tenant._meta.db_table} AS SELECT gen_random_uuid() AS id FROM generate_series(1, 3);
            CREATE TABLE notes AS SELECT id AS tenant_id FROM {Tenant._meta.db_table};
            ALTER TABLE notes ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
            CREATE POLICY tenant ON notes USING (tenant_id::text = current_setting('{SETTING}', true))
        """)
        with database.transaction():
            assert rows.dump_table(database, "notes", archive).rows == 3

        owner.execute("CREATE POLICY added ON notes AS RESTRICTIVE USING (false)")
        with pytest.raises(RuntimeProblem, match="could hide rows of notes"), database.transaction():
            rows.values_of(database, "notes", "tenant_id")
