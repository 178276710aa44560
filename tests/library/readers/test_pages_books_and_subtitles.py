import pytest

from knowledge.library.readers import Unreadable, read_file, read_here
from knowledge.library.splitting import split
from tests.library.readers.zips import zipped


def page(body):
    return read_file("a.html", body.encode()).text


def test_a_page_gives_its_main_content_only():
    source = """<!DOCTYPE html><title>Bakery</title><script>track()</script><header><a>Home</a></header>
    <nav><a>Shop</a></nav><div class="cookie-banner">Accept</div><h2>Rye</h2><p>Bake it
    <b>slow</b>ly.<br>Cool it.</p><p hidden>Draft</p><ol start=3><li>Slice<ul><li>thinly</ul><li>Eat</ol>
    <div class=menu>Soup is 4 euros.</div><footer>Imprint</footer>"""

    [passage] = split(read_file("download", source.encode()))

    assert passage.headings == ("Bakery", "Rye")
    assert passage.text == "Bake it slowly.\nCool it.\n3. Slice\nthinly\n4. Eat\n\nSoup is 4 euros."


def test_a_table_keeps_its_headers_through_merged_cells():
    assert page(
        "<table><tr><th rowspan=2>Loaf<th colspan=2>Time<tr><th>fan<th>gas"
        "<tr><td rowspan=2>Rye<td>25<td>30<tr><td>40<td>45</table>"
    ) == ("Loaf: Rye; Time fan: 25; Time gas: 30\nLoaf: Rye; Time fan: 40; Time gas: 45")


def test_powers_and_struck_out_prices_keep_their_meaning():
    assert page("<p>10<sup>3</sup> for <s>9</s>7 euros") == "10³ for ~~9~~ 7 euros"


def test_nesting_never_loses_text_silently():
    reading = read_file("a.html", b"<p>Start</p>" + b"<div>" * 5000 + b"End")

    assert "End" in reading.text or "nested too deeply" in reading.warnings[0]


@pytest.mark.parametrize(
    ("declared", "real", "words"),
    [("koi8-r", "koi8-r", "Хлеб"), ("gb2312", "gbk", "镕"), ("gbk", "utf-8", "面包"), ("nonsense", "utf-16", "面包")],
)
def test_a_declared_encoding_counts_where_the_bytes_agree(declared, real, words):
    assert read_file("a.html", f'<meta charset="{declared}"><p>{words}'.encode(real)).text == words


def test_a_page_that_needs_its_scripts_says_so():
    with pytest.raises(Unreadable, match="until its scripts run"):
        page("<title>App</title><div id=root></div><script>start()</script>")


BOOK = {
    "META-INF/container.xml": '<container><rootfiles><rootfile full-path="text/book.opf"/></rootfiles></container>',
    "text/book.opf": """<package><manifest><item id="a" href="a.xhtml" media-type="application/xhtml+xml"/>
        <item id="b" href="b%20c.xhtml" media-type="application/xhtml+xml"/></manifest>
        <spine><itemref idref="b"/><itemref idref="a"/></spine></package>""",
    "text/a.xhtml": "<html><head><title/></head><body><h1>Two</h1><p>Bake.</p></body></html>",
    "text/b c.xhtml": '<?xml version="1.0" encoding="utf-8"?><html><body><h1>One</h1><p>揉面。</p></body></html>',
}


def test_a_book_is_read_in_the_order_of_its_spine():
    assert read_here("book", zipped(BOOK)).text == "One\n\n揉面。\n\nTwo\n\nBake."


def test_a_locked_book_is_refused():
    lock = {"META-INF/encryption.xml": '<encryption><CipherReference URI="text/a.xhtml"/></encryption>'}

    with pytest.raises(Unreadable, match="rights management"):
        read_here("book.epub", zipped(BOOK | lock))


def test_subtitles_are_joined_into_sentences():
    source = (
        "1\r\n00:00:01,000 --> 00:00:02,000\r\n<i>Heat the oven</i>\r\n\r\n"
        "2\r\n00:00:02,000 --> 00:00:03,000\r\nto\r\n220\r\n\r\n"
        "3\r\n00:00:03,000 --> 00:00:04,000\r\ndegrees.\r\n\r\n"
        "4\r\n00:00:09,000 --> 00:00:10,000\r\n{\\an8}Now wait.\r\n"
    )

    assert read_file("talk.txt", source.encode("utf-16")).text == "Heat the oven to 220 degrees.\n\nNow wait."


def test_rolling_captions_are_said_once_and_speakers_are_named():
    source = (
        "WEBVTT\n\nNOTE a draft\n\nintro\n00:01.000 --> 00:02.000 align:start\n<v Baker>Salt &amp; flour\n\n"
        "00:02.000 --> 00:03.000\nSalt &amp; flour\ngo in first.\n\n00:03.000 --> 00:04.000\n<v Pupil>Why?\n"
    )

    assert read_file("a.vtt", source.encode()).text == "Baker: Salt & flour go in first.\n\nPupil: Why?"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "gb18030", "utf-16"])
def test_chinese_text_is_the_same_in_any_encoding(encoding):
    assert read_file("冷库.txt", "冷库温度应保持在零下18度。".encode(encoding)).text == "冷库温度应保持在零下18度。"
