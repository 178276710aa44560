import pytest

from brainhub.runtime.embedded import claim_home
from brainhub.runtime.installation import Installation


@pytest.fixture
def installation(tmp_path):
    """A claimed home, inside pytest's private folder, whose path no socket could have."""
    installation = Installation(home=tmp_path / ("专家, experts " * 8).strip(), cache=Installation.from_env().cache)
    with claim_home(installation):
        yield installation


def pytest_configure(config):
    config.addinivalue_line("markers", "s3: needs SeaweedFS's `weed` on the PATH, and runs only with `-m s3`")


def pytest_collection_modifyitems(config, items):
    if "s3" not in config.option.markexpr:
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("s3")])
        items[:] = [item for item in items if not item.get_closest_marker("s3")]
