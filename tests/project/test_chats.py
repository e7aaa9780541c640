"""The payload that each chat would get, caught by a server on loopback."""

import json
from dataclasses import replace
from datetime import date
from uuid import UUID

import pytest
import requests
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from pipeline.edition.notify import send
from pipeline.types import Digest, Line, Section
from tests.support.samples import LAST_DAY

TITLE = 'Q&A <script> <a href="//x.example">here</a> [b](//y.example) **c** _d_'
LINK = "https://a.example/1?a=1&b=2"
SECTION = Section("Stories", (Line(TITLE, LINK, "A blog"), Line("Second", "", "B")))
DIGEST = Digest(UUID(int=0), date(2024, 3, 10), LAST_DAY, "Ours", "", "2 posts.", (SECTION,), "")
ADDRESSES = {
    "telegram": "tgram://123456789:abcdefg_hijklmnop/12345",
    "discord": "discord://1234567890123456/abcdefghijklmnopqrstuvwxyz",
    "mattermost": "mmost://127.0.0.1/abcdefgh",
    "slack": "slack://T1JJ3T3L2/A1BRTD4JD/TIiajkdnlazkcOXrIdevi7/general",
    "google chat": "gchat://space/key/token",
    "ntfy": "ntfy://127.0.0.1/blogs?mode=private",
}


@pytest.fixture
def payloads(server, monkeypatch):
    """Most services have a fixed host, so every request is turned to our server."""
    address, request = server.add("/", "ok"), requests.Session.request

    def turned(session, method, url, params=None, **rest):
        return request(session, method, address, **rest)

    monkeypatch.setattr(requests.Session, "request", turned)

    def of(service, digest=DIGEST):
        assert send(digest, ADDRESSES[service]).error is None
        return [json.loads(request.body) for request in server.requests]

    return of


def links_and_text(html):
    page = LexborHTMLParser(html)
    assert not page.css("script, em")
    return [a.attributes["href"] for a in page.css("a")], page.text().replace("\u2060", "")


@pytest.mark.parametrize("service", ADDRESSES)
def test_the_heading_comes_once(payloads, service):
    assert json.dumps(payloads(service)).count("Ours, 10 March 2024") == 1


def test_telegram_shows_a_title_as_text(payloads):
    (payload,) = payloads("telegram")
    links, text = links_and_text(payload["text"])
    assert (payload["parse_mode"], links) == ("HTML", [LINK])
    assert f"{TITLE} (A blog)\n" in text.replace("\r", "")


@pytest.mark.parametrize(("service", "key"), [("discord", "content"), ("mattermost", "text")])
def test_a_titles_markdown_is_not_rendered(payloads, service, key):
    (payload,) = payloads(service)
    links, text = links_and_text(MarkdownIt().render(payload[key]))
    assert links == [LINK]
    assert TITLE in text


@pytest.mark.parametrize("service", ["slack", "google chat"])
def test_an_ampersand_is_escaped_once(payloads, service):
    sent = json.dumps(payloads(service))
    assert "Q&amp;A &lt;script&gt;" in sent
    assert "&amp;amp;" not in sent


def test_ntfy_gets_whole_entries_in_messages_that_it_takes(payloads):
    lines = tuple(Line("長い題名" * 35, f"https://a.example/{n}", "A blog") for n in range(14))
    digest = replace(DIGEST, sections=(Section("New posts", lines),))
    messages = [payload["message"] for payload in payloads("ntfy", digest)]
    assert len(messages) > 1
    assert all(len(m.encode()) < 4096 and m.count("- 長") == m.count("https") for m in messages)
    assert sum(message.count("https") for message in messages) == 14


def test_a_link_to_an_ipv6_host_keeps_its_brackets(payloads):
    section = Section("New posts", (Line("A", "http://[2001:db8::1]:8080/a[1]", "B"),))
    (payload,) = payloads("ntfy", replace(DIGEST, sections=(section,)))
    assert "http://[2001:db8::1]:8080/a%5B1%5D" in payload["message"]
