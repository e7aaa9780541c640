"""Crashes, full disks, second runs and cron's bare environment."""

import os
import pty
import re
import resource
import signal
import subprocess
import threading
import time

import pytest

from tests.support.folder import Folder
from tests.support.samples import blogs, item, rss
from tests.support.server import reply


@pytest.fixture
def stalled(project, server):
    """A run that has stored five feeds and is waiting for the sixth."""
    feeds, released = blogs(ice=3, fire=3), threading.Event()
    listed = [server.add(f"/{name}", feed) for name, feed in feeds.items()]
    server.add("/fire2.xml", lambda request: released.wait() and reply(feeds["fire2.xml"])(request))
    project.follow(*listed)
    project.write("ice.txt", "Notes of the user's own.")
    # A suite that was started in the background ignores SIGINT, and so would its children.
    process = project.start("run", preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    deadline = time.monotonic() + 60
    while sum(feed["posts"] > 0 for feed in project.status().values()) < 5:
        assert process.poll() is None and time.monotonic() < deadline
        time.sleep(0.05)
    yield process, released
    released.set()
    process.kill()
    process.communicate()


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_the_next_run_carries_on_to_the_same_result(
    project, server, stalled, stop, tmp_path_factory
):
    process, released = stalled
    process.send_signal(stop)
    assert "Traceback" not in process.communicate(timeout=30)[1]
    released.set()
    server.requests.clear()
    project.run("run")
    assert server.paths == ["/fire2.xml"]
    undisturbed = Folder(tmp_path_factory.mktemp("undisturbed"))
    undisturbed.run("run", "--feeds", project.folder / "feeds.txt")
    ours, theirs = (
        {
            name: re.sub(rb"\d\d:\d\d(:\d\d)?", b"", text)
            for name, text in one.published().items()
            if name not in ("topics.json", "subjects.json")  # Posts' ids follow their arrival.
        }
        for one in (project, undisturbed)
    )
    assert ours == theirs


def test_a_backup_is_whole_during_a_run_and_after_a_crash(project, stalled):
    project.run("backup", "during.sqlite")
    stalled[0].kill()
    stalled[0].wait()
    project.run("backup", "after.sqlite")
    for name in ("during.sqlite", "after.sqlite"):
        assert sum(feed.posts for feed in project.open(store=name).status()) == 40
    assert "not a blog-pipeline store" in project.run("backup", "ice.txt", status=1).err


def test_a_second_run_says_so_and_leaves(project, stalled):
    assert "another run" in project.run("run", status=1).err


def test_a_run_waits_for_a_search(project, monkeypatch):
    runs = []

    def slow_search(*_):
        runs.append(project.start("run", "--quiet"))
        with pytest.raises(subprocess.TimeoutExpired):
            runs[0].wait(3)
        return []

    project.follow_files(blogs(ice=3, fire=3))
    project.run("run")
    monkeypatch.setattr("pipeline.questions.similar.similar_posts", slow_search)
    project.run("search", "--similar", "ice")
    assert (runs[0].communicate(), runs[0].returncode) == (("", ""), 0)


def test_a_search_does_not_wait_for_a_run(project, stalled):
    assert "Found" in project.run("search", "--similar", "ice").out


@pytest.mark.parametrize("room", [1_000, 40_000, 150_000])
def test_a_full_disk_leaves_each_file_old_or_new(project, room):
    project.follow_files(blogs(ice=3, fire=3))
    project.run("run")
    old = project.published()
    project.follow_files(blogs(ice=4, fire=3))
    process = project.start(
        "run", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    )
    errors = process.communicate()[1]
    assert (process.returncode, errors.count("\n")) == (1, 1), errors
    cut_short = project.published()
    project.run("run")
    new = project.published()
    assert cut_short.keys() == new.keys()
    assert all(content in (old[name], new[name]) for name, content in cut_short.items())
    assert len(project.result("blogs")["labels"]) == 7


def test_under_cron_only_the_new_store_is_announced(project):
    project.follow_files(blogs(ice=2) | {"é.xml": rss("Ледник", item("aaice ледник"))})
    bare = {"LANG": "C", "PYTHONPATH": os.environ["PYTHONPATH"]}
    first, second = (project.start("run", "--quiet", env=bare).communicate() for _ in range(2))
    assert first == (f"Created a new store at {project.folder.resolve()}/data/posts.sqlite\n", "")
    assert second == ("", "")
    ascii_only = project.start("status", env=bare | {"PYTHONIOENCODING": "ascii"})
    assert "3 feeds" in ascii_only.communicate()[0]


def test_a_progress_bar_shows_on_a_terminal_only(project):
    project.follow_files(blogs(ice=2))
    assert project.start("fetch").communicate()[1] == ""
    screen, terminal = pty.openpty()
    project.start("fetch", stderr=terminal).communicate()
    os.close(terminal)
    assert b"Fetching" in os.read(screen, 10_000)
    os.close(screen)
