"""The archive, the digests and their delivery, with a real mail server and a real webhook."""

import email
import email.policy
import json
import socket
import time

import feedparser
import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from pipeline.edition import notify
from tests.support.samples import PASSWORD, blog_items, blogs, item, rss
from tests.support.server import reply

pytestmark = pytest.mark.slow


class Mailbox:
    def __init__(self):
        self.mails, self.is_full, self.unknown = [], False, []

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address in self.unknown:
            return "550 No such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    def check_login(self, *login):
        return AuthResult(success=False, handled=False, message=f"535 {PASSWORD} is a bad password")

    async def handle_DATA(self, server, session, envelope):
        if self.is_full:
            return "452 No room"
        self.mails.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"


@pytest.fixture
def mailbox(monkeypatch):
    monkeypatch.setattr(socket, "getfqdn", lambda: "me.example")  # Or smtplib looks its name up.
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    box = Mailbox()
    box.address = f"mailto://127.0.0.1:{port}?from=blogs@me.example&to=me@me.example"
    controller = Controller(
        box,
        "127.0.0.1",
        port,
        server_hostname="localhost",
        authenticator=box.check_login,
        auth_require_tls=False,
    )
    controller.start()
    yield box
    controller.stop()


def bodies(server):
    return [json.loads(request.body)["message"] for request in server.requests]


def test_once_a_day_from_the_hour_on_with_nothing_between(project, post, clock, server, hook):
    project.write("pipeline.toml", f'notify = "{hook}"\nnotify_hour = 13')
    post()
    assert not server.requests
    clock(hours=1)
    post("Walrus at lunch")
    clock(hours=5)
    post("Narwhal at dusk")
    assert len(server.requests) == 1
    clock(hours=19)
    post("Puffin next day")
    told = [[w in body for w in ("Walrus", "Narwhal", "Puffin")] for body in bodies(server)]
    assert told == [[True, False, False], [False, True, True]]


def test_a_failure_is_reported_and_only_it_is_tried_again(
    project, post, clock, server, hook, mailbox, monkeypatch
):
    post()
    clock(days=1)
    project.write("pipeline.toml", f'notify = ["{mailbox.address}"]')
    monkeypatch.setenv("BLOG_PIPELINE_NOTIFY", hook)
    server.add(f"/hook/{PASSWORD}", reply(PASSWORD, status=500))
    printed = post("Walrus at lunch", "--quiet")
    assert "did not reach notify address 2 (json)" in printed.err
    assert "500" in printed.err
    assert post(None, "--quiet").text == ""
    (mail,) = mailbox.mails
    assert mail["Subject"] == "Your blogs, 11 March 2024: Walrus at lunch"
    assert "https://ice0.example/p(8)" in mail.get_body(["html"]).get_content()

    clock(days=1)
    server.add(f"/hook/{PASSWORD}", "")
    mailbox.is_full = True
    printed = [printed, post("Narwhal at dusk")]
    assert "did not reach notify address 1 (mailto)" in printed[1].err
    mailbox.is_full = False
    post()
    assert len(server.requests) == 3
    assert all(word in bodies(server)[-1] for word in ("Walrus", "Narwhal"))
    assert ["Walrus" in m.get_body().get_content() for m in mailbox.mails] == [True, False]
    kept = [*project.published().values(), (project.folder / "data/posts.sqlite").read_bytes()]
    assert PASSWORD not in "".join(one.text for one in printed)
    assert not any(PASSWORD.encode() in content for content in kept)


def test_a_corrected_address_is_owed_what_the_wrong_one_missed(project, post, clock, server, hook):
    post()
    project.write("pipeline.toml", f'notify = "nonsense://{PASSWORD}"')
    printed = post("Walrus at lunch")
    assert "Apprise knows" in printed.err
    assert PASSWORD not in printed.text
    clock(days=1)
    project.write("pipeline.toml", f'notify = "{hook}"')
    post()
    assert "Walrus" in bodies(server)[0]


def test_only_a_real_morning_is_sent_or_archived(project, post, server, hook):
    project.write("pipeline.toml", f'notify = "{hook}"')
    post(None, "--as-of", "2024-03-05")
    post(None, "--linkage", "single")
    project.run("demo")
    assert not server.requests
    assert not [*project.output.glob("archive"), *project.output.glob("digest*")]
    assert "Sent a trial" in project.run("notify").out
    post()
    titles = [json.loads(request.body)["title"] for request in server.requests]
    assert titles == ["Trial: Your blogs, 10 March 2024", "Your blogs, 10 March 2024"]


def test_the_feed_keeps_thirty_days_with_lasting_ids_and_the_archive_all(project, post, clock):
    project.write("pipeline.toml", 'site = "https://me.example/blogs"')
    post()
    first = project.published()
    ids = []
    for day in range(31):
        clock(days=1)
        post(f"Day {day}")
        feed = feedparser.parse((project.output / "digest.xml").read_bytes())
        ids.append([entry.id for entry in feed.entries])
    assert (feed.version, feed.bozo, len(set(ids[-1]))) == ("atom10", False, 30)
    assert ids[-1][1:] == ids[-2][:-1]
    assert feed.entries[0].link == "https://me.example/blogs/archive/2024-04-10.html"
    assert "Day 30" in feed.entries[0].content[0].value
    assert project.published()["archive/2024-03-10.html"] == first["archive/2024-03-10.html"]
    assert project.published()["archive/index.html"].count(b'class="day"') == 32


def test_feed_text_stays_text_in_every_digest(project, post):
    post()
    title = "1. ![a](https://x.example/i) **b** `c` _d_ a < b & @everyone www.x.example #e"
    post(title)
    feed = feedparser.parse((project.output / "digest.xml").read_bytes(), sanitize_html=False)
    for html in (
        MarkdownIt().render((project.output / "digest.md").read_text()),
        (project.output / "digest.html").read_text(),
        feed.entries[0].content[0].value,
    ):
        (link,) = LexborHTMLParser(html).css('a[href*="ice0.example/p"]')
        assert link.text().replace("\u2060", "") == title
        assert not LexborHTMLParser(html).css("img, strong, em, code, ol")
    assert "@everyone" not in (project.output / "digest.md").read_text()


def test_a_private_feeds_text_is_never_quoted(project, server, clock):
    secret = "The harbour board will sell the lighthouse to a quarry firm in autumn."
    feeds = blogs(ice=3)
    for n, word in enumerate(("sold", "goes", "auctioned")):
        story = item(f"Harbour lighthouse {word} to quarry firm", f"{secret[:-1]} {word}.", 0.1)
        untitled = item("", f"Whisper {word} that the mayor resigns on Friday.", 0.1)
        feeds[f"ice{n}.xml"] = rss(f"ice{n}", story, untitled, *blog_items(f"ice{n}", "ice"))
    project.follow(*(server.add(f"/{n}?token=Zq81xKd93Lm", feed) for n, feed in feeds.items()))
    project.run("run")
    assert any("lighthouse" in story["headline"] for story in project.result("topics")["topics"])
    for name, content in project.published().items():
        assert not any(s in content for s in (b"board will", b"mayor resigns", b"Zq81x")), name


def test_a_morning_with_no_story_offers_the_openings_of_its_posts(project, clock):
    text = "The walrus slept on the slipway all afternoon. Nobody could launch a boat."
    project.follow_files(blogs(ice=3) | {"a.xml": rss("A", item("A visitor", text, 0.1))})
    project.run("run")
    assert f'dir="auto">{text}</p>' in (project.output / "index.html").read_text()


def test_a_replay_measures_silence_from_its_own_day(project):
    project.follow_files(blogs(ice=3))
    project.run("run", "--as-of", "2024-03-10")
    assert project.result("index")["attention"] == []


def test_a_digest_that_its_hour_held_back_goes_with_the_next_days_run(
    project, post, clock, server, hook
):
    project.write("pipeline.toml", f'notify = "{hook}"\nnotify_hour = 13')
    assert "The digest waits" in post().out
    post("Walrus at lunch")
    for title in ("Narwhal at dusk", "Puffin next day"):
        clock(days=1)
        post(title)
    told = [[w in body for w in ("Walrus", "Narwhal", "Puffin")] for body in bodies(server)]
    assert told == [[True, True, False], [False, False, True]]


def test_with_hourly_runs_the_mail_and_its_page_agree(project, post, clock, server, hook):
    project.write("pipeline.toml", f'notify = "{hook}"')
    post()
    for hours in (5, 5, 3):
        clock(hours=hours)
        post(f"Walrus {len(project.open().search('walrus'))}")
    assert "3 new posts" in bodies(server)[1]
    for name in ("digest.md", "archive/2024-03-11.html"):
        assert "3 new posts" in (project.output / name).read_text()


@pytest.mark.parametrize("others", [",gone@me.example", "&cc=gone@me.example"])
def test_a_refused_recipient_does_not_make_the_others_get_it_again(
    project, post, clock, mailbox, others
):
    mailbox.unknown = ["gone@me.example"]
    project.write("pipeline.toml", f'notify = "{mailbox.address}{others}"')
    assert "No such user" in post().err
    post()
    assert len(mailbox.mails) == 1
    mailbox.unknown = []
    post("Walrus at lunch")
    recipients = [mail["To"] for mail in mailbox.mails]
    assert recipients == ["me@me.example", *["gone@me.example"] * others.startswith(",")]
    clock(days=1)
    post()
    assert "Walrus" in mailbox.mails[len(recipients)].get_body().get_content()


def test_a_wrong_password_gets_the_servers_reason(project, post, mailbox):
    project.write("pipeline.toml", f'notify = "{mailbox.address}&user=me&pass={PASSWORD}"')
    printed = post()
    assert "535" in printed.err and "is a bad password" in printed.err
    assert PASSWORD not in printed.text


def test_a_slow_webhook_gets_it_once(project, post, server, hook):
    server.add(f"/hook/{PASSWORD}", lambda request: (time.sleep(5), reply("")(request)))
    project.write("pipeline.toml", f'notify = "{hook}"')
    assert "Sent the digest" in post().out
    post()
    assert len(server.requests) == 1


def test_a_reply_that_drips_is_given_up_and_nothing_is_lost(
    project, post, clock, server, hook, monkeypatch
):
    monkeypatch.setattr(notify, "DEADLINE_SECONDS", 0.5)
    post()
    server.add(f"/hook/{PASSWORD}", server.drip(b"HTTP/1.1 200 OK\r\n\r\n"))
    project.write("pipeline.toml", f'notify = "{hook}"')
    assert "may not have reached" in post("Walrus at lunch").err
    post()
    clock(days=1)
    server.add(f"/hook/{PASSWORD}", "")
    post()
    assert ["Walrus" in body for body in bodies(server)] == [True, True]
