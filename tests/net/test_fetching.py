import gzip
import time

import pytest

from brainhub import net
from brainhub.net import addresses
from tests.plugins.site import serving


@pytest.fixture
def site():
    with serving() as site:
        yield site


@pytest.mark.parametrize(
    "address",
    ["127.0.0.1", "10.1.2.3", "192.168.0.1", "169.254.1.1", "100.64.0.1", "0.0.0.0", "224.0.0.1", "::1", "::",
     "fd00::1", "fe80::1%eth0", "ff0e::1", "::ffff:10.0.0.1", "::10.0.0.1", "64:ff9b::a00:1", "2002:a00:1::"],
)  # fmt: skip
def test_these_addresses_are_private(address):
    assert not net.is_public(address)


@pytest.mark.parametrize("address", ["93.184.216.34", "2606:2800:220:1::1", "::ffff:93.184.216.34"])
def test_these_addresses_are_public(address):
    assert net.is_public(address)


@pytest.mark.parametrize("host", ["127.0.0.1", "127.1", "2130706433", "localhost"])
def test_loopback_is_refused_however_it_is_spelt(site, host):
    with pytest.raises(net.PrivateAddress):
        net.fetch(f"http://{host}:{site.server_port}/", allow_private=False)

    assert site.hosts == []


@pytest.mark.parametrize("url", ["", "words", "ftp://a.example/", "http://", "http://a.example:99999", "http://a\0b"])
def test_what_is_no_web_address_is_refused(url):
    with pytest.raises(net.BadAddress):
        net.check_url(url, allow_private=True)


def test_a_name_with_any_private_address_is_refused(monkeypatch):
    monkeypatch.setattr(addresses, "resolve", lambda host: ["93.184.216.34", "10.0.0.1"])

    with pytest.raises(net.PrivateAddress):
        net.check_url("https://shop.example/", allow_private=False)


def test_the_address_that_was_checked_is_called_under_its_name(site, monkeypatch):
    answers = [["127.0.0.1"]]
    monkeypatch.setattr(addresses, "resolve", lambda host: answers.pop())
    site.put("/", gzip.compress(b"Open."), kind="Text/Plain; charset=GBK", Content_Encoding="gzip")
    url = f"http://shop.example:{site.server_port}/"

    assert net.fetch(url, allow_private=True) == net.Fetched(url, b"Open.", "text/plain", "gbk")
    assert site.hosts == [f"shop.example:{site.server_port}"]


def test_a_redirect_to_a_private_address_is_refused(site, monkeypatch):
    verdicts = [False, True]  # The site passes for public once, and is private when it is redirected to.
    monkeypatch.setattr(addresses, "is_public", lambda address: verdicts.pop())

    with pytest.raises(net.PrivateAddress):
        net.fetch(site.put("/", status=302, Location=site.put("/inside", "Secret.")), allow_private=False)

    assert len(site.hosts) == 1


def test_redirects_are_followed_but_not_for_ever(site):
    site.put("/new", "Open.")

    assert net.fetch(site.put("/old", status=301, Location="new"), allow_private=True).url == f"{site.url}/new"
    with pytest.raises(net.TooManyRedirects):
        net.fetch(site.put("/loop", status=302, Location="/loop"), allow_private=True)
    with pytest.raises(net.BadAddress):
        net.fetch(site.put("/out", status=302, Location="ftp://shop.example/"), allow_private=True)


def test_size_is_capped_before_and_after_unpacking(site):
    for url in (site.put("/a", b"a" * 1001), site.put("/b", gzip.compress(b"a" * 1001), Content_Encoding="gzip")):
        with pytest.raises(net.TooLarge):
            net.fetch(url, allow_private=True, max_bytes=1000)


def test_a_reply_that_is_cut_off_is_not_taken_for_whole(site):
    with pytest.raises(net.Unreachable):
        net.fetch(site.put("/", "Op", Content_Length="5"), allow_private=True)


def test_a_reply_that_drips_for_ever_is_given_up(site):
    def drip():
        while True:
            time.sleep(0.02)
            yield b"a"

    with pytest.raises(net.TooSlow):
        net.fetch(site.put("/", drip()), allow_private=True, seconds=0.3)
