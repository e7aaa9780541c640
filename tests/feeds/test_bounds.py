"""No feed can stall a run, exhaust the machine or reach where it should not."""

import base64
import gzip
import io
import os
import signal
import sys
from contextlib import closing

import pytest

from pipeline.feeds import workers
from tests.support.samples import GLACIER, item, rss
from tests.support.server import OK, endless, redirect, reply


@pytest.mark.slow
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
@pytest.mark.slow
def test_parsing_has_a_memory_limit(project):
    crowded = '{"version": "jsonfeed.org", "items": [' + "{}," * 10_000_000 + "{}]}"
    project.follow_files({"crowded.json": crowded, "good.xml": GLACIER})
    assert "memory limit" in project.run("fetch").err
    assert project.status()["good.xml"]["posts"] == 1


def repeated_under_signals(body):
    signal.signal(signal.SIGALRM, lambda *_: None)
    signal.setitimer(signal.ITIMER_REAL, 0.0002, 0.0002)
    return body * 20_000_000


def test_a_workers_answer_comes_whole_though_signals_cut_its_writes(monkeypatch):
    monkeypatch.setenv("PYTHONUNBUFFERED", "1")
    with closing(workers.Parsers(5)) as parsers:
        assert parsers.run(repeated_under_signals, io.BytesIO(b"x")).count(b"x") == 20_000_000


def test_large_feeds_leave_no_file_open(project, monkeypatch):
    monkeypatch.setattr(workers, "LARGE_BODY", 10)
    with closing(workers.Parsers(5)) as parsers:
        before = len(os.listdir("/dev/fd"))  # noqa: PTH208
        for _ in range(3):
            assert parsers.parse(io.BytesIO(GLACIER.encode()), None, (), 0).items
        assert len(os.listdir("/dev/fd")) <= before  # noqa: PTH208


@pytest.mark.slow
def test_a_podcast_just_under_the_size_limit_is_read(project):
    notes = '<p>We talk 🎙 about <a href="https://a.example/">ice</a> &amp; lava’s ways.</p>' * 60
    episodes = (item(f"Episode {n} 🎧", notes, guid=str(n)) for n in range(4850))
    project.follow_files({"podcast.xml": rss("Talk", *episodes)})
    assert 31 < (project.folder / "podcast.xml").stat().st_size / 2**20 < 32
    assert project.open().fetch().new_posts == 4850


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


def test_the_suite_blocks_other_addresses():
    with pytest.raises(RuntimeError, match="only loopback"):
        sys.audit("socket.connect", None, ("192.0.2.1", 80))
