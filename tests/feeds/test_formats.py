"""Reading feeds as publishers really write them."""

import json
from datetime import datetime

import pytest
from ftfy import fix_encoding
from hypothesis import given
from hypothesis import strategies as st

from pipeline._util.text import one_line
from pipeline._util.time import timestamp
from pipeline.errors import FeedError
from pipeline.feeds.parse import parse
from pipeline.groups.details import details_of
from pipeline.store.records import WebPage
from tests.support.samples import CASES, item, rss
from tests.support.stores import SOME_BLOG, stored_after

NOW = 1_800_000_000
EXPECTED = [json.loads(line) for line in (CASES / "expected.jsonl").read_text("utf-8").splitlines()]


def read(body, content_type=None, address=None):
    body = body.encode() if isinstance(body, str) else body
    return parse(body, content_type, (address,) if address else (), NOW)


@pytest.mark.parametrize("case", EXPECTED, ids=lambda case: case["case"])
def test_case(case):
    posts = stored_after([read((CASES / name).read_bytes()).items for name in case["fetches"]])
    words = details_of(SOME_BLOG, posts, frozenset(), [], {}).words
    assert len(posts) == case["posts"]
    assert set(case["has"]) <= words.keys()
    assert not set(case["lacks"]) & words.keys()
    found = {
        "dates": [timestamp(post.date) for post in posts],
        "titles": [post.title for post in posts],
        "links": [post.link for post in posts],
    }
    assert all(found[key] == case[key] for key in found.keys() & case.keys())


def test_our_cases_are_the_shared_ones(shared):
    assert (CASES / "expected.jsonl").read_bytes() == (shared / "cases/expected.jsonl").read_bytes()


@pytest.mark.parametrize(
    "feed",
    [
        '<rss version="0.91"><channel><item><title>Glacier</title></item></channel></rss>',
        '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" '
        'xmlns="http://purl.org/rss/1.0/"><channel/><item><title>Glacier</title></item></rdf:RDF>',
        '<feed xmlns="http://www.w3.org/2005/Atom"><entry><title>Glacier</title></entry></feed>',
        '{"version": "https://jsonfeed.org/version/1.1", "items": [{"title": "Glacier"}, 7]}',
        "<rss><channel><item><title>Glacier</title></item></channel></rss><script>junk",
    ],
)
def test_every_format(feed):
    assert [entry.title for entry in read(feed).items] == ["Glacier"]


@pytest.mark.parametrize(
    ("encoding", "word"),
    [
        ("windows-1251", "ледник"),
        ("koi8-r", "ледник"),
        ("shift_jis", "氷河"),
        ("iso-8859-1", "été"),
    ],
)
def test_declared_encodings(encoding, word):
    feed = rss(word, item(word))
    declared = feed.replace('"1.0"?>', f'"1.0" encoding="{encoding}"?>')
    assert read(declared.encode(encoding)).title == word
    assert read(feed.encode(encoding), f"text/xml; charset={encoding}").title == word


def test_a_web_page_is_not_a_feed():
    assert read("<html><title>Log in</title><p>Please</html>") == WebPage(None)


def test_nested_entities_do_not_multiply():
    nested = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    feed = f'<!DOCTYPE rss [<!ENTITY e0 "ha">{nested}]><rss><channel><item><title>Ice &e12;</title>'
    assert read(feed + "</item></channel></rss>").items[0].title == "Ice"


def test_one_large_entity_used_often_meets_a_limit():
    feed = f'<!DOCTYPE rss [<!ENTITY e "{"a" * 50_000}">]><rss><channel><title>{"&e;" * 5000}'
    with pytest.raises(FeedError, match="limit"):
        read(feed + "</title></channel></rss>")


@pytest.mark.parametrize(
    ("site", "link", "expected"),
    [
        ("https://blog.example/news/", "ice", "https://blog.example/news/ice"),
        ("", "/ice", "https://host.example/ice"),
        ("", "#ice", "https://host.example/#ice"),
        ("", "https://host.example/private/feed?token=s3cret", ""),
        ("", "javascript:alert(1)", ""),
    ],
)
def test_links_never_inherit_the_feeds_path(site, link, expected):
    feed = rss("Ice", item("Glacier", link=link), site=site)
    address = "https://host.example/private/feed?token=s3cret"
    assert read(feed, address=address).items[0].link == expected


@given(st.integers(0, 400), st.binary(max_size=8), st.integers(0, 30))
def test_damage_anywhere_gives_a_result_or_a_feed_error(place, junk, dropped):
    whole = rss(
        "Ice", *(item(f"Post {n}", "<p>A & B</p>", n, guid=str(n)) for n in range(3))
    ).encode()
    try:
        result = read(whole[:place] + junk + whole[place + dropped :])
    except FeedError as error:
        assert str(error)
    else:
        assert isinstance(result, WebPage) or len(result.items) <= 4


MEDIA = 'xmlns:m="http://search.yahoo.com/mrss/"'


def only_item(fields):
    (found,) = read(f"<rss {MEDIA}><channel><item>{fields}</item></channel></rss>").items
    return found


def test_a_videos_plain_description_is_whole():
    said = "<m:group><m:description>Ice at &lt;0 and a&lt;b, then lava</m:description></m:group>"
    assert only_item(f"<title>Ice</title>{said}").text == "Ice at <0 and a<b, then lava"


@pytest.mark.parametrize("title", ["", "<title>Ice</title>"])
def test_an_avatars_title_is_not_the_posts(title):
    avatar = (
        '<m:content url="https://a.example/me"><m:title type="html">admin</m:title></m:content>'
    )
    assert only_item(f"{avatar}{title}<description>Cold</description>").title == title[7:10]


@pytest.mark.parametrize(
    ("written", "title"),
    [
        ("Use &lt;script&gt; less, &amp;amp; more", "Use <script> less, & more"),
        ("&lt;b&gt;Bold&lt;/b&gt; &lt;iframe&gt; ice", "Bold <iframe> ice"),
        ("Vec&lt;T&gt; if a &lt; b", "Vec<T> if a < b"),
        ("Why &lt;br&gt; and &lt;img&gt; matter", "Why <br> and <img> matter"),
        ("R&amp;D&amp;section", "R&D&section"),
    ],
)
def test_a_title_keeps_the_tags_that_it_talks_about(written, title):
    assert only_item(f"<title>{written}</title>").title == title


def test_references_go_from_json_titles():
    feed = '{"version": "1", "items": [{"title": "Caf&eacute; &#38; <b>"}]}'
    assert read(feed).items[0].title == "Café & <b>"


def test_outbound_links_and_the_site_are_kept():
    text = '<a href="https://b.example/1">one</a>, <a href="/own">two</a> https://c.example/2.'
    feed = read(rss("Ice", item("Glacier", text), site="https://a.example/"))
    assert feed.site == "https://a.example/"
    assert feed.items[0].links == "https://b.example/1 https://c.example/2"


@pytest.mark.parametrize("word", ["café", "ледник снег", "氷河", "“quoted”"])
@pytest.mark.parametrize("label", ["iso-8859-1", "us-ascii", "windows-1252", "nonsense"])
def test_utf_8_under_a_wrong_label(word, label):
    feed = rss(word, item(word))
    declared = feed.replace('"1.0"?>', f'"1.0" encoding="{label}"?>')
    assert read(declared).title == read(feed, f"text/xml; charset={label}").title == word


@pytest.mark.parametrize(
    ("label", "encoding", "word"),
    [
        ("euc-kr", "cp949", "똠방"),
        ("Shift_JIS", "cp932", "①氷河"),
        ("windows-874", "cp874", "อาหาร"),
    ],
)
def test_labels_mean_what_they_mean_to_a_browser(label, encoding, word):
    feed = rss(word).replace('"1.0"?>', f'"1.0" encoding="{label}"?>')
    assert read(feed.encode(encoding), "text/xml; charset=utf-8").title == word


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (["Mon, 21 Dec 2026 09:00:00 JST"], "2026-12-21T00:00Z"),
        (["Mon, 21 Dec 2026 09:00:00 EST"], "2026-12-21T14:00Z"),
        (["21 de diciembre de 2026 09:00"], "2026-12-21T09:00Z"),
        (["03.04.2026 09:00"], "2026-04-03T09:00Z"),
        (["2026/03/04"], "2026-03-04T00:00Z"),
        (["2026-03-04 2:17 PM"], "2026-03-04T14:17Z"),
        (["03/04/2026", "25/04/2026"], "2026-04-03T00:00Z"),
        (["03/04/2026", "04/25/2026"], "2026-03-04T00:00Z"),
        (["03/04/2026"], None),
        (["21 December"], None),
        (["Dec 21 10:30"], None),
        (["December 2026"], None),
        (["2026"], None),
        (["10:30"], None),
        (["yesterday 10:30"], None),
        (["Mon, 01 Jan 0001 00:00:00 +0000"], None),
    ],
)
def test_a_date_is_read_whole_or_not_at_all(written, meant):
    date = read(rss("Ice", *(item("Ice", pubDate=text) for text in written))).items[0].date
    assert date == (meant and datetime.fromisoformat(meant).timestamp())


def test_a_stray_byte_in_a_legacy_encoding_spoils_only_its_item():
    feed = rss("氷河", item("火山"), item("BAD")).replace('"1.0"?>', '"1.0" encoding="Shift_JIS"?>')
    found = read(feed.encode("shift_jis").replace(b"BAD", b"\x81"))
    assert (found.title, found.items[0].title, found.undecodable) == ("氷河", "火山", True)


def test_a_few_replacement_characters_are_the_authors_own():
    assert not read(
        rss("A", item("Caf\ufffd", "One \ufffd is shown here. " + "Words. " * 50)).encode()
    ).undecodable


@pytest.mark.parametrize("gap", range(1, 24))
def test_marks_any_distance_apart_survive_in_cdata(gap):
    text = f"a[0] “{'x' * gap}” and b[[1]] too"
    feed = (
        f"<rss><channel><item><description><![CDATA[{text}]]></description></item></channel></rss>"
    )
    assert [post.text for post in read(feed).items] == [text]


@given(
    st.sampled_from(
        ["It’s a café", "voilà tout", "Привет, мир", "Ελλάδα", "東京の天気", "żółć 🙂"]
    ),
    st.sampled_from(["utf-8", "latin-1", "sloppy-cp1252", "sloppy-cp1251", "macroman"]),
)
def test_garbled_text_is_mended_wherever_ftfy_would(text, encoding):
    garbled = text.encode().decode(encoding)
    feed = f"<rss><channel><item><title>{garbled}</title></item></channel></rss>"
    assert read(feed).items[0].title == one_line(fix_encoding(garbled))
