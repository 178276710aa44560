import re

import pytest
from django.core.exceptions import ValidationError
from django.test import Client
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from brainhub.tenants.authentication import actor_for_session, tenants_of
from brainhub.tenants.models import User
from brainhub.tenants.services import password_reset_link, setup_link, tenant_create

pytestmark = pytest.mark.django_db

ACCOUNT = {"email": "Admin@Example.com", "password": "quiet harbour", "workspace": "茶馆"}
NEW_PASSWORD = {"password1": "amber lantern", "password2": "amber lantern"}


def signs_in(email, password):
    return Client().post(reverse("account_login"), {"login": email, "password": password}).status_code == 302


def test_the_setup_link_creates_the_first_admin_once(client):
    link = setup_link()
    assertContains(client.get(reverse("account_login")), "Nobody has an account yet.")

    client.post(link, ACCOUNT)

    assertContains(client.get(reverse("tenants:settings")), "茶馆")
    assert signs_in("ADMIN@example.com", "quiet harbour")
    assert setup_link() is None
    assert Client().post(link, {**ACCOUNT, "email": "late@example.com"}).status_code == 404
    assert User.objects.count() == 1


def test_the_first_admin_owns_the_demo_and_lands_in_it(client):
    tenant_create(name="Made on the command line")
    demo = tenant_create(name="Demo", is_demo=True)

    client.post(setup_link(), ACCOUNT)

    user = User.objects.get()
    actor = actor_for_session(user, client.session)
    assert (actor.tenant_id, actor.role) == (demo.pk, "owner")
    assert [tenant.name for tenant in tenants_of(user)] == ["Demo", "茶馆"]


def test_a_wrong_setup_link_creates_nobody(client):
    assert client.post(reverse("tenants:setup", args=["wrong"]), ACCOUNT).status_code == 404
    assert not User.objects.exists()


def test_a_weak_password_does_not_use_up_the_setup_link(client):
    assertContains(client.post(setup_link(), {**ACCOUNT, "password": "password"}), "too common")
    assert setup_link()


def test_sign_up_is_off_until_an_operator_switches_it_on(client, settings):
    assertContains(client.post(reverse("account_signup"), ACCOUNT), "switched off", status_code=403)
    assertNotContains(client.get(reverse("account_login")), "Create an account")

    settings.BRAINHUB_SIGNUP = True
    client.post(reverse("account_signup"), ACCOUNT)

    assertContains(client.get(reverse("tenants:settings")), "茶馆")
    assertContains(Client().post(reverse("account_signup"), ACCOUNT), "already has an account")


def test_a_wrong_password_is_refused(client, owner):
    response = client.post(reverse("account_login"), {"login": owner.user.email, "password": "wrong"})

    assertContains(response, "The e-mail address or the password is wrong.")


def test_a_member_changes_their_password(owner):
    owner.post(reverse("account_change_password"), {"oldpassword": "correct horse", **NEW_PASSWORD})

    assert signs_in(owner.user.email, "amber lantern")


def test_with_no_mail_server_the_reset_page_says_whom_to_ask(client, owner, mailoutbox):
    response = client.post(reverse("account_reset_password"), {"email": owner.user.email})

    assertContains(response, "Ask the person who runs it")
    assert not mailoutbox


def test_with_a_mail_server_a_reset_link_is_mailed(client, owner, mailoutbox, settings):
    settings.EMAIL_HOST = "mail.invalid"

    client.post(reverse("account_reset_password"), {"email": owner.user.email})
    client.post(client.get(re.search(r"http\S+", mailoutbox[0].body)[0]).url, NEW_PASSWORD)

    assert signs_in(owner.user.email, "amber lantern")


def test_a_reset_link_from_the_command_line_works_once(client, owner):
    link = password_reset_link(email=owner.user.email.upper())

    client.post(client.get(link).url, NEW_PASSWORD)

    assert signs_in(owner.user.email, "amber lantern")
    assertContains(Client().get(link), "no longer works")
    with pytest.raises(ValidationError, match="Nobody has an account"):
        password_reset_link(email="nobody@example.com")


def test_nobody_can_change_their_address(owner):
    assert owner.post(reverse("account_email"), {"action_add": "", "email": "new@example.com"}).status_code == 404


def test_the_language_switch_changes_the_pages(client):
    page = client.post(reverse("set_language"), {"language": "zh-hans", "next": reverse("account_login")}, follow=True)

    assertContains(page, '<html lang="zh-hans"')
