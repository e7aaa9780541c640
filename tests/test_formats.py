"""Reading feeds as publishers really write them."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.errors import FeedError
from pipeline.feeds.parse import parse
from pipeline.models import WebPage
from tests.samples import CASES, item, rss

NOW = 1_800_000_000
EXPECTED = [json.loads(line) for line in (CASES / "expected.jsonl").read_text("utf-8").splitlines()]


def read(body, content_type=None, address=None):
    body = body.encode() if isinstance(body, str) else body
    return parse(body, content_type, (address,) if address else (), NOW)


@pytest.mark.parametrize("case", EXPECTED, ids=lambda case: case["case"])
def test_case(project, case):
    project.follow("feed")
    for name in case["fetches"]:
        project.write("feed", (CASES / name).read_bytes())
        project.run("fetch")
    shown = project.show("feed")
    assert len(shown["posts"]) == case["posts"]
    assert set(case["has"]) <= shown["words"].keys()
    assert not set(case["lacks"]) & shown["words"].keys()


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
        ("", "https://blog.example/ice?token=s3cret&p=1", "https://blog.example/ice?p=1"),
        ("", "javascript:alert(1)", ""),
    ],
)
def test_links_never_inherit_the_feeds_secrets(site, link, expected):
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
