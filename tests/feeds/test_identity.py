"""A post is stored once and never lost."""

import random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from pipeline.blogs.posts import read_posts
from pipeline.feeds import dedupe
from pipeline.store.records import Item
from pipeline.text import tokenize
from tests.support.samples import item, prose, rss
from tests.support.stores import SOME_BLOG, store_after, stored_after

LONG = "The glacier moved three metres last night and the whole village came out to look at it."
PAGE = "https://a.example/1"


def post(title="Ice", text="", date=None, guid="", link=""):
    return Item(guid, link, title, text, date)


@pytest.mark.parametrize(
    ("first", "second", "count"),
    [
        (post(text="cold", guid="1"), post("Fire", "hot", guid="1"), 2),
        (post(text=LONG, guid="1"), post(text=LONG + " More.", guid="1"), 1),
        (post(text=LONG, date=1, guid="1"), post(text=LONG, date=1, guid="2"), 1),
        (post("Links", "ice", 1, "1"), post("Links", "fire", 8, "1"), 2),
        (post("Links", "ice"), post("Links", "fire"), 2),
        (post(link=f"{PAGE}?utm_source=x"), post(link=f"{PAGE}?utm_source=y"), 1),
        (post(text=LONG, date=1, guid="1"), post("Ice", LONG.replace("night", "nihgt"), 2, "1"), 1),
        (post(text=LONG, date=1, guid="1"), post("Ice", LONG.replace("three", "four"), 2, "1"), 2),
        (post("Day 1", "12 mm", 1, "1", PAGE), post("Day 2", "14 mm", 2, "1", PAGE), 2),
        (post("Ice", LONG, 1, "1", PAGE), post("Ice", LONG, 2, "2", PAGE), 2),
        (post("Ice", "cold", 1, "1", PAGE), post("Ice and fire", "cold", 1, "2", PAGE + "0"), 2),
        (post("Ice", LONG, link=PAGE), post("Ice", LONG, link="https://b.example/1"), 1),
    ],
    ids=["reused guid", "edit", "new guid", "weekly column", "nameless column", "tracking", "typo",
         "series under one guid", "numbers are the news", "posted again", "sequel", "new domain"],
)  # fmt: skip
def test_what_counts_as_the_same_post(first, second, count):
    assert len(stored_after([[first], [second]])) == count


def test_a_cut_off_or_emptied_item_does_not_replace_the_whole_post():
    whole = post(text=LONG, guid="1")
    cut_off = whole._replace(text=LONG[:60], cut_off=True)
    assert [p.text for p in stored_after([[whole], [cut_off], [post(guid="1")]])] == [LONG]


def test_two_feeds_may_share_guids(project):
    project.follow_files(
        {f"{name}.xml": rss(name, item(name, guid="1")) for name in ("ice", "ash")}
    )
    assert project.open().fetch().new_posts == 2


def test_a_shared_link_does_not_load_the_whole_history():
    items = [post(f"Note {n}", "", n + 1, link=PAGE) for n in range(500, 0, -1)]
    with store_after([items]) as store:
        wanted = [(entry, dedupe.keys_of(entry)) for entry in items[:10]]
        assert 10 <= len(store.posts.candidates(1, wanted)) < 20


def test_stored_posts_are_split_again_only_when_the_rules_change(monkeypatch):
    with store_after([[post(text=LONG)]]) as store:
        monkeypatch.setattr(tokenize, "split_post", lambda title, text: "\nrewritten")
        assert "glacier" in read_posts(store, SOME_BLOG, [1])[0].words
        monkeypatch.setattr(tokenize, "rules_version", lambda: "next")
        read_posts(store, SOME_BLOG, [1])
        assert store.posts.read([1], "next", 0)[0].words == "\nrewritten"


ITEMS = st.builds(
    post,
    st.sampled_from(["", "Ice", "Fire"]),
    st.sampled_from(["", "cold", LONG]),
    st.sampled_from([None, 1, 2]),
    st.sampled_from(["", "1", "2"]),
    st.sampled_from(["", PAGE, "https://a.example/"]),
)


@given(st.lists(ITEMS, max_size=8).map(dedupe.without_repeats), st.randoms())
def test_a_feed_read_again_in_any_order_adds_nothing(items, rng):
    again = rng.sample(items, len(items))
    assert sorted(dedupe.match(again, dict(enumerate(items))).values()) == list(range(len(items)))


TITLE_WORDS = [
    f"{letter * 4}{n * letter.upper()}" for n in (0, 3) for letter in "bcdfghjklmnpqrstvwxz"
]
HABITS = st.fixed_dictionaries(
    {
        "guid": st.sampled_from(["own", "none", "shared", "by place", "new each time"]),
        "link": st.sampled_from(["own", "none", "shared"]),
        "date": st.sampled_from(["own", "none", "shared", "of the request"]),
        "series": st.booleans(),  # One title, and most of the text, for every post.
        "change": st.sampled_from(["none", "counters", "teasers", "updates"]),
        "window": st.integers(2, 5),
    }
)


def served(habits, newest, fetch):
    """What a publisher with these habits serves when its newest post has that number."""
    for place, number in enumerate(range(newest, max(newest - habits["window"], -1), -1)):
        rng = random.Random(0 if habits["series"] else number)
        title, text = " ".join(rng.sample(TITLE_WORDS, 4)), f"{prose(rng, 'ice')} {mark(number)}"
        if habits["change"] == "counters":
            title, text = f"{title} ({7 * fetch} points)", f"{text} Replies: {fetch}"
        elif place and habits["change"] == "teasers":
            text = text[:30]
        elif place and habits["change"] == "updates":
            text += " Update: it melted."
        guids = {"own": f"g{number}", "shared": "g", "by place": f"p{place}",
                 "new each time": f"{fetch}-{number}"}  # fmt: skip
        links = {"own": f"https://a.example/{number}", "shared": "https://a.example/all"}
        dates = {"own": 1000 + number, "shared": 1000, "of the request": 5000 + fetch}
        guid, link = guids.get(habits["guid"], ""), links.get(habits["link"], "")
        yield Item(guid, link, title, text, dates.get(habits["date"]))


def mark(number):
    return f"{'qzxjkv'[number % 6] * 3}{'wybhfm'[number // 6] * 3}"


@settings(max_examples=200)
@given(HABITS, st.lists(st.integers(0, 1), max_size=10))
def test_over_a_feeds_life_no_post_or_text_is_lost_and_nothing_doubles(habits, new_posts):
    # Were a series' posts named by their place alone, they could not be told from edits.
    assume(not (habits["series"] and habits["guid"] == "by place" and habits["date"] != "own"))
    newest = [1 + sum(new_posts[:fetch]) for fetch in range(len(new_posts) + 1)]
    fetches = [list(served(habits, n, fetch)) for fetch, n in enumerate(newest)]
    texts = [stored.text for stored in stored_after(fetches)]
    kept = [number for number in range(newest[-1] + 1) if any(mark(number) in t for t in texts)]
    assert kept == list(range(habits["change"] == "teasers", newest[-1] + 1))
    is_named = habits["guid"] == "own" or (habits["link"] == "own" and habits["guid"] != "by place")
    is_steady = habits["guid"] != "new each time" and habits["date"] != "of the request"
    if (is_named and is_steady) or (habits["change"] == "none" and is_steady):
        assert len(texts) == newest[-1] + 1
    still = [list(served(habits, newest[-1], fetch)) for fetch in range(20, 24)]
    if (is_named and (is_steady or habits["guid"] != "new each time")) or habits["date"] == "own":
        assert len(stored_after(still)) == len(still[0])


def test_a_signed_link_and_a_view_counter_make_no_new_post():
    def served_at(n):
        link = f"https://a.example/v?Expires={1800000000 + n}&Signature=ab{n}cd9Xk2&id="
        return [post(film, f"{film}: {LONG} Views: {100 + n}", link=link + film) for film in "AB"]

    assert len(stored_after(map(served_at, range(3)))) == 2


def test_a_series_that_reuses_one_link_stays_distinct():
    fetches = (
        [post(f"Tides, week {n}", f"High water at {n}.", n * 604800, link=PAGE)] for n in (1, 2)
    )
    assert len(stored_after(fetches)) == 2
