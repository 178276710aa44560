import gzip
from datetime import timedelta

import pytest
from django.utils import timezone
from pytest_django.asserts import assertContains

from knowledge.library.models import Document, Feed
from knowledge.library.tasks import refresh_feeds
from tests.plugins.site import serving


@pytest.fixture
def site(settings):
    settings.BRAINHUB_ALLOW_PRIVATE_ADDRESSES = True
    with serving() as site:
        yield site


@pytest.fixture
def add(api, url, run_jobs):
    def add(address, **fields):
        response = api.post(url, {"url": address, **fields})
        assert (response.status_code, response.json()["status"]) == (202, "queued")
        run_jobs()
        return f"/api/v1/documents/{response.json()['id']}"

    return add


@pytest.fixture
def next_day(run_jobs):
    def refresh():
        Feed.objects.exclude(due_at=None).update(due_at=timezone.now() - timedelta(seconds=1))
        refresh_feeds()
        run_jobs()

    return refresh


def sitemap(*urls, index=False):
    root, tag = ("sitemapindex", "sitemap") if index else ("urlset", "url")
    entries = "".join(f"<{tag}><loc> {url} </loc></{tag}>" for url in urls)
    return f'\n<?xml version="1.0"?><{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{root}>'


def texts():
    return sorted(Document.objects.values_list("text", flat=True))


def test_a_page_becomes_a_document_under_the_id_that_was_given(api, site, add, listed):
    page = "<html><title>冷库 &amp; 茶</title><body><p>冷库温度应保持在零下18度。</p></body></html>"
    document = add(site.put("/store.php", page.encode("gbk"), kind="text/html; charset=gbk"), source="Shop")

    assert listed("id", "title", "source", "status") == [(document.rpartition("/")[2], "冷库 & 茶", "Shop", "ready")]
    assert "零下18度" in api.get(f"{document}/text").json()["text"]
    api.delete(document)
    assert not Feed.objects.exists()


def test_a_page_is_refreshed_only_when_its_text_changes_and_kept_when_that_fails(api, site, add, listed, next_day):
    document = add(site.put("/terms", "Deposit: 30 euros."))
    first = listed("id")

    for body, status in [("Deposit: 30 euros.", 200), ("Deposit: 30 euros.\n\n", 200), ("Sorry.", 503)]:
        site.put("/terms", body, status=status)
        next_day()
        assert listed("id") == first
    assert "503" in Feed.objects.get().error

    site.put("/terms", "Deposit: 45 euros.")
    next_day()
    assert (texts(), Feed.objects.get().error) == (["Deposit: 45 euros."], "")
    assert api.get(f"{document}/text").json() == {"text": "Deposit: 45 euros."}


def test_nothing_is_fetched_before_it_is_due(site, add, run_jobs):
    add(site.put("/daily", "Gate 1 is blue."))
    add(site.put("/once", "Pier 4 is closed."), hours=0)

    refresh_feeds()
    run_jobs()

    assert (len(site.hosts), Feed.objects.filter(due_at=None).count()) == (2, 1)


def test_an_index_of_sitemaps_is_followed_and_vanished_pages_go(api, site, add, listed, next_day):
    gate, pier, ferry = (site.put(f"/{name}", f"The {name} is open.") for name in ("gate", "pier", "ferry"))
    packed = site.put("/a.xml.gz", gzip.compress(sitemap(gate, pier).encode()), kind="application/gzip")
    index = sitemap(packed, site.put("/b.xml", sitemap(ferry, gate)), f"{site.url}/index.xml", index=True)
    feed = api.get(add(site.put("/index.xml", index), members_only=True)).json()
    assert (feed["status"], len(feed["documents"]), set(listed("members_only"))) == ("ready", 3, {True})

    site.put("/a.xml.gz", sitemap(gate))
    site.put("/ferry", status=410)
    next_day()

    assert texts() == ["The gate is open."]


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("/index.xml", "Back soon.", 200),
        ("/index.xml", sitemap(), 200),
        ("/b.xml", "", 404),
        ("/b.xml", sitemap("/pier")[:-9], 200),
        ("/pier", "", 500),
    ],
    ids=["no sitemap", "empty", "part missing", "part cut off", "page failing"],
)
def test_a_refresh_that_fails_keeps_what_there_is(api, site, add, next_day, path, body, status):
    gate, pier = (site.put(f"/{name}", f"The {name} is open.") for name in ("gate", "pier"))
    parts = site.put("/a.xml", sitemap(gate)), site.put("/b.xml", sitemap(pier))
    feed = add(site.put("/index.xml", sitemap(*parts, index=True)))

    site.put(path, body, status=status)
    next_day()

    assert texts() == ["The gate is open.", "The pier is open."]
    assert api.get(feed).json()["error"]


def test_a_page_that_is_not_there_fails_with_its_reason(api, site, add):
    failed = api.get(add(f"{site.url}/missing")).json()

    assert (failed["status"], "404" in failed["error"]) == ("failed", True)


def test_a_private_address_is_refused_at_once(api, owner, url, avatar, site, settings):
    settings.BRAINHUB_ALLOW_PRIVATE_ADDRESSES = False

    response = api.post(url, {"url": site.url})

    assert (response.status_code, "private" in response.json()["error"]["message"]) == (400, True)
    assertContains(owner.post(f"/avatars/{avatar.pk}/feeds", {"url": site.url, "hours": 24}), "private address")
    assert (site.hosts, Feed.objects.count()) == ([], 0)


def test_a_feed_is_added_changed_refreshed_and_deleted(api, owner, avatar, site, listed, run_jobs, make_api):
    address = site.put("/map", sitemap(site.put("/gate", "Gate 1 is blue.")))
    assertContains(owner.post(f"/avatars/{avatar.pk}/feeds", {"url": address, "hours": 1}, follow=True), "Fetching")
    run_jobs()
    [feed] = api.get(f"/api/v1/avatars/{avatar.pk}/feeds").json()["results"]
    path = f"/feeds/{feed['id']}"
    assert (feed["pages"], feed["hours"], feed["fetching"]) == (1, 1, False)

    assert make_api("read").delete(f"/api/v1{path}").status_code == 403
    owner.post(f"{path}/schedule", {"hours": 0})
    assert api.patch(f"/api/v1{path}", {"downloadable": False}).json()["due_at"] is None
    site.put("/gate", "Gate 1 is red.")
    assert api.post(f"/api/v1{path}/refresh").json()["fetching"]
    run_jobs()
    assert (texts(), listed("downloadable")) == (["Gate 1 is red."], [False])

    owner.post(f"{path}/refresh")
    owner.post(f"{path}/delete")
    run_jobs()
    assert (texts(), Feed.objects.count()) == ([], 0)
