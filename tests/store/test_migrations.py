"""Stores of every released format open whole.

Commits 06e293e and 5235332 wrote the two files, in folders that are gone, on 10 and 11 March 2024.
"""

import ctypes
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from pipeline.errors import PipelineError
from pipeline.store import migrations
from tests.support.samples import blog_items, blogs, item, rss

SERVER = "http://127.0.0.1:49819"
TOKEN = "k9Xq27vTz41LmB8w"
WEB = [f"{SERVER}/private/{TOKEN}/feed", f"{SERVER}/old", f"{SERVER}/gone"]


@pytest.fixture
def store(project):
    files = {f"saved/{name}": feed for name, feed in blogs(ice=3, fire=3).items()}
    project.follow_files(files)
    project.follow(*files, *WEB)
    return project.write(
        "data/posts.sqlite", Path(__file__).with_name("format-1.sqlite").read_bytes()
    )


def rows(store, query):
    with closing(sqlite3.connect(store)) as db:
        return db.execute(query).fetchall()


def test_format_1_opens_whole_in_a_folder_that_has_moved(project, store):
    kept = [
        "SELECT id, date, guid, link, title, text FROM posts",
        "SELECT key, title, etag, moved_to, gone, failures, last_success FROM feeds",
    ]
    before = [rows(store, query) for query in kept]
    report = project.open().cluster()
    assert rows(store, "PRAGMA user_version") == [(migrations.FORMAT,)]
    assert [rows(store, query) for query in kept] == before
    assert {group.id: group.blogs[0] for group in report.groups} == {1: "fire0", 2: "ice0"}
    changes = report.summary.changes
    assert (str(changes.since), changes.moved, changes.added) == ("2024-03-11", (), ())
    assert TOKEN.lower() not in f"{report} {report.counts.columns}".lower()
    project.follow(*(f"saved/{name}" for name in blogs(ice=3, fire=3)))
    assert project.open().fetch().new_posts == 0


def test_reading_leaves_an_old_store_as_it_is(project, store):
    before = store.read_bytes()
    assert [(feed.state, feed.posts) for feed in project.open().status()][:2] == [
        ("gone", 0),
        ("quiet", 8),
    ]
    assert store.read_bytes() == before


@pytest.mark.slow
def test_a_search_with_a_bad_list_leaves_an_old_store_as_it_is(project, store):
    before = store.read_bytes()
    assert (
        "none.txt" in project.run("search", "--similar", "ice", "--feeds", "none.txt", status=1).err
    )
    assert store.read_bytes() == before


def test_a_kill_during_a_migration_leaves_the_old_format(project, store):
    killed = f"""
import os, sqlite3
from pipeline.store import migrations
db = sqlite3.connect({str(store)!r})
db.set_trace_callback(lambda statement: "DROP TABLE" in statement and os._exit(9))
migrations.migrate(db, 1)
"""
    assert subprocess.run([sys.executable, "-c", killed]).returncode == 9
    assert rows(store, "SELECT *, (SELECT count(feed) FROM posts) FROM pragma_user_version") == [
        (1, 55)
    ]
    assert len(project.open().cluster().groups) == 2


def test_a_store_from_a_later_version_is_refused(project, store):
    rows(store, f"PRAGMA user_version = {migrations.FORMAT + 1}")
    with pytest.raises(PipelineError, match="upgrade blog-pipeline"):
        project.open().status()


def obey_permissions():
    """Root does not, unless it gives up CAP_DAC_OVERRIDE."""
    if os.geteuid() == 0:
        assert ctypes.CDLL(None).prctl(24, 1, 0, 0, 0) == 0


@pytest.mark.slow
@pytest.mark.parametrize("migrated", [False, True])
def test_a_read_only_folder_can_be_read(project, store, migrated, tmp_path_factory):
    if migrated:
        project.open().cluster()
    store.parent.chmod(0o555)
    export = tmp_path_factory.mktemp("elsewhere") / "list.opml"
    for command, status in (
        [["status"], 0],
        [["show", "ice0"], 0],
        [["export", export], 0],
        [["cluster"], 1],
    ):
        process = project.start(*command, preexec_fn=obey_permissions)
        errors = process.communicate()[1]
        assert (process.returncode, "Traceback" in errors) == (status, False), errors
    assert "bafire" in export.read_text()


def test_format_2_keeps_its_groups_stories_digests_and_marks(project, clock):
    feeds = blogs(ice=3, fire=3)
    for n, word in enumerate(("sold", "goes", "auctioned")):
        story = item(
            f"Harbour lighthouse {word} to quarry firm", "", 0.1, link=f"https://ice{n}.example/l"
        )
        feeds[f"ice{n}.xml"] = rss(f"ice{n}", story, *blog_items(f"ice{n}", "ice"))
    project.follow_files(feeds)
    released = Path(__file__).with_name("format-2.sqlite").read_bytes()
    store = project.write("data/posts.sqlite", released)
    kept = ["SELECT id, date, seen, link, title, text FROM posts", "SELECT * FROM deliveries"]
    before = [rows(store, query) for query in kept]
    clock(days=2)
    report = project.open().report()
    assert [rows(store, query) for query in kept] == before
    assert {group.id: group.blogs[0] for group in report.groups} == {1: "fire0", 2: "ice0"}
    assert (str(report.summary.changes.since), report.summary.changes.moved) == ("2024-03-11", ())
    assert [(s.id, s.state) for s in report.stories if "lighthouse" in s.headline] == [
        (1, "earlier")
    ]
    assert [digest.day.day for digest in report.digests] == [12, 11, 10]
    assert "lighthouse" in report.digests[2].headline
    assert len(project.open().search("lighthouses")) == 3
    with project.open().locked() as opened:
        assert [str(mark.sent) for mark in opened.history.marks(1).values()] == ["2024-03-11"]
        assert opened.history.next_id(1, "story") >= 4
