from urllib.parse import urlsplit

import httpx
import pytest
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from allauth.socialaccount.models import SocialAccount
from django.test import Client
from oidc_provider_mock import run_server_in_thread

from brainhub.tenants.authentication import tenants_of
from brainhub.tenants.models import JournalEntry, Membership, Plan, User
from brainhub.tenants.services import invitation_create, password_reset_link

NEW = "newcomer@example.com"
START = "/accounts/oidc/login/"


@pytest.fixture(scope="module")
def directory():
    with pytest.MonkeyPatch.context() as patch, run_server_in_thread() as server:
        patch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")
        with httpx.Client(base_url=f"http://localhost:{server.server_port}", trust_env=False) as http:
            yield http


@pytest.fixture
def arrive(directory, settings, db):
    """Goes to the provider and back, and gives the last page."""
    settings.BRAINHUB_OIDC_URL = str(directory.base_url).rstrip("/")
    settings.BRAINHUB_OIDC_CLIENT_ID, settings.BRAINHUB_OIDC_CLIENT_SECRET = "brainhub", "made up"

    def arrive(email, *, client=None, verified=True, name="Newcomer", sub="someone", **posted):
        client = client or Client()
        directory.put(f"/users/{sub}", json={"email": email, "email_verified": verified, "name": name})
        back = directory.post(client.post(START, posted).context["url"], data={"sub": sub}).headers["Location"]
        return client.get(f"{urlsplit(back).path}?{urlsplit(back).query}", follow=True)

    return arrive


def who(page):
    return getattr(page.wsgi_request.user, "email", None)


def link(arrive, member):
    assert "Confirm that it is you" in arrive("elsewhere@example.com", client=member).text
    assert not SocialAccount.objects.exists()
    assert "Unlink" in member.post("/accounts/reauthenticate/", {"password": "correct horse"}, follow=True).text


def test_nothing_is_offered_until_the_host_sets_a_provider(client, db):
    assert "Continue with" not in client.get("/accounts/login/").text
    assert client.post(START).status_code == 404


def test_sign_up_needs_the_hosts_leave_and_a_verified_address(arrive, settings):
    assert "Ask an admin" in arrive(NEW).text
    settings.BRAINHUB_SIGNUP, plan = True, Plan.objects.create(name="Free", is_default=True)
    assert "has not verified" in arrive(NEW, verified=False).text
    assert "gave no e-mail address" in arrive("not an address").text
    assert not User.objects.exists()
    page = arrive(NEW.upper(), name="新\0人", next="https://elsewhere.example/")
    user = User.objects.get()
    assert (who(page), user.name, user.is_host, page.wsgi_request.path) == (NEW, "新人", False, "/avatars")
    assert [tenant.plan for tenant in tenants_of(user)] == [plan]
    assert page.client.get("/accounts/2fa/on/").status_code == 200
    assert "has no password" in page.client.post("/accounts/oidc/unlink/", follow=True).text
    assert SocialAccount.objects.exists()


def test_an_invitation_is_accepted_by_its_own_address_only(arrive, actor):
    token = invitation_create(actor=actor, email=NEW, role="expert").link.rpartition("/")[2]
    assert "for another e-mail address" in arrive("other@example.com", invitation=token).text
    page = arrive(NEW, verified=False, invitation=token, next=f"/join/{token}")
    assert (who(page), page.status_code, Membership.objects.get().role) == (NEW, 200, "expert")


def test_an_account_is_never_linked_by_its_address(arrive, owner, settings):
    settings.BRAINHUB_SIGNUP = True
    page = arrive(owner.user.email)
    assert (who(page), "already has an account" in page.text, SocialAccount.objects.count()) == (None, True, 0)


def test_a_linked_account_signs_in_and_still_needs_its_code(arrive, owner, make_member):
    link(arrive, owner)
    assert who(arrive("renamed@example.com")) == owner.user.email
    assert JournalEntry.objects.get(kind="account.signed_in").data["method"] == "oidc"
    other = make_member()
    other.post("/accounts/reauthenticate/", {"password": "correct horse"})
    assert "linked to another account" in arrive(NEW, client=other).text
    TOTP.activate(owner.user, generate_totp_secret())
    page = arrive(NEW)
    assert (who(page), page.wsgi_request.path) == (None, "/accounts/2fa/authenticate/")
    owner.post("/accounts/oidc/unlink/")
    assert not SocialAccount.objects.exists()


def test_whoever_recovers_an_address_shuts_out_the_identity_that_was_linked(arrive, owner, client):
    link(arrive, owner)
    form = client.get(password_reset_link(email=owner.user.email)).url
    client.post(form, {"password1": "another horse", "password2": "another horse"})
    assert who(arrive("elsewhere@example.com")) is None


def test_a_forged_return_and_a_wrong_provider_address_are_explained(arrive, client, settings):
    assert client.get("/accounts/oidc/callback/?code=x&state=y").status_code == 400
    settings.BRAINHUB_OIDC_URL += "/nowhere"
    assert "could not be reached" in client.post(START).text
