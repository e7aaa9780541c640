"""What counts as this week's news, and what does not."""

import pytest

from tests.support.samples import blog_items, item, rss
from tests.support.stories import NAMES, STORY, tell, uneventful


@pytest.fixture
def feeds():
    return uneventful()


def find(project, feeds, *flags):
    project.follow_files({f"{name}.xml": rss(name, *items) for name, items in feeds.items()})
    project.run("run", "--words", 10, *flags)
    return project.result("topics")


def test_a_quiet_week_has_no_stories(project, feeds):
    found = find(project, feeds)
    assert (found["as_of"], found["days"], found["basis"]) == ("2024-03-10", 7, "rising")
    assert found["topics"] == []


def test_a_story_has_all_its_posts_and_other_blogs_follow_the_lead(project, feeds):
    tell(feeds, NAMES[:6] * 2, STORY)
    (story,) = find(project, feeds)["topics"]
    assert set(" ".join(story["words"]).split()) <= set(STORY)
    assert (story["blogs"], len(story["posts"]), story["first_seen"]) == (6, 12, "2024-03-09")
    assert story["headline"] == story["posts"][0]["title"]
    assert len({post["blog"] for post in story["posts"][:6]}) == 6
    assert all("/news/" in post["link"] for post in story["posts"])


def post(feeds, name, title, text="", days_ago=1, link=None):
    link = link or f"https://{name}.example/news/{len(feeds[name])}"
    feeds[name].append(item(title, text, days_ago, link=link))


def test_the_lead_is_a_plain_report_and_names_stay_whole(project, feeds):
    titles = [
        "Is GPT-4 from OpenAI the model that changes chatbots?",
        "WATCH: OpenAI shows its GPT-4 model for chatbots",
        "OpenAI releases GPT-4, a new model for chatbots",
        "GPT-4",
    ]
    for name, title in zip(NAMES, titles, strict=False):
        post(feeds, name, title)
    (story,) = find(project, feeds)["topics"]
    assert story["headline"] == titles[2]
    assert any("GPT-4" in phrase for phrase in story["words"])


def test_daily_formats_and_sponsors_are_not_stories(project, feeds):
    for name in NAMES[:4]:
        for day in range(12):
            post(feeds, name, f"Wordle hints and answer for puzzle {900 - day}", days_ago=day)
    line = " This post is brought to you by Acme Mattress, the softest bed in town.</description>"
    for name in NAMES[4:]:
        feeds[name][1] = feeds[name][1].replace("</description>", "." + line)
    assert find(project, feeds)["topics"] == []


def test_a_week_of_nothing_but_daily_formats_has_no_stories(project):
    feeds = {name: [] for name in NAMES[:3]}
    for name in feeds:
        for day in range(12):
            post(feeds, name, f"Wordle hints and answer for puzzle {900 - day}", days_ago=day)
    assert find(project, feeds)["topics"] == []


def test_words_carry_a_language_that_the_vectors_do_not_know(project, feeds):
    georgian = ["ვულკანი", "ამოფრქვევა", "ლავა", "ისლანდია", "ფერფლი"]
    tell(feeds, NAMES[:4], georgian)
    tell(feeds, NAMES[4:8], ["არჩევნები", "პარლამენტი", "ოპოზიცია", "კანდიდატი", "შედეგები"])
    assert [story["blogs"] for story in find(project, feeds)["topics"]] == [4, 4]


@pytest.mark.slow
def test_ids_last_and_new_means_new_to_the_reader(project, feeds, clock):
    def states():
        stories = find(project, feeds)["topics"]
        return [(s["id"], s["state"], sum(one["new"] for one in s["posts"])) for s in stories]

    tell(feeds, NAMES[:4], STORY, days_ago=0.5)
    assert states() == [(1, "new", 4)]
    clock(days=1)
    assert states() == [(1, "earlier", 0)]
    clock(days=1)
    tell(feeds, NAMES[4:5], STORY, days_ago=1.5)  # Its date is before the last report.
    feeds["added"] = blog_items("added", "ice", posts=28, every=1.5)
    tell(feeds, ["added"], STORY, days_ago=0.5)
    for _ in range(2):
        assert states() == [(1, "continuing", 1)]
        clock(hours=1)
    assert len(project.result("topics")["new_posts"]) == 1


def test_mute_hides_a_story_and_watch_finds_new_posts(project, feeds, clock):
    tell(feeds, NAMES[:4], STORY, days_ago=0.5)
    post(feeds, NAMES[5], "Notes from SILICON Valley", days_ago=0.2)
    post(feeds, NAMES[5], "A valley of silicon, and whom to trust", days_ago=0.2)
    project.write("pipeline.toml", 'mute = ["Volcanoes"]\nwatch = ["silicon valley", "rust"]')
    found = find(project, feeds)
    assert (found["topics"], found["muted_stories"], found["muted_posts"]) == ([], 1, 4)
    assert [[one["blog"] for one in w["posts"]] for w in found["watched"]] == [[NAMES[5]], []]
    assert "Muted: 1 story and 4 posts" in (project.output / "index.html").read_text()
    assert not any(b"bloga.example/news" in text for text in project.published().values())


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
    assert {one["title"].split()[0] for one in topics[0]["posts"]} == {"submersible", "submarine"}


def test_dates_and_photo_credits_are_no_story(project, feeds):
    for name in NAMES:
        credit = " Photo by Staff via Getty Images</description>"
        feeds[name][:3] = [entry.replace("</description>", credit) for entry in feeds[name][:3]]
    tell(feeds, NAMES, ["March", "Thursday", "Friday"])
    assert find(project, feeds)["topics"] == []


def test_one_busy_feed_cannot_make_hide_or_outrank_a_story(project, feeds):
    tell(feeds, NAMES[:1] * 400, ["coupon", "discount", "voucher", "sale", "deal", "bargain"])
    tell(feeds, NAMES[3:6], STORY)
    (story,) = find(project, feeds)["topics"]
    assert story["words"][0].split()[0] in STORY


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


def test_a_first_day_has_its_stories(project):
    feeds = {name: blog_items(name, "ice", posts=3, every=1) for name in NAMES}
    tell(feeds, NAMES[:8], STORY)
    found = find(project, feeds)
    assert found["basis"] == "widespread"
    assert found["topics"][0]["words"][0] in STORY


def test_first_seen_is_that_of_a_post_that_the_story_holds(project, feeds, clock):
    tell(feeds, NAMES[:1], STORY, days_ago=5)
    tell(feeds, NAMES[1:5], STORY, days_ago=4)
    assert find(project, feeds)["topics"][0]["first_seen"] == "2024-03-05"
    del feeds[NAMES[0]]
    clock(days=1)
    assert find(project, feeds)["topics"][0]["first_seen"] == "2024-03-06"


def test_what_is_new_outranks_a_great_old_story_and_leads_its_own(project, feeds, clock):
    tell(feeds, NAMES * 2, STORY, days_ago=2)
    tell(feeds, NAMES[:1], STORY, days_ago=0.5)
    tell(feeds, NAMES[2:5], ["harbour", "strike", "dockers", "wages"], days_ago=0.5)
    launch, old = find(project, feeds)["topics"]
    assert (launch["blogs"], launch["state"], old["state"]) == (3, "new", "continuing")
    assert old["posts"][0]["new"]
    assert old["first"]["date"].startswith("2024-03-08")
