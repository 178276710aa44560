import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from brainhub.tenants.models import JournalEntry, Membership


def membership(client):
    return Membership.objects.get(user=client.user)


def change_role(client, of, role):
    return client.post(reverse("tenants:member-role", args=[membership(of).pk]), {"role": role})


def remove(client, whom):
    return client.post(reverse("tenants:member-remove", args=[membership(whom).pk]), follow=True)


@pytest.mark.parametrize("page", ["members", "invite", "keys", "key-create", "settings"])
def test_only_those_who_manage_see_the_workspaces_pages(make_member, client, page):
    url = reverse(f"tenants:{page}")

    assert [make_member(role).get(url).status_code for role in ("admin", "expert", "operator")] == [200, 403, 403]
    assert client.get(url).url.startswith(reverse("account_login"))


def test_the_sidebar_offers_only_what_the_role_allows(owner, make_member):
    page = reverse("account_change_password")

    for label in ("Avatars", "Conversations", "Activity", "Members", "API keys", "Workspace settings", "API reference"):
        assertContains(owner.get(page), f"{label}</a>")
    for hidden in ("Activity</a>", "API keys</a>", "live.js"):
        assertNotContains(make_member("member").get(page), hidden)


def test_a_new_role_holds_at_once_and_is_journalled(owner, make_member):
    member = make_member("member")

    change_role(owner, member, "admin")

    assert member.get(reverse("tenants:members")).status_code == 200
    entry = JournalEntry.objects.get(kind="member.role_changed")
    assert (entry.user, entry.data["before"], entry.data["role"]) == (owner.user, "member", "admin")


def test_a_removed_member_is_told_that_they_have_no_workspace(owner, make_member):
    admin = make_member("admin")

    remove(owner, admin)

    assertContains(admin.get(reverse("tenants:members"), follow=True), "You are not in a workspace")


def test_only_owners_make_or_touch_owners(owner, make_member, api):
    admin, _second_owner = make_member("admin"), make_member("owner")

    assertContains(change_role(admin, admin, "owner"), "Select a valid choice")
    assert change_role(admin, owner, "member").status_code == 403
    assert remove(admin, owner).status_code == 403
    assert api.delete(f"/api/v1/members/{membership(owner).pk}").status_code == 403
    assert api.patch(f"/api/v1/members/{membership(admin).pk}", {"role": "owner"}).status_code == 403


def test_the_last_owner_stays_until_there_is_another(owner, make_member):
    assertContains(change_role(owner, owner, "admin"), "needs an owner")
    assertContains(remove(owner, owner), "needs an owner")
    assertContains(owner.post(reverse("tenants:leave"), follow=True), "needs an owner")

    successor = make_member("owner")
    owner.post(reverse("tenants:leave"))

    assert Membership.objects.get().user == successor.user


def test_the_api_lists_changes_and_removes_members(api, make_member):
    make_member("member")
    url = f"/api/v1/members/{api.get('/api/v1/members').json()['results'][0]['id']}"

    assert api.patch(url, {"role": "expert"}).json()["role"] == "expert"
    assert api.patch(url, {}).status_code == 400
    assert api.delete(url).status_code == 204
    assert api.get("/api/v1/members").json()["results"] == []
