import os
import re
import subprocess
import sys
from pathlib import Path

from django.conf import settings

ROOT = Path(__file__).parents[2]
BEHIND_TLS = """
import django
from django.core.management import call_command
from django.http import HttpResponse
from django.middleware.security import SecurityMiddleware
from django.test import RequestFactory

django.setup()
call_command("check", deploy=True, tags=["security"], fail_level="WARNING")
for path, scheme in [("/avatars", "http"), ("/healthz", "http"), ("/api/v1/keys", "http"), ("/avatars", "https")]:
    request = RequestFactory().get(path, headers={"Host": "experts.example.com", "X-Forwarded-Proto": scheme})
    response = SecurityMiddleware(lambda request: HttpResponse())(request)
    print(response.status_code, response.get("Location"), "Strict-Transport-Security" in response)

from brainhub.events.monitoring.watching import WatchedRequest

for host in (b"experts.example.com", b"127.0.0.1:8000"):
    print(WatchedRequest({"method": "GET", "path": "/", "headers": [(b"host", host)]}, None).scheme)
"""


def test_an_https_address_passes_djangos_deployment_checks_and_redirects_its_pages():
    env = {**os.environ, "BRAINHUB_URL": "https://experts.example.com", "DJANGO_SETTINGS_MODULE": "brainhub.settings"}
    done = subprocess.run([sys.executable, "-c", BEHIND_TLS], env=env, capture_output=True, text=True, check=False)

    assert done.stdout.splitlines()[1:] == [
        "301 https://experts.example.com/avatars False",
        "200 None False",
        "200 None False",
        "200 None True",
        "https",
        "http",
    ], done.stderr
    assert not settings.SECURE_SSL_REDIRECT


def test_no_page_has_or_allows_an_inline_script(owner, client, avatar):
    inline = re.compile(r"<script(?![^>]*\b(src=|type=\"application/json))|\s(hx-)?on[a-z:-]+=[\"']|javascript:")
    assert [path for path in (ROOT / "templates").rglob("*.html") if inline.search(path.read_text("utf-8"))] == []

    packages = [ROOT / name for name in ("brainhub", "avatars", "knowledge", "creativity")]
    loosens = re.compile(r"script-src|csp_exempt|csp_replace\(\{\"default-src|csp_update\(\{\"default-src")
    assert [path for each in packages for path in each.rglob("*.py") if loosens.search(path.read_text("utf-8"))] == []

    for page in (
        owner.get(f"/avatars/{avatar.pk}", follow=True),
        client.get("/accounts/login/"),
        client.get("/api/docs"),
    ):
        assert page.status_code == 200
        assert "default-src 'self'" in page["Content-Security-Policy"].split("; ")
        assert not inline.search(page.text)
