"""What is new, and what was published, stays true."""

import os
import resource
import shutil
import time

import pytest

from pipeline import PipelineError
from tests.support.folder import Folder
from tests.support.samples import CASES, blog_items, blogs, item, rss

pytestmark = pytest.mark.slow


def new_titles(project):
    return [post["title"] for post in project.result("topics")["new_posts"]]


def kept(project):
    return {n: text for n, text in project.published().items() if n.startswith(("arch", "dig"))}


def entries(project):
    return project.published()["digest.xml"].count(b"<entry>")


@pytest.mark.parametrize(("count", "every"), [(40, 0.5), (305, 7), (40, None)])
def test_a_feed_that_widens_brings_no_old_news(project, clock, count, every):
    items = [item(f"Entry {n}", "", every and 1 + n * every, guid=str(n)) for n in range(count)]
    project.follow_files({"a.xml": rss("A", *items[:5])})
    project.run("run")
    clock(days=1)
    project.write("a.xml", rss("A", item("Today", "", every and -0.9, guid="t"), *items))
    project.run("run")
    assert new_titles(project) == ["Today"]
    assert len(project.open().search("entry")) == count


@pytest.mark.parametrize("first_command", ["run", "fetch"])
def test_a_post_that_is_a_few_days_late_is_new(project, post, clock, first_command):
    project.follow_files(blogs(ice=3, fire=3))
    project.run(first_command)
    clock(days=1)
    project.write("ice0.xml", rss("ice0", item("Late", "", 4), *blog_items("ice0", "ice")))
    project.run("run")
    assert new_titles(project) == ["Late"]


def test_a_day_that_could_not_be_written_is_not_lost(project, post, clock):
    post()
    clock(days=1)
    (project.output / "index.html").unlink()
    (project.output / "index.html").mkdir()
    post("Walrus at lunch", status=1)
    clock(days=1)
    with pytest.raises(PipelineError, match=r"index\.html"):
        project.open().publish(project.open().report())
    (project.output / "index.html").rmdir()
    clock(days=1)
    post()
    assert new_titles(project) == ["Walrus at lunch"]


def test_a_full_disk_records_no_edition(project):
    project.follow_files(blogs(ice=3, fire=3))
    project.run("fetch")
    project.run("cluster")

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (130_000, 130_000))

    process = project.start("run", preexec_fn=limit)
    assert ("Traceback" in process.communicate()[1], process.returncode) == (False, 1)
    with project.open().locked() as store:
        assert store.history.editions(1, 1) == []


@pytest.mark.parametrize("days", [2, 400])
def test_a_clock_that_is_behind_rewrites_and_sends_nothing(
    project, post, clock, server, hook, days
):
    project.write("pipeline.toml", f'notify = "{hook}"')
    for _ in range(3):
        clock(days=1)
        post()
    before = kept(project)
    clock(days=-days)
    assert "The clock says" in post("Walrus at lunch").err
    assert (kept(project), len(server.requests)) == (before, 3)
    clock(days=days + 1)
    post()
    assert (new_titles(project), entries(project)) == (["Walrus at lunch"], 4)


def test_one_run_with_a_clock_far_ahead_does_not_stop_the_days(project, post, clock):
    post()
    clock(days=400)
    post()
    clock(days=-399)
    post("Walrus at lunch")
    assert "Walrus" in (project.output / "archive/2024-03-11.html").read_text()


def test_two_time_zones_make_one_day(project, post, clock, server, hook):
    project.write("pipeline.toml", f'notify = "{hook}"')
    try:
        for zone in ("UTC", "EAST-14", "UTC", "EAST-14"):
            os.environ["TZ"] = zone
            time.tzset()
            post()
            clock(minutes=40)
    finally:
        os.environ["TZ"] = "UTC"
        time.tzset()
    assert (len(server.requests), entries(project)) == (1, 1)


@pytest.mark.parametrize(
    "flags", [("--feeds", "other.txt"), ("--days", 60), ("--store", "other.sqlite")], ids=str
)
def test_another_list_or_window_leaves_the_archive_alone(project, post, clock, server, hook, flags):
    project.write("pipeline.toml", f'notify = "{hook}"')
    project.write("other.txt", "ice0.xml\nice1.xml\nfire0.xml")
    for _ in range(2):
        post("Walrus at lunch")
        before, sent = kept(project), len(server.requests)
        assert post(None, *flags).err
        clock(days=1)
        post(None, *flags)
        assert (kept(project), len(server.requests)) == (before, sent)
    assert entries(project) == 2


def test_another_list_in_a_folder_of_its_own_has_an_archive_but_not_our_address(
    project, post, server, hook
):
    project.write("pipeline.toml", f'notify = "{hook}"')
    project.write("other.txt", "ice0.xml\nice1.xml")
    post()
    post(None, "--feeds", "other.txt", "--output", "other")
    assert (project.folder / "other/archive/2024-03-10.html").exists()
    assert len(server.requests) == 1


def test_a_window_that_is_always_given_is_no_experiment(project, post, clock):
    for _ in range(2):
        post(None, "--days", 14)
        clock(days=1)
    assert entries(project) == 2


@pytest.mark.parametrize("by_flag", [True, False])
def test_a_copied_folder_with_a_renamed_list_keeps_its_history(tmp_path, clock, by_flag):
    old, new = Folder(tmp_path / "old"), Folder(tmp_path / "new")
    old.follow_files(blogs(ice=3, fire=3))
    for _ in range(2):
        old.run("run")
        clock(days=1)
    shutil.copytree(old.folder, new.folder)
    (new.folder / "feeds.txt").rename(new.folder / "mine.txt")
    new.write("pipeline.toml", "" if by_flag else 'feeds = "mine.txt"')
    new.run("run", *["--feeds", "mine.txt"] * by_flag)
    assert entries(new) == 3


def test_one_article_in_three_feeds_is_listed_once(project):
    opened = project.open(feeds=CASES / "one-article/feeds.txt")
    opened.fetch()
    newest = max(feed.newest_post for feed in opened.status())
    titles = [post.title for post in opened.report(as_of=newest.date()).news.new_posts]
    assert len(titles) == len(set(titles)) > 0


def test_a_series_with_one_title_and_page_is_listed_in_full(project, clock):
    link = "https://a.example/log"
    notes = [item("Log", f"Note {n}", n / 10, link=f"{link}#{n}", guid=str(n)) for n in range(3)]
    project.follow_files({"a.xml": rss("A", *notes)})
    project.run("run")
    assert new_titles(project) == ["Log"] * 3


@pytest.mark.parametrize(
    ("text", "ends", "listed"),
    [
        ("The glacier moved.", ["", "#feed", "?src=feed"], 1),
        ("The glacier moved.", ["/1", "/2"], 2),
        ("", ["#1", "#2"], 2),
    ],
)
def test_only_one_post_under_several_links_is_listed_once(project, clock, text, ends, listed):
    twins = [item("Ice", text, 0.1, link=f"https://a.example/ice{end}") for end in ends]
    project.follow_files({"a.xml": rss("A", *twins)})
    project.run("run")
    assert new_titles(project) == ["Ice"] * listed


def test_a_list_of_one_feed_has_a_page_and_a_digest(project, post):
    post()
    post("Walrus at lunch")
    project.follow("ice0.xml")
    project.run("run")
    files = project.published()
    assert b"Walrus" in files["index.html"] and b"Walrus" in files["digest.md"]
    assert not [name for name in files if name.startswith(("blogs", "words", "heatmap"))]


def test_a_pin_that_is_removed_lets_go(project, post, clock):
    project.write("pipeline.toml", '[groups]\nMine = ["ice0", "ice1", "fire0"]')
    post()
    clock(days=1)
    project.write("pipeline.toml", "")
    groups = project.open().cluster().groups
    assert sorted(group.blogs[0][:3] * len(group.blogs) for group in groups) == [
        "fir" * 3,
        "ice" * 3,
    ]
    assert "Mine" not in [group.name for group in groups]


def test_remove_never_matches_inside_a_word(project):
    project.follow_files({"a.xml": rss("This Week in Rust"), "b.xml": rss("Trust Issues")})
    project.run("fetch")
    assert "Removed This Week in Rust (a.xml)" in project.run("remove", "Rust").out
    project.run("remove", "Rust", status=1)
    assert list(project.status()) == ["b.xml"]
