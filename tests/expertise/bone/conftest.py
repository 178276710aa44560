import pytest

from avatars.expertise.bone.services import rules_save
from avatars.expertise.models import Case, Expertise
from avatars.expertise.vocabulary import Term, Vocabulary


@pytest.fixture
def url(avatar):
    return f"/api/v1/avatars/{avatar.pk}/rules"


@pytest.fixture
def page(avatar):
    return f"/avatars/{avatar.pk}/rules"


@pytest.fixture
def write(actor, avatar):
    return lambda text, avatar=avatar: rules_save(actor=actor, avatar=avatar, text=text)


@pytest.fixture
def cases(avatar):
    """Forty cases, in which a wobble means a bent rim, and a squeak means nothing."""
    terms = Vocabulary([Term("wobble"), Term("squeak"), Term.outcome("conclusion").with_values(["rim", "tyre"])])
    Expertise.objects.create(avatar=avatar, terms=terms.to_json())
    return Case.objects.bulk_create(
        Case(
            avatar=avatar,
            origin=Case.Origin.FORM,
            findings={"wobble": number < 20, "squeak": number % 2 == 0},
            outcomes={"conclusion": "rim" if number < 20 else "tyre"},
        )
        for number in range(40)
    )
