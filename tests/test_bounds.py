"""No feed can stall a run, exhaust the machine or reach where it should not."""

import base64
import gzip
import socket
import sys

import pytest

from pipeline.feeds import network, workers
from tests.samples import GLACIER, blogs, item, rss
from tests.server import OK, endless, redirect, reply


def test_a_dozen_bad_servers_cost_only_themselves(project, server):
    bomb = gzip.compress(b"<rss>" + b" " * 40_000_000, 1)
    bad = {
        "/silent": (lambda _: server.stopping.wait(), "timed out"),
        "/dripped-headers": (server.drip(OK + b"X-Slow: "), "timed out"),
        "/dripped-body": (server.drip(OK + b"\r\n<rss>"), "timed out"),
        "/endless": (endless(OK + b"\r\n"), "32 MB"),
        "/bomb": (reply(bomb, Content_Encoding="gzip"), "32 MB"),
        "/cut-gzip": (
            reply(gzip.compress(GLACIER.encode())[:-12], Content_Encoding="gzip"),
            "cut off",
        ),
        "/cut-body": (reply(GLACIER, Content_Length=9999), "cut off"),
        "/loop": (redirect("/loop"), "10 redirects"),
        "/to-file": (redirect(project.write("local.xml", GLACIER).as_uri()), "not http"),
        "/not-http": (lambda request: request.wfile.write(b"hello\r\n"), "not HTTP"),
        "/page": ("<html>Hello</html>", "not a feed"),
        "/empty": ("", "empty"),
    }
    good = {
        "/plain": GLACIER,
        "/zipped": reply(gzip.compress(GLACIER.encode()), Content_Encoding="gzip"),
        "/latin-1": redirect("/caf\xe9"),
        "/endless-redirect": endless(b"HTTP/1.1 302 Found\r\nLocation: /plain\r\n\r\n"),
    }
    server.add("/caf%E9", GLACIER)
    answers = {path: answer for path, (answer, _) in bad.items()} | good
    project.follow(*(server.add(path, answer) for path, answer in answers.items()))
    printed = project.run("fetch", "--timeout", 2).err
    status = project.status()
    for path, (_, cause) in bad.items():
        assert cause in status[server.base + path]["error"]
        assert f"{server.base}{path}: " in printed
    assert [status[server.base + path]["posts"] for path in good] == [1] * len(good)


def test_redirects_share_one_deadline(project, server):
    def slow_hop(request):
        server.stopping.wait(0.2)
        redirect("/hop")(request)

    project.follow(server.add("/hop", slow_hop))
    assert "timed out" in project.run("fetch", "--timeout", 0.5, status=1).err


def test_parsing_has_a_time_limit(project, monkeypatch):
    monkeypatch.setattr(workers, "MIN_SECONDS", 0.3)
    project.follow_files({"slow.xml": rss("Slow", item("Ice") * 200_000), "good.xml": GLACIER})
    assert "time limit" in project.run("fetch", "--timeout", 0.3).err
    assert project.status()["good.xml"]["posts"] == 1


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_parsing_has_a_memory_limit(project):
    crowded = '{"version": "jsonfeed.org", "items": [' + "{}," * 10_000_000 + "{}]}"
    project.follow_files({"crowded.json": crowded, "good.xml": GLACIER})
    assert "memory limit" in project.run("fetch").err
    assert project.status()["good.xml"]["posts"] == 1


@pytest.fixture
def names(monkeypatch):
    """A stand-in resolver. Every connection goes to loopback, whatever the name resolved to."""
    found = {
        "public.example": ["8.8.8.8"],
        "other.example": ["9.9.9.9"],
        "lan.example": ["10.0.0.7"],
    }
    connect = socket.create_connection
    monkeypatch.setattr(network, "resolve", lambda host, _: found.get(host, [host]))
    monkeypatch.setattr(
        socket, "create_connection", lambda to, *rest: connect(("127.0.0.1", to[1]), *rest)
    )


def advertise(address):
    return f'<html><link rel="alternate" type="application/atom+xml" href="{address}"></html>'


@pytest.mark.parametrize("lead", [redirect, advertise])
@pytest.mark.parametrize(
    ("start", "end", "allowed"),
    [
        ("public.example", "other.example", True),
        ("public.example", "lan.example", False),
        ("public.example", "127.0.0.1", False),
        ("lan.example", "127.0.0.1", True),
    ],
)
def test_a_public_address_cannot_lead_to_a_private_one(
    project, server, names, lead, start, end, allowed
):
    server.add("/feed", GLACIER)
    server.add("/start", lead(f"http://{end}:{server.server_port}/feed"))
    project.follow(f"http://{start}:{server.server_port}/start")
    printed = project.run("fetch", status=0 if allowed else 1)
    assert ("/feed" in server.paths) == allowed
    assert ("private" in printed.err) != allowed


@pytest.mark.parametrize(
    "address", ["::1", "::ffff:10.0.0.1", "64:ff9b::a00:1", "100.64.0.1", "fd00::1"]
)
def test_private_addresses_in_other_spellings(address):
    assert not network.is_public(address)


def test_a_login_stays_with_its_host(project, serve):
    home, away = serve(), serve(host="localhost")
    home.add("/b", redirect(away.add("/feed", GLACIER)))
    project.follow(home.add("/a", redirect("/b")).replace("//", "//me:p%40ss@"))
    project.run("fetch")
    login = "Basic " + base64.b64encode(b"me:p@ss").decode()
    assert [r.headers["Authorization"] for r in home.requests + away.requests] == [
        login,
        login,
        None,
    ]


def test_secrets_are_neither_printed_nor_published(project, server):
    feeds = {f"/hidden/{name}?key=t0ken": feed for name, feed in blogs(ice=2, fire=2).items()}
    feeds["/hidden/untitled?key=t0ken"] = rss("", item("aaice bacommon", link="#top", days_ago=0))
    addresses = [server.add(path, feed) for path, feed in feeds.items()] + [
        server.base + "/hidden/dead"
    ]
    project.follow(*(address.replace("//", "//me:hunter2@") for address in addresses))
    commands = [["run"], ["status"], ["status", "--json"], ["show", addresses[0]]]
    printed = "".join(project.run(*command).text for command in commands)
    assert addresses[-1] in printed
    assert "hunter2" not in printed
    for name, content in project.published().items():
        assert not any(secret in content for secret in (b"hunter2", b"t0ken", b"/hidden")), name


def test_the_suite_blocks_other_addresses():
    with pytest.raises(RuntimeError, match="only loopback"):
        sys.audit("socket.connect", None, ("192.0.2.1", 80))
