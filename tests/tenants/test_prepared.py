import pytest

from avatars.profiles.models import Avatar
from brainhub.tenants.prepared import prepared
from brainhub.tenants.scope import NoTenant, tenant_scope


def test_it_is_built_once_and_gives_each_tenant_what_the_queryset_would(make_avatar, other_tenant, count_queries):
    built = []

    @prepared
    def named(name):
        built.append(name)
        return Avatar.objects.filter(name=name, visibility="draft").select_related("mind__domain")

    potter, odd = make_avatar("Potter", "crafts", suggestions=["Glaze?"]), make_avatar("100% 'x' %s")
    found = named.first("Potter")
    assert (found, found.suggestions, found.created_at) == (potter, ["Glaze?"], potter.created_at)
    assert count_queries(lambda: found.mind.domain.path) == 0
    assert (named(odd.name), named.first("Nobody"), len(built)) == ([odd], None, 1)
    with tenant_scope(other_tenant.pk):
        assert named("Potter") == []
    with tenant_scope(None), pytest.raises(NoTenant):
        named("Potter")
