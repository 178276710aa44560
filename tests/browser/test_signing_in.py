import re
import time
from urllib.parse import urlsplit
from uuid import uuid4

import httpx
from allauth.mfa.totp.internal.auth import format_hotp_value, hotp_value
from oidc_provider_mock import User, run_server_in_thread
from playwright.sync_api import expect


def test_an_invited_owner_signs_in_through_the_provider_and_then_needs_a_code(page, server, monkeypatch):
    monkeypatch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")
    email, provider = f"{uuid4().hex}@example.com", server.env["BRAINHUB_OIDC_URL"]
    printed = server.run("tenant", "create", "Workshop", "--owner", email).stdout
    # The provider's page would fetch its styles from the internet.
    page.route(lambda url: urlsplit(url).scheme == "https", lambda route: route.fulfill(content_type="text/css"))

    def through_the_provider(start):
        page.goto("about:blank")  # Or the live socket would be refused, and say so in the console.
        page.context.clear_cookies()
        page.goto(start)
        page.get_by_role("button", name="Continue with Staff directory").click()
        page.get_by_role("button", name=email).first.click()

    with run_server_in_thread(port=urlsplit(provider).port, user_claims=[User(sub=email, claims={"email": email})]):
        through_the_provider(re.search(r"http\S+/join/\S+", printed)[0])
        page.wait_for_url("**/avatars")

        page.get_by_text("Your account").locator("..").click()
        page.get_by_role("link", name="Account security").click()
        page.get_by_role("link", name="Switch on").click()
        secret = page.locator("#secret").evaluate("field => field.value ?? field.textContent")
        page.get_by_label("Authenticator code").fill(format_hotp_value(hotp_value(secret, int(time.time()) // 30)))
        page.keyboard.press("Enter")
        recovery_code = page.locator("#codes").inner_text().split()[0]

        through_the_provider("/audit")
        page.get_by_label("Code").fill(recovery_code)
        page.keyboard.press("Enter")
        expect(page.get_by_role("row").filter(has_text="method=oidc")).to_have_count(2)


def test_behind_a_proxy_one_clients_failures_do_not_throttle_another(server):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as proxy:
        token = proxy.get("/accounts/login/").cookies["csrftoken"]

        def attempt(forwarded):
            data = {"csrfmiddlewaretoken": token}
            return proxy.post("/accounts/login/", data=data, headers={"X-Forwarded-For": forwarded}).status_code

        # The proxy appends the true address to whatever the client claimed.
        assert [attempt(f"198.51.100.{claim}, 192.0.2.1") for claim in range(31)] == [200] * 30 + [429]
        assert attempt("192.0.2.2") == 200
