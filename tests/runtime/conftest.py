import pytest

from brainhub.runtime.embedded import claim_home
from brainhub.runtime.installation import Installation


@pytest.fixture
def installation(tmp_path):
    """A claimed home, inside pytest's private folder, whose path no socket could have."""
    installation = Installation(home=tmp_path / ("专家, experts " * 8).strip(), cache=Installation.from_env().cache)
    with claim_home(installation):
        yield installation
