"""A post is stored once and never lost."""

import sqlite3
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.analysis import words
from pipeline.feeds import identity
from pipeline.models import Item
from tests.samples import item, rss

LONG = "The glacier moved three metres last night and the whole village came out to look at it."


def fetch_each(project, *feeds):
    for feed in feeds:
        project.follow_files({"feed.xml": feed})
        project.run("fetch")
    return project.show("feed.xml")


@pytest.mark.parametrize(
    ("first", "second", "titles"),
    [
        (item("Ice", "cold", guid="1"), item("Fire", "hot", guid="1"), ["Fire", "Ice"]),
        (item("Ice", LONG, guid="1"), item("Ice", LONG + " More.", guid="1"), ["Ice"]),
        (item("Ice", LONG, 1, guid="1"), item("Ice", LONG, 1, guid="2"), ["Ice"]),
        (item("Links", "ice", 8, guid="1"), item("Links", "fire", 1, guid="1"), ["Links"] * 2),
        (item("Links", "ice"), item("Links", "fire"), ["Links"] * 2),
        (
            item("Ice", link="https://a.example/1?utm_source=x"),
            item("Ice", link="https://a.example/1?utm_source=y"),
            ["Ice"],
        ),
    ],
    ids=["reused guid", "edit", "new guid", "weekly column", "nameless column", "tracking"],
)
def test_what_counts_as_the_same_post(project, first, second, titles):
    shown = fetch_each(project, rss("Blog", first), rss("Blog", second))
    assert sorted(post["title"] for post in shown["posts"]) == titles


def test_a_cut_off_or_emptied_item_does_not_replace_the_whole_post(project):
    whole = rss(
        "Blog", f"<item><guid>1</guid><title>Ice</title><description>{LONG}</description></item>"
    )
    shown = fetch_each(project, whole, whole[: whole.index("village")], whole.replace(LONG, ""))
    assert len(shown["posts"]) == 1
    assert "village" in shown["words"]


def test_two_feeds_may_share_guids(project):
    project.follow_files(
        {f"{name}.xml": rss(name, item(name, guid="1")) for name in ("ice", "fire")}
    )
    project.run("fetch")
    assert [feed["posts"] for feed in project.status().values()] == [1, 1]


def test_stored_posts_are_split_again_only_when_the_rules_change(project, monkeypatch):
    fetch_each(project, rss("Blog", item("Ice", LONG)))
    monkeypatch.setattr(words, "split_post", lambda title, text: "\nrewritten")
    project.run("fetch")
    assert "glacier" in project.show("feed.xml")["words"]
    monkeypatch.setattr(words, "rules_version", lambda: "next")
    project.run("fetch")
    with closing(sqlite3.connect(project.folder / "data/posts.sqlite")) as db:
        assert db.execute("SELECT rules, words FROM post_words").fetchall() == [
            ("next", "\nrewritten")
        ]


ITEMS = st.builds(
    Item,
    st.sampled_from(["", "1", "2"]),
    st.sampled_from(["", "https://a.example/1", "https://a.example/"]),
    st.sampled_from(["", "Ice", "Fire"]),
    st.sampled_from(["", "cold", LONG]),
    st.sampled_from([None, 1, 2]),
)


@given(st.lists(ITEMS, max_size=8).map(identity.without_repeats), st.randoms())
def test_a_feed_read_again_in_any_order_adds_nothing(items, rng):
    items = [entry for entry in items if any(entry[:4])]
    again = rng.sample(items, len(items))
    assert sorted(identity.match(again, dict(enumerate(items))).values()) == list(range(len(items)))


@given(st.lists(ITEMS, max_size=6), st.lists(ITEMS, max_size=6))
def test_no_post_is_replaced_by_one_with_another_title_and_text(old, new):
    for position, post in identity.match(new, dict(enumerate(old))).items():
        assert new[position].title == old[post].title or new[position].text == old[post].text
