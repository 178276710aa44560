import time

import pytest
from allauth.mfa.models import Authenticator
from allauth.mfa.totp.internal.auth import format_hotp_value, hotp_value
from django.core.exceptions import ValidationError
from django.test import Client

from brainhub.tenants.models import JournalEntry
from brainhub.tenants.services import owner_invitation_link, password_reset_link
from brainhub.tenants.services.security import two_factor_reset

CODE_PAGE = "/accounts/2fa/authenticate/"


def code_for(secret):
    return format_hotp_value(hotp_value(secret, int(time.time()) // 30))


def sign_in(email, password="correct horse", **meta):
    client = Client(**meta)
    client.reply = client.post("/accounts/login/", {"login": email, "password": password})
    return client


def is_in(client):
    return client.get("/accounts/security/").status_code == 200


def kinds():
    return set(JournalEntry.objects.values_list("kind", flat=True))


@pytest.fixture
def guarded(owner, django_capture_on_commit_callbacks):
    assert "Confirm that it is you" in owner.get("/accounts/2fa/on/", follow=True).text
    owner.post("/accounts/reauthenticate/", {"password": "correct horse"})
    page = owner.get("/accounts/2fa/on/")
    owner.secret = page.context["form"].secret
    assert "data:image/svg+xml" in page.text
    with django_capture_on_commit_callbacks(execute=True):
        shown = owner.post("/accounts/2fa/on/", {"code": code_for(owner.secret)}, follow=True)
    owner.codes = shown.context["unused_codes"]
    assert owner.codes[9] in shown.text
    return owner


def test_a_password_alone_no_longer_signs_in_and_each_code_works_once(guarded):
    assert guarded.secret not in str([*Authenticator.objects.values("data"), *guarded.session.values()])
    for code in (code_for(guarded.secret), guarded.codes[0]):
        for works in (True, False):
            client = sign_in(guarded.user.email)
            assert client.reply.url == CODE_PAGE
            client.post(CODE_PAGE, {"code": code})
            assert is_in(client) == works
    assert "Recovery codes left: 9" in guarded.get("/accounts/security/").text
    assert {"account.two_factor_on", "account.signed_in", "account.recovery_used", "account.code_refused"} <= kinds()


def test_guessing_codes_is_throttled(guarded):
    client = sign_in(guarded.user.email)
    assert client.post(CODE_PAGE, {}).url == CODE_PAGE
    for guess in ("1", "１２３４５６", "验证码", "x" * 5000, "12 34"):
        assert "The code is wrong" in client.post(CODE_PAGE, {"code": guess}).text
    assert "Wait five minutes" in client.post(CODE_PAGE, {"code": guarded.codes[0]}).text


def test_neither_an_invitation_nor_a_reset_link_is_a_way_round(guarded, other_tenant):
    client, email = Client(), guarded.user.email
    client.post(owner_invitation_link(tenant=other_tenant, email=email), {"password": "another horse"})
    assert not is_in(client)
    form = client.get(password_reset_link(email=email)).url
    client.post(form, {"password1": "another horse", "password2": "another horse"})
    assert not is_in(client)
    assert sign_in(email, "another horse").reply.url == CODE_PAGE


def test_recovery_codes_are_replaced_and_codes_switched_off(guarded, django_capture_on_commit_callbacks):
    assert "will stop working" in guarded.get("/accounts/2fa/recovery/new/").text
    with django_capture_on_commit_callbacks(execute=True):
        assert guarded.post("/accounts/2fa/recovery/new/", follow=True).context["unused_codes"] != guarded.codes
    assert "Confirm that it is you" in guarded.get("/accounts/2fa/reauthenticate/").text
    assert "will stop working" in guarded.get("/accounts/2fa/off/").text
    guarded.post("/accounts/2fa/off/")
    assert is_in(sign_in(guarded.user.email))
    assert {"account.recovery_renewed", "account.two_factor_off"} <= kinds()


def test_the_host_resets_codes_that_a_new_secret_key_has_made_unreadable(guarded, settings):
    settings.SECRET_KEY, email = "another", guarded.user.email
    assert "secret key has changed" in sign_in(email).post(CODE_PAGE, {"code": guarded.codes[0]}).text
    two_factor_reset(email=email.upper())
    assert is_in(sign_in(email))
    assert JournalEntry.objects.get(kind="account.two_factor_reset").user is None
    with pytest.raises(ValidationError, match="does not use"):
        two_factor_reset(email=email)


def test_wrong_passwords_are_throttled_by_account_from_any_address_and_host_name(owner, make_member, settings):
    settings.ALLOWED_HOSTS = ["*"]
    for number in range(5):
        sign_in(owner.user.email, "wrong", REMOTE_ADDR=f"192.0.2.{number}", HTTP_HOST=f"name{number}.test")
    assert "Wait five minutes" in sign_in(owner.user.email).reply.text
    assert is_in(sign_in(make_member().user.email))
    assert JournalEntry.objects.filter(kind="account.password_refused", user=None).count() == 5


def test_wrong_passwords_are_throttled_by_address_whatever_the_client_claims(owner):
    for number in range(10):
        sign_in(f"nobody{number}@example.com", HTTP_X_FORWARDED_FOR=f"192.0.2.{number}")
    assert "Wait five minutes" in sign_in(owner.user.email).reply.text
    assert is_in(sign_in(owner.user.email, REMOTE_ADDR="192.0.2.99"))
