"""The week's topics, in the form that topics.json has."""

from datetime import date
from typing import Any

from pipeline.analysis import topics
from pipeline.analysis.corpus import read_corpus
from pipeline.models import DAY
from pipeline.steps.library import blogs_read, last_day
from pipeline.steps.workspace import Workspace
from pipeline.text import day_of, start_of, timestamp

WINDOWS_BEFORE = 4
MIN_DAYS_BEFORE = 28


def find_news(workspace: Workspace) -> dict[str, Any]:
    days = workspace.settings.days
    blogs = sorted(blogs_read(workspace), key=lambda blog: blog.label)  # Not in the list's order.
    as_of = last_day(workspace, blogs) or day_of(workspace.now)
    since = start_of(date.fromisoformat(as_of)) - (days - 1) * DAY
    start = since - max(WINDOWS_BEFORE * days, MIN_DAYS_BEFORE) * DAY
    posts = (workspace.store.posts(b.source.key, since=start, until=workspace.until) for b in blogs)
    counting = workspace.console.progress(
        topics.without_copies(posts), len(blogs), "Finding topics"
    )
    found = topics.find_topics(read_corpus(counting, workspace.unwanted, drop_dates=True), since)
    return {
        "as_of": as_of,
        "days": days,
        "basis": "rising" if found.rising else "widespread",
        "topics": [
            {
                "words": topic.words,
                "blogs": topic.blogs,
                "posts": [
                    {
                        "title": post.headline,
                        "link": post.link,
                        "blog": blogs[blog].label,
                        "date": timestamp(post.date),
                    }
                    for blog, post in topic.posts
                ],
            }
            for topic in found.topics
        ],
    }
