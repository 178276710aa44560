import pytest

from tests.api.baseline import schema_build


@pytest.fixture(scope="session")
def document():
    return schema_build()
