"""What counts as this week's news, and what does not."""

import random

import pytest

from tests.support.samples import blog_items, item, prose, rss

NAMES = [f"blog{letter}" for letter in "abcdefghij"]
STORY = ["volcano", "eruption", "lava", "iceland", "ash"]


@pytest.fixture
def feeds():
    """Six uneventful weeks."""
    return {name: blog_items(name, "ice", posts=28, every=1.5) for name in NAMES}


def tell(feeds, names, words, days_ago=1, lead=""):
    for name in names:
        rng = random.Random(f"{name}{words}{len(feeds[name])}")
        title = " ".join([lead, *rng.sample(words, min(len(words), 3)), prose(rng, "ice", 1)])
        text = " ".join(rng.sample(words + prose(rng, "ice", 12).split(), len(words) + 12))
        link = f"https://{name}.example/news/{len(feeds[name])}"
        feeds[name].append(item(title, text, days_ago, link=link))


def find(project, feeds, *flags):
    project.follow_files({f"{name}.xml": rss(name, *items) for name, items in feeds.items()})
    project.run("run", "--words", 10, *flags)
    return project.result("topics")


def test_a_quiet_week_has_no_topics(project, feeds):
    assert find(project, feeds) == {
        "as_of": "2024-03-10",
        "days": 7,
        "basis": "rising",
        "topics": [],
    }


def test_a_story_has_its_words_and_posts_from_different_blogs(project, feeds):
    tell(feeds, NAMES[:6] * 2, STORY)
    (topic,) = find(project, feeds)["topics"]
    assert set(topic["words"]) >= set(STORY)
    assert len({post["blog"] for post in topic["posts"]}) == 5
    assert all("/news/" in post["link"] for post in topic["posts"])


def test_as_of_replays_a_day(project, feeds):
    tell(feeds, NAMES[:5], STORY, days_ago=12)
    assert not find(project, feeds)["topics"]
    assert find(project, feeds, "--as-of", "2024-02-28")["topics"][0]["words"][0] in STORY
    assert find(project, feeds, "--days", 14)["topics"][0]["words"][0] in STORY


def test_two_words_for_one_thing_are_one_story(project, feeds):
    around = ["titanic", "missing", "oxygen", "rescue"]
    tell(feeds, NAMES[:5], around, lead="submersible")
    tell(feeds, NAMES[5:], around, lead="submarine")
    tell(feeds, NAMES[2:7], STORY)
    topics = find(project, feeds)["topics"]
    assert len(topics) == 2
    assert {"submersible", "submarine"} <= set(topics[0]["words"])


def test_dates_and_photo_credits_do_not_rise(project, feeds):
    for name in NAMES:
        credit = " Photo by Staff via Getty Images</description>"
        feeds[name][:3] = [entry.replace("</description>", credit) for entry in feeds[name][:3]]
    tell(feeds, NAMES, ["March", "Thursday", "Friday"])
    assert find(project, feeds)["topics"] == []


def test_new_feeds_boilerplate_does_not_rise(project, feeds):
    for name in ("newa", "newb", "newc", "newd"):
        entries = blog_items(name, "ice", posts=6, every=1)
        feeds[name] = [
            entry.replace("</title>", " | Subscribe Newsletter</title>") for entry in entries
        ]
    assert find(project, feeds)["topics"] == []


def test_one_prolific_feed_does_not_outvote_the_rest(project, feeds):
    tell(
        feeds,
        NAMES[:1] * 12 + NAMES[1:3],
        ["coupon", "discount", "voucher", "sale", "deal", "bargain"],
    )
    tell(feeds, NAMES[3:9], STORY)
    assert find(project, feeds)["topics"][0]["words"][0] in STORY


@pytest.mark.parametrize("copied", ["link", "text"])
def test_a_syndicated_post_counts_once(project, feeds, copied):
    for name in NAMES:
        link = (
            f"https://wire.example/1?utm_source={name}"
            if copied == "link"
            else f"https://{name}.example/w"
        )
        text = " ".join(STORY) + (f" via {name}" if copied == "link" else "")
        feeds[name].append(item("Volcano eruption", text, 1, link=link))
    assert find(project, feeds)["topics"] == []


def test_undated_posts_are_news_only_after_the_first_fetch(project, feeds):
    tell(feeds, NAMES[:6], ["harbour", "strike", "dockers"], days_ago=None)
    assert find(project, feeds)["topics"] == []
    tell(feeds, NAMES[:6], STORY, days_ago=None)
    (topic,) = find(project, feeds)["topics"]
    assert topic["words"][0] in STORY


def test_with_little_history_it_says_what_is_widely_discussed(project):
    feeds = {name: blog_items(name, "ice", posts=3, every=1) for name in NAMES}
    tell(feeds, NAMES[:8], STORY)
    found = find(project, feeds)
    assert found["basis"] == "widespread"
    assert found["topics"][0]["words"][0] in STORY
    assert "too little history" in (project.output / "index.html").read_text()
