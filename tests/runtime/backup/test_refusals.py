import json
import signal
from dataclasses import replace

import pytest
from click.testing import CliRunner

from brainhub.cli import main
from brainhub.runtime.backup.archive import MANIFEST, Manifest, writing
from brainhub.runtime.backup.homes import home_to_restore
from brainhub.runtime.backup.services import backup_load
from brainhub.runtime.database import connect
from brainhub.runtime.errors import RuntimeProblem
from brainhub.runtime.installation import Installation

FIELDS = {
    "format": 1,
    "release": "0.1.0",
    "made_at": "2026-01-01T00:00:00+00:00",
    "secret_key": "made up",
    "migrations": [["tenants", "0001_initial"]],
    "tables": [],
    "files": {},
}


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture
def make_backup(tmp_path):
    def make(**changes):
        with writing(tmp_path / "backup.zip") as archive:
            archive.writestr("files/1", "A file.")
            archive.writestr(MANIFEST, json.dumps(FIELDS | changes))
        return tmp_path / "backup.zip"

    return make


@pytest.fixture
def refusal(home):
    def run(*arguments, **env):
        result = CliRunner().invoke(main, list(map(str, arguments)), env={"BRAINHUB_HOME": str(home), **env})
        assert result.exit_code == 1
        return result.output

    previous = signal.getsignal(signal.SIGTERM)
    yield run
    signal.signal(signal.SIGTERM, previous)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda whole: whole[: len(whole) // 2], "damaged or was cut off"),
        (lambda whole: whole[:-1], "damaged or was cut off"),
        (lambda whole: whole[:100] + bytes([whole[100] ^ 1]) + whole[101:], "damaged or was cut off"),
        (lambda whole: b"", "not a Brainhub backup"),
        (lambda whole: b"%PDF-1.7" * 100, "not a Brainhub backup"),
    ],
)
def test_a_spoilt_or_foreign_file_is_refused_before_the_home_is_made(make_backup, refusal, home, spoil, message):
    path = make_backup()
    path.write_bytes(spoil(path.read_bytes()))

    assert message in refusal("restore", path)
    assert not home.exists()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format": 2}, "newer release"),
        ({"release": "99.0"}, "newer release"),
        ({"files": {"../secret-key": "files/1"}}, "would leave its folder"),
        ({"files": {"/notes": "files/1"}}, "would leave its folder"),
        ({"files": {"notes": "files/2"}}, "lacks its entry files/2"),
        ({"tables": None}, "manifest cannot be read"),
    ],
)
def test_a_backup_with_an_unfit_manifest_is_refused(make_backup, refusal, home, changes, message):
    assert message in refusal("restore", make_backup(**changes))
    assert not home.exists()


def test_a_backup_with_an_unknown_migration_is_refused():
    manifest = Manifest(**FIELDS | {"migrations": [("tenants", "9999_later")]})

    with pytest.raises(RuntimeProblem, match=r"backup comes from a newer release.*tenants\.9999_later"):
        backup_load(archive=None, manifest=manifest)


def test_a_home_in_use_is_refused_and_left_alone(make_backup, refusal, home):
    home.mkdir()
    (home / "secret-key").write_text("theirs")

    assert "is not empty: it holds secret-key" in refusal("restore", make_backup())
    assert [path.read_text() for path in home.iterdir()] == ["theirs"]


def test_a_database_in_use_is_refused_and_the_home_stays_empty(make_backup, refusal, home, outside_url):
    with connect(replace(Installation.from_env(), external_database_url=outside_url)) as database:
        database.execute("CREATE TABLE theirs ()")

    assert "not empty: it holds the table theirs" in refusal("restore", make_backup(), DATABASE_URL=outside_url)
    assert list(home.iterdir()) == []


def test_another_secret_key_in_the_environment_is_refused(make_backup, refusal):
    assert "not the key that the backup was made with" in refusal("restore", make_backup(), BRAINHUB_SECRET_KEY="new")


def test_a_restore_that_fails_late_leaves_nothing_but_the_backup_in_the_home(make_backup, home, outside_url):
    installation = replace(Installation.from_env(), home=home, external_database_url=outside_url)
    home.mkdir()
    source = make_backup().rename(home / "backup.zip")

    with pytest.raises(KeyboardInterrupt), home_to_restore(installation, secret_key="made up", source=source):
        raise KeyboardInterrupt

    assert list(home.iterdir()) == [source]


def test_a_backup_needs_data_and_its_key_and_replaces_no_other_file(refusal, home, tmp_path, outside_url):
    (tmp_path / "notes.txt").write_text("Mine.")

    assert "nothing to back up" in refusal("backup", tmp_path / "new.zip")
    assert "holds no secret key" in refusal("backup", tmp_path / "new.zip", DATABASE_URL=outside_url)
    assert "is not replaced" in refusal("backup", tmp_path / "notes.txt")
    assert "does not exist" in refusal("backup", tmp_path / "missing" / "new.zip")
    assert not home.exists()


def test_a_backup_that_fails_leaves_the_one_before(make_backup, tmp_path):
    path = make_backup()
    before = path.read_bytes()

    with pytest.raises(OSError, match="No space"), writing(path):
        raise OSError("No space left on device")

    assert [found.read_bytes() for found in tmp_path.iterdir()] == [before]
