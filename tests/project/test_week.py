"""The week's edition, and the morning's order."""

import json
from datetime import date

import pytest

from tests.support.samples import blog_items, blogs, item, rss

pytestmark = pytest.mark.slow
ESSAY = "The tide came in over the flats, and we measured it once more. " * 150


def test_the_weeks_digest_goes_on_its_day_or_at_the_first_run_after(
    project, post, clock, server, hook
):
    project.write("pipeline.toml", f'notify_weekly = "{hook}"\nweekly_day = "Tue"')
    sent = []
    for days, title in (
        (0, None),
        (1, "Walrus"),
        (1, None),
        (0, "Narwhal"),
        (5, None),
        (3, "Puffin"),
        (1, None),
    ):
        clock(days=days)
        post(title)
        sent.append(len(server.requests))
    assert sent == [0, 0, 1, 1, 1, 2, 2]
    messages = [json.loads(request.body) for request in server.requests]
    assert messages[0]["title"] == "Your blogs, the week to 12 March 2024"
    told = [[w in one["message"] for w in ("Walrus", "Narwhal", "Puffin")] for one in messages]
    assert told == [[True, False, False], [False, True, True]]
    assert sorted(path.stem for path in project.output.glob("archive/*W*")) == [
        "2024-W11",
        "2024-W12",
    ]


def test_the_week_has_every_post_and_prefers_essays_and_what_others_link_to(project, clock):
    busy = [
        item(f"tool 0.{n}.1", ESSAY, n / 2, link=f"https://a.example/{n}") for n in range(1, 12)
    ]
    cited = item("A short note", "Brief.", 2, link="https://b.example/note")
    citing = item("Seen", '<a href="https://b.example/note/?utm_source=x">Read it</a>.', 1)
    feeds = {
        "a.xml": rss("A", *busy, item("A long review", ESSAY, 3), item("Last month", ESSAY, 30)),
        "b.xml": rss("B", cited, *blog_items("b", "ice")),
        "c.xml": rss("C", citing, *blog_items("c", "ice")),
    }
    project.follow_files(feeds)
    project.open().fetch()
    report = project.open().morning()[0]
    assert {pick.post.title: pick.why for pick in report.week.news.picks} == {
        "A long review": "A long read, of 7 minutes",
        "A short note": "1 other blog links to it",
    }
    page = (project.output / "week.html").read_text()
    assert all(f"tool 0.{n}.1" in page for n in range(1, 12))
    assert "Last month" not in page
    assert "A long review" in (project.output / "digest-week.md").read_text()


def test_every_group_gets_its_turn_and_no_blog_crowds_the_digest(project, clock):
    names = [letter * 6 for letter in "abcdefghijklmnopqr"]
    feeds, seen = blogs(**dict.fromkeys(names, 2)), set()
    project.follow_files(feeds)
    project.run("run")
    for day in (1, 2):
        clock(days=1)
        for number, file in enumerate(feeds):
            count = 30 if number == 0 else 1
            titles = (f"{file[:-4]}x{day}x{n}" for n in range(count))
            project.write(file, rss(file[:-4], *(item(t, "", -day + 0.1) for t in titles)))
        project.open().fetch()
        report = project.open().report()
        digest = report.digests[0]
        notes = [line.note for section in digest.sections for line in section.lines]
        assert digest.day == date(2024, 3, 10 + day)
        assert f"{65 - len(notes)} more posts are on the page" in digest.closing
        assert notes.count("aaaaaa0") <= 2
        seen |= set(notes)
    assert len(report.groups) > 14
    assert all(seen & set(group.blogs) for group in report.groups)
