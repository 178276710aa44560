import pytest
from click.testing import CliRunner

from brainhub.cli import main
from brainhub.runtime.errors import RuntimeProblem
from brainhub.runtime.storage import storage_settings


@pytest.mark.parametrize("command", ["web", "worker", "scheduler", "migrate"])
def test_a_process_that_runs_apart_names_the_settings_that_it_lacks(command):
    result = CliRunner().invoke(main, [command], env={"REDIS_URL": "unix:///unused"})

    assert result.exit_code == 1
    assert "Set DATABASE_URL, BRAINHUB_SECRET_KEY." in result.output


def test_an_unknown_queue_is_refused():
    result = CliRunner().invoke(main, ["worker", "--queues", "chat,mail"])

    assert result.exit_code == 2
    assert "chat, intake, periodic" in result.output


def test_a_bucket_needs_keys_of_its_own_whatever_the_machine_has():
    ambient = {"AWS_ACCESS_KEY_ID": "made up", "AWS_SECRET_ACCESS_KEY": "made up"}
    assert "FileSystem" in storage_settings(ambient)["BACKEND"]
    with pytest.raises(RuntimeProblem, match="BRAINHUB_S3_URL, BRAINHUB_S3_ACCESS_KEY, BRAINHUB_S3_SECRET_KEY"):
        storage_settings({**ambient, "BRAINHUB_S3_BUCKET": "files"})
