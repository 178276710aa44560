import re
from smtplib import SMTPException
from unittest.mock import patch

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from pytest_django.asserts import assertContains

from brainhub.tenants.models import Invitation, Membership, User
from brainhub.tenants.services import owner_invitation_link

PASSWORD = {"password": "quiet harbour"}


def invite(client, email="new@example.com", role="expert"):
    return client.post(reverse("tenants:invite"), {"email": email, "role": role, "days": 7})


def link_in(response):
    return re.search(r"/join/[\w-]+", response.text)[0]


def role_of(email):
    return Membership.objects.filter(user__email=email).values_list("role", flat=True).first()


def test_a_new_person_joins_by_a_link_that_works_once(owner, client, mailoutbox):
    response = invite(owner, "New@Example.com")
    link = link_in(response)
    assertContains(response, "No e-mail was sent")
    assert link.removeprefix("/join/") not in str(Invitation.objects.values().get())

    client.post(link, PASSWORD)

    assert role_of("new@example.com") == "expert"
    assertContains(client.get(reverse("account_change_password")), "new@example.com")
    assertContains(Client().get(link), "no longer works", status_code=404)
    assert not mailoutbox


def test_an_existing_person_signs_in_and_joins(owner, make_member, other_tenant):
    guest = make_member("member", tenant=other_tenant)
    link = link_in(invite(owner, guest.user.email, "admin"))
    assertContains(Client().get(link), "Sign in to join")

    guest.post(link)

    assertContains(guest.get(reverse("tenants:members")), owner.user.email)


def test_the_link_never_opens_an_account_that_exists(owner, client):
    existing = User.objects.create_user("new@example.com", "their own words")
    link = link_in(invite(owner))

    assertContains(client.post(link, PASSWORD), "Sign in to join")
    assertContains(owner.post(link, PASSWORD), "Sign out and continue")

    existing.refresh_from_db()
    assert existing.check_password("their own words")
    assert role_of(existing.email) is None
    assert "_auth_user_id" not in client.session


def test_an_expired_invitation_is_marked_and_refused(owner, client):
    link = link_in(invite(owner))
    Invitation.objects.update(expires_at=timezone.now())

    assert client.post(link, PASSWORD).status_code == 404
    assertContains(owner.get(reverse("tenants:members")), "Expired")


def test_revoking_or_inviting_again_ends_a_link(owner, client):
    first, second = link_in(invite(owner)), link_in(invite(owner))
    assert [client.get(link).status_code for link in (first, second)] == [404, 200]

    owner.post(reverse("tenants:invitation-revoke", args=[Invitation.objects.get().pk]))

    assert client.get(second).status_code == 404


def test_a_member_is_not_invited_twice(owner):
    assertContains(invite(owner, owner.user.email), "already a member")


def test_an_admin_neither_invites_an_owner_nor_replaces_such_an_invitation(owner, make_member):
    admin = make_member("admin")
    assertContains(invite(admin, role="owner"), "Select a valid choice")

    invite(owner, role="owner")

    assert invite(admin, role="member").status_code == 403
    assert Invitation.objects.get().role == "owner"


def test_invitations_end_with_their_senders_right_to_make_them(owner, make_member, client):
    admin = make_member("admin")
    link = link_in(invite(admin, role="admin"))

    owner.post(reverse("tenants:member-role", args=[Membership.objects.get(user=admin.user).pk]), {"role": "expert"})

    assert client.get(link).status_code == 404


def test_with_a_mail_server_the_link_is_mailed(owner, tenant, settings, mailoutbox):
    settings.EMAIL_HOST = "mail.invalid"
    tenant.name = "R&D\n茶馆"
    tenant.save()

    link = link_in(invite(owner))

    assert (mailoutbox[0].to, mailoutbox[0].subject) == (["new@example.com"], "Join R&D 茶馆 on Brainhub")
    assert link in mailoutbox[0].body
    assert "R&D" in mailoutbox[0].body


def test_a_failing_mail_server_still_gives_a_link(owner, client, settings):
    settings.EMAIL_HOST = "mail.invalid"

    with patch("django.core.mail.backends.locmem.EmailBackend.send_messages", side_effect=SMTPException):
        response = invite(owner)

    assertContains(response, "could not be sent")
    assert client.get(link_in(response)).status_code == 200


def test_the_command_line_makes_an_owner_of_a_member(tenant, make_member):
    member = make_member("member")

    member.post(owner_invitation_link(tenant=tenant, email=member.user.email))

    assert role_of(member.user.email) == "owner"


def test_the_api_invites_lists_and_revokes(api, client):
    created = api.post("/api/v1/invitations", {"email": "new@example.com", "role": "admin"}).json()
    assert client.get(created["link"]).status_code == 200
    assert [each["email"] for each in api.get("/api/v1/invitations").json()["results"]] == ["new@example.com"]

    assert api.delete(f"/api/v1/invitations/{created['id']}").status_code == 204
    assert client.get(created["link"]).status_code == 404


@pytest.mark.parametrize(("role", "status"), [("member", 201), ("expert", 403), ("owner", 403), ("king", 400)])
def test_a_key_invites_only_to_roles_within_its_own_scopes(make_api, role, status):
    response = make_api("manage", "chat").post("/api/v1/invitations", {"email": "new@example.com", "role": role})

    assert response.status_code == status
