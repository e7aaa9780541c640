"""A run with nothing new reuses the analysis, and any change makes it afresh."""

import shutil
import sqlite3
import time
from contextlib import closing

import pytest

from tests.support.samples import blog_items, blogs, item, rss

pytestmark = pytest.mark.slow
FEEDS = blogs(ice=3, fire=3)
ITEMS = blog_items("ice0", "ice")


def morning(project, **options):
    """What it published, and whether it read the posts."""
    stages = []

    def progress(items, total, stage):
        stages.append(stage)
        return items

    opened = project.open(progress=progress, clock=lambda: time.time() // 3600 * 3600)
    opened.fetch()
    report, _ = opened.morning(**{"words": 10} | options)
    return (report, report.counts.values.tolist(), project.published()), "Counting" in stages


def afresh(project):
    with closing(sqlite3.connect(project.folder / "data/posts.sqlite")) as db, db:
        db.execute("DELETE FROM results")
    result, has_read = morning(project)
    assert has_read
    return result


@pytest.fixture
def first(project, clock):
    project.follow_files(FEEDS)
    return morning(project)[0]


def test_a_second_run_publishes_what_a_fresh_analysis_would(project, first, clock):
    clock(hours=1)
    shutil.rmtree(project.output)
    again, has_read = morning(project)
    assert not has_read
    assert again[0].blog_tree == first[0].blog_tree == project.open().cluster().blog_tree
    assert again == afresh(project)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "ice0.xml",
            rss("ice0", *ITEMS, item("Thaw", "baice caice", 0, link="https://a.example/")),
        ),
        ("ice0.xml", rss("ice0", *ITEMS).replace("baice", "bafire")),
        ("ice0.xml", rss("Renamed", *ITEMS)),
        ("ice0.xml", rss("ice0", *ITEMS, site="https://moved.example/")),
        ("feeds.txt", "\n".join(list(FEEDS)[1:])),
        ("feeds.txt", "\n".join([*FEEDS, "missing.xml"])),
        ("stopwords.txt", "baice"),
        ("pipeline.toml", '[groups]\nMine = ["ice0", "fire0"]'),
        ("pipeline.toml", '[subjects]\nMine = "baice"'),
        ("pipeline.toml", "days = 30"),
    ],
    ids=["post", "edit", "title", "site", "gone", "unread", "stop", "pin", "subject", "days"],
)
def test_a_change_shows_at_once(project, first, name, content):
    project.write(name, content)
    changed, has_read = morning(project)
    assert has_read
    assert changed[0] != first[0]


def test_so_does_another_day_or_number_of_words(project, first, clock):
    assert len(morning(project, words=6)[0][0].word_tree.labels) == 6
    clock(days=1)
    assert morning(project, words=6)[1]


def test_a_feed_that_fails_is_named_though_the_analysis_is_reused(project, first):
    project.write("ice0.xml", "not a feed")
    (report, *_), has_read = morning(project)
    assert not has_read
    assert [one.blog for one in report.summary.attention] == ["ice0"]
