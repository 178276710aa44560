import pytest

from brainhub.runtime.errors import RuntimeProblem
from brainhub.runtime.installation import Installation
from brainhub.runtime.programs import PROGRAMS, cached_prefix, fetch_programs


@pytest.fixture(autouse=True)
def _no_channel(monkeypatch, tmp_path):
    monkeypatch.setenv("BRAINHUB_CONDA_CHANNEL", (tmp_path / "missing").as_uri())


def test_a_second_start_downloads_nothing():
    assert (fetch_programs(Installation.from_env()) / "bin" / "postgres").is_file()


def test_an_interrupted_download_is_tried_again_and_its_failure_explained(tmp_path):
    installation = Installation(home=tmp_path / "home", cache=tmp_path / "cache")
    prefix = cached_prefix(installation)
    (prefix / "bin").mkdir(parents=True)
    for program in PROGRAMS:
        (prefix / program).touch()

    with pytest.raises(RuntimeProblem, match=r"(?s)could not be fetched.*DATABASE_URL"):
        fetch_programs(installation)
