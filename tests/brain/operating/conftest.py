import pytest

from brainhub.brain.sharing.transfers import insight_share


@pytest.fixture
def skill(teach):
    return teach(name="Punctures")


@pytest.fixture
def shared(skill, shop, expert, spread):
    """The skill's transfer to the shop, by way of the central brain."""
    insight_share(actor=expert, insight=skill)
    spread()
    return shop.mind.transfers.get()
