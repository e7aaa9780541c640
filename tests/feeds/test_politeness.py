"""Being a good client, and staying quiet under cron."""

import threading
import time

import pytest
import trustme

from pipeline import __version__
from pipeline.feeds import hosts
from pipeline.feeds.workers import Parsers
from tests.support.samples import GLACIER, item, rss
from tests.support.server import advertise, certified, redirect, reply, tunnel

ETAG, MODIFIED = 'W/"a b-gzip"', "Sunday, 10-Mar-24 12:00:00 GMT"


def conditional(request):
    if request.headers["If-None-Match"] == ETAG:
        return reply(status=304)(request)
    return reply(GLACIER, ETag=ETAG, Last_Modified=MODIFIED)(request)


def test_validators_go_back_verbatim_but_not_for_ever(project, server, wait):
    project.follow(server.add("/feed", conditional))
    for days in (0, 1, 7, 1):
        wait(days=days)
        project.run("fetch")
    sent = [(r.headers["If-None-Match"], r.headers["If-Modified-Since"]) for r in server.requests]
    assert sent == [(None, None), (ETAG, MODIFIED)] * 2


def test_a_fetch_in_which_nothing_changed_parses_nothing(project, server, monkeypatch):
    project.follow(server.add("/a", conditional), server.add("/b", GLACIER))
    project.run("fetch")
    monkeypatch.setattr(Parsers, "_start", lambda _: pytest.fail("a parser was started"))
    assert "Read 2 feeds and stored 0 new posts" in project.run("fetch", "--force").out


def test_a_feed_is_asked_once_an_hour_and_an_hourly_job_always_fetches(project, server, wait):
    project.follow(server.add("/feed", GLACIER))
    asked = []
    for minutes, flags in [(0, []), (30, []), (29, []), (59, []), (1, ["--force"])]:
        wait(minutes=minutes)
        project.run("fetch", *flags)
        asked.append(len(server.requests))
    assert asked == [1, 1, 2, 3, 4]


def test_at_most_two_connections_to_a_host(project, server):
    slots, crowded = threading.Semaphore(2), []

    def slow(request):
        crowded.append(not slots.acquire(blocking=False))
        time.sleep(0.05)
        slots.release()
        reply(GLACIER)(request)

    project.follow(*(server.add(f"/{n}", slow) for n in range(10)))
    project.run("fetch")
    assert crowded == [False] * 10


@pytest.mark.parametrize(
    ("status", "retry_after"), [(429, "9999999"), (503, "Fri, 01 Jan 2100 00:00:00 GMT")]
)
def test_retry_after_holds_for_the_host_up_to_a_day(project, serve, wait, status, retry_after):
    busy, other = serve(), serve(host="localhost")
    first = busy.add("/a", reply(status=status, Retry_After=retry_after))
    project.follow(first, other.add("/feed", GLACIER))
    project.run("fetch")
    assert project.status()[first]["state"] == "failing"
    project.follow(first, busy.add("/b", GLACIER))
    wait(hours=23)
    project.run("fetch", "--force")
    assert busy.paths == ["/a"]
    wait(hours=2)
    busy.add("/a", GLACIER)
    project.run("fetch")
    assert sorted(busy.paths) == ["/a", "/a", "/b"]


def test_failures_back_off_and_are_reported_once(project, server, wait):
    project.follow(server.add("/good", GLACIER), server.add("/bad", reply(status=500)))
    assert "/bad: the server answered HTTP 500" in project.run("fetch", "--quiet").err
    for _ in range(8):
        wait(hours=1)
        assert project.run("fetch", "--quiet").text == ""
    assert (server.paths.count("/good"), server.paths.count("/bad")) == (9, 4)


def test_an_outage_of_our_own_is_not_held_against_the_feeds(project, server, wait, monkeypatch):
    project.follow(server.add("/a", GLACIER), server.add("/b", GLACIER))
    project.run("fetch")
    with monkeypatch.context() as offline:
        offline.setattr("pipeline.feeds.destinations.resolve", lambda host, seconds: [])
        printed = []
        for _ in range(5):
            wait(hours=1)
            printed.append(project.run("fetch", "--quiet", status=1).text)
    assert "network" in printed[0]
    assert not any(printed[1:])
    project.run("fetch")
    assert [feed["state"] for feed in project.status().values()] == ["ok", "ok"]


def test_a_gone_feed_is_left_alone(project, server, wait):
    gone = server.add("/gone", reply(status=410))
    project.follow(server.add("/good", GLACIER), gone)
    project.run("fetch")
    wait(days=3)
    project.run("fetch")
    assert server.paths.count("/gone") == 1
    assert project.status()[gone]["state"] == "gone"


@pytest.mark.parametrize(
    ("status", "target", "remembered"),
    [
        (301, GLACIER, True),
        (308, GLACIER, True),
        (302, GLACIER, False),
        (301, "<html>Parked", False),
    ],
)
def test_only_a_permanent_move_to_a_feed_is_remembered(project, server, status, target, remembered):
    old = server.add("/old", redirect(server.add("/new", target), status))
    project.follow(old, server.add("/good", GLACIER))
    project.run("fetch")
    project.run("fetch", "--force")
    assert server.paths.count("/old") == (1 if remembered else 2)
    assert old in (project.folder / "feeds.txt").read_text()


def test_a_home_page_leads_to_its_feed(project, server):
    server.add("/blog/feed.xml", GLACIER)
    link = '<link rel="alternate" type="application/rss+xml" href="feed.xml">'
    project.follow(home := server.add("/blog/", f"<html><head>{link}</head></html>"))
    project.run("fetch")
    assert project.status()[home]["posts"] == 1


def test_we_say_who_we_are_and_send_no_cookie_or_netrc_login(project, server, monkeypatch):
    monkeypatch.setenv("NETRC", str(project.write("netrc", "default login me password secret")))
    project.follow(
        server.add("/a", reply(status=302, Location=server.add("/b", GLACIER), Set_Cookie="a=1"))
    )
    project.run("fetch")
    assert len(server.requests) == 2
    for request in server.requests:
        assert request.headers["User-Agent"].startswith(f"blog-pipeline/{__version__}")
        assert request.headers["Cookie"] is request.headers["Authorization"] is None


def test_the_proxy_variables_work(project, serve, monkeypatch):
    proxy, origin = serve(), serve()
    project.follow(address := origin.add("/feed", GLACIER))
    proxy.add(address, GLACIER)
    monkeypatch.setenv("http_proxy", proxy.base)
    project.run("fetch")
    assert (proxy.paths, origin.paths) == ([address], [])
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    project.run("fetch", "--force")
    assert origin.paths == ["/feed"]


@pytest.mark.parametrize("is_secure", [False, True])
def test_certificates_are_verified_through_a_proxy(project, serve, monkeypatch, is_secure):
    authority = trustme.CA()
    proxy = serve(tls=certified(authority) if is_secure else None)
    origins = [serve(tls=certified(issuer)) for issuer in (authority, trustme.CA())]
    for origin in origins:
        proxy.add(f"127.0.0.1:{origin.server_port}", tunnel)
    project.follow(*(origin.add("/feed", GLACIER) for origin in origins))
    bundle = project.write("ca.pem", authority.cert_pem.bytes())
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(bundle))
    monkeypatch.setenv("https_proxy", proxy.base)
    assert "could not be verified" in project.run("fetch").err
    assert (len(proxy.requests), [origin.paths for origin in origins]) == (2, [["/feed"], []])


def test_certificates_are_verified(project, serve, monkeypatch):
    authority = trustme.CA()

    def feed(issuer, name):
        return serve(tls=certified(issuer, name)).add("/feed", GLACIER)

    good = [feed(authority, "127.0.0.1") for _ in range(4)]
    bad = [feed(authority, "other.example"), feed(trustme.CA(), "127.0.0.1")]
    project.follow(*good, *bad)
    assert project.run("fetch", status=1).err.count("could not be verified") == 6
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(bundle := project.folder / "ca.pem"))
    assert f"{bundle}: No such file" in project.run("fetch", "--force", status=1).err
    bundle.write_text("not a certificate")
    assert f"{bundle}: it holds none" in project.run("fetch", "--force", status=1).err
    bundle.write_bytes(authority.cert_pem.bytes())
    result = project.open().fetch(force=True)
    assert result.new_posts == 4
    failures = result.failures
    assert {one.source for one in failures} == set(bad)
    assert all("could not be verified" in one.error for one in failures)


def test_status_puts_troubled_feeds_first(project, server):
    good = server.add("/good", GLACIER)
    garbled = server.add(
        "/garbled",
        reply(
            GLACIER.encode().replace(b"moved", b"mov\xffd"), Content_Type="text/xml; charset=utf-8"
        ),
    )
    quiet = server.add("/quiet", rss("Old", item("Ice", days_ago=0)))
    failing, new = server.base + "/missing", server.base + "/new"
    project.follow(good, garbled, quiet, failing)
    project.run("fetch")
    project.follow(good, new, garbled, quiet, failing)
    assert [(source, feed["state"]) for source, feed in project.status().items()] == [
        (failing, "failing"), (quiet, "quiet"), (new, "new"), (garbled, "ok"), (good, "ok"),
    ]  # fmt: skip
    printed = project.run("status").out
    assert "could not be decoded" in printed
    assert "404 Not Found" in printed


@pytest.mark.parametrize("listed", ["/ice", "/moved"])
def test_a_maintenance_page_does_not_swap_a_feed_for_the_sites(project, server, listed):
    server.add("/moved", redirect("/ice", 301))
    server.add("/all", rss("Everything", item("Volcano", guid="9")))
    project.follow(server.base + listed, server.add("/good", rss("Good", item("Harbour"))))
    later = rss("Ice", item("Moraine", guid="2"))
    for answer in [GLACIER, reply(status=500), *[advertise("/all")] * 3, later]:
        server.add("/ice", answer)
        project.run("fetch", "--force")
    titles = {post.title for post in project.open().show(server.base + listed).posts}
    assert titles == {"Glacier", "Moraine"}


@pytest.mark.parametrize(("status", "state"), [(302, "failing"), (307, "failing"), (301, "gone")])
def test_only_a_lasting_way_to_a_410_makes_a_feed_gone(project, server, status, state):
    project.follow(
        listed := server.add("/a", redirect(server.add("/b", reply(status=410)), status))
    )
    project.run("fetch", status=1)
    assert project.status()[listed]["state"] == state


class RateLimit:
    """Serves so many requests, and then refuses until it has been left alone for a moment."""

    def __init__(self, allowance, seconds, **headers):
        self.allowance, self.seconds, self.headers = allowance, seconds, headers
        self.served, self.lock = [], threading.Lock()

    def __call__(self, request):
        with self.lock:
            recent = [when for when in self.served if when > time.time() - self.seconds]
            allowed = len(recent) < self.allowance
            self.served += [time.time()] * allowed
        feed = rss(request.path, item("Ice"))
        (reply(feed) if allowed else reply(status=429, **self.headers))(request)


@pytest.mark.parametrize("headers", [{"Retry_After": 1}, {}])
def test_a_short_pause_is_waited_out(project, server, monkeypatch, headers):
    monkeypatch.setattr(hosts, "FIRST_BACK_OFF", 0.3)
    limit = RateLimit(10, 0.8, **headers)
    project.follow(*(server.add(f"/{n}", limit) for n in range(20)))
    assert project.open().fetch().read == 20
    assert len(server.requests) < 30


def test_under_a_long_pause_no_feed_starves_or_passes_for_ok(project, server, wait):
    limit = RateLimit(4, 3600, Retry_After=3600)
    project.follow(*(server.add(f"/{n}", limit) for n in range(10)))
    for _ in range(5):
        project.run("fetch")
        states = [feed["state"] for feed in project.status().values()]
        assert states.count("ok") == 4
        assert "waiting" in states
        wait(days=1)
    assert all(feed["posts"] for feed in project.status().values())
