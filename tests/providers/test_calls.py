import pytest
from django.core.cache import cache

from brainhub.providers.models import Provider, Usage
from brainhub.providers.services import complete, has_provider, provider_test
from brainhub.tenants.scope import tenant_scope


def hello(purpose="naming"):
    return complete(purpose=purpose, system="Be brief.", user="Hello?")


def test_with_no_provider_there_is_no_reply(tenant, count_queries):
    assert (hello(), has_provider(), count_queries(has_provider)) == (None, False, 1)


def test_tokens_are_recorded_by_purpose(provider):
    provider.say("One.", "Two.", "Three.")
    assert [hello(), hello(), hello("reading")] == ["One.", "Two.", "Three."]
    spent = Usage.objects.values_list("purpose", "calls", "prompt_tokens", "completion_tokens")
    assert set(spent) == {("naming", 2, 22, 14), ("reading", 1, 11, 7)}


def test_a_reply_that_was_cut_short_is_none(provider):
    provider.stream(provider.delta("Half a"), *provider.ending("length"))
    assert hello() is None


def test_the_installations_provider_is_trusted_and_comes_second(provider, other_tenant, settings):
    settings.BRAINHUB_LLM_URL, settings.BRAINHUB_LLM_MODEL = provider.url, "shared"
    provider.say("Own.", "Shared.")
    assert hello() == "Own."
    settings.BRAINHUB_ALLOW_PRIVATE_ADDRESSES = False
    with tenant_scope(other_tenant.pk):
        assert (has_provider(), hello()) == (True, "Shared.")
    assert [request["model"] for request in provider.requests] == [provider.model, "shared"]
    assert "authorization" not in provider.headers[1]


def test_a_tenants_address_is_checked_at_every_call(provider, settings):
    settings.BRAINHUB_ALLOW_PRIVATE_ADDRESSES = False
    provider.say("Hello.")
    assert (hello(), provider.requests) == (None, [])


@pytest.mark.parametrize("by_test", [False, True])
def test_a_provider_that_failed_is_left_alone_for_a_while(provider, actor, caplog, by_test):
    provider.fail(401, message=f"Incorrect key: {provider.key}")
    provider.say("Back.", "Back.")
    assert (hello(), hello(), len(provider.requests)) == (None, None, 1)
    assert provider.key not in caplog.text
    provider_test(actor=actor) if by_test else cache.clear()
    assert hello() == "Back."


def test_a_key_is_sealed_for_its_address(provider, actor):
    assert provider.key not in str(Provider.objects.values().get())
    Provider.objects.update(url=f"{provider.url}/elsewhere")
    assert (provider_test(actor=actor).fault, provider.requests) == ("key", [])
