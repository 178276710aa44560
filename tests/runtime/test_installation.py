import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from brainhub.runtime.errors import RuntimeProblem
from brainhub.runtime.files import own_folder
from brainhub.runtime.installation import Installation


@pytest.fixture
def configured(tmp_path):
    return lambda **env: Installation.from_env({"BRAINHUB_HOME": str(tmp_path / "home"), **env})


def test_racing_readers_agree_on_one_private_secret(configured):
    with ThreadPoolExecutor(8) as pool:
        secrets = set(pool.map(lambda _: configured().secret_key, range(8)))

    [file] = configured().home.iterdir()
    assert secrets == {file.read_text()}
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_a_supplied_secret_is_neither_stored_nor_shown(configured):
    installation = configured(BRAINHUB_SECRET_KEY="hush", DATABASE_URL="postgresql://app:hush@db/app")

    assert installation.secret_key == "hush"
    assert "hush" not in repr(installation)
    assert not installation.home.exists()


def test_links_follow_the_address_last_served_unless_one_is_configured(configured):
    configured().remember_address("http://[fd00::7]:8123")
    public = configured(BRAINHUB_URL="https://experts.example.com/", BRAINHUB_ALLOWED_HOSTS="a.test, b.test")

    assert configured().base_url == "http://[fd00::7]:8123"
    assert public.base_url == "https://experts.example.com"
    assert {"localhost", "experts.example.com", "[fd00::7]", "a.test", "b.test"} <= set(public.allowed_hosts)


@pytest.mark.parametrize(
    ("given", "for_redis", "for_celery"),
    [
        ("redis://cache:6379/2", "redis://cache:6379/2", "redis://cache:6379/2"),
        ("valkey://cache", "redis://cache", "redis://cache"),
        ("unix:///run/v.sock?db=3", "unix:///run/v.sock?db=3", "redis+socket:///run/v.sock?virtual_host=3"),
    ],
)
def test_each_client_gets_the_spelling_that_it_knows(configured, given, for_redis, for_celery):
    installation = configured(REDIS_URL=given)

    assert (installation.redis_url, installation.broker_url) == (for_redis, for_celery)


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("DATABASE_URL", "sqlite:///db.sqlite3"),
        ("DATABASE_URL", "postgresql://app:hush@db"),
        ("DATABASE_URL", "postgresql://app:hush#1@db/app"),
        ("REDIS_URL", "cache:6379"),
        ("BRAINHUB_URL", "experts.example.com"),
        ("BRAINHUB_URL", "https://example.com/experts"),
    ],
)
def test_a_malformed_address_is_refused_by_name(configured, variable, value):
    with pytest.raises(RuntimeProblem, match=variable) as refusal:
        _ = configured(**{variable: value}).database

    assert "hush" not in str(refusal.value)


def test_a_folder_that_is_open_to_others_is_refused_and_left_as_it_is(tmp_path):
    tmp_path.chmod(0o755)

    with pytest.raises(RuntimeProblem, match="chmod 700"):
        own_folder(tmp_path)

    assert stat.S_IMODE(tmp_path.stat().st_mode) == 0o755
