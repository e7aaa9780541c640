"""The window's stories."""

from datetime import date, timedelta

from pipeline.days import end_of, instant, start_of
from pipeline.model.report import ListedPost, News, Story
from pipeline.project.counting import Counted
from pipeline.project.reading import read_posts
from pipeline.store.connection import Store
from pipeline.stories import topics
from pipeline.words.corpus import read_corpus


def find_news(store: Store, counted: Counted, as_of: date, days: int, replay: bool) -> News:
    blogs = sorted(counted.blogs, key=lambda blog: blog.label)
    since = start_of(as_of - timedelta(days - 1))
    start = start_of(as_of - timedelta(days - 1 + max(4 * days, 28)))
    until = end_of(as_of) if replay else None
    posts = (
        read_posts(store, b, store.posts.newest_ids(b.id, since=start, until=until)) for b in blogs
    )
    found = topics.find_topics(
        read_corpus(topics.without_copies(posts), counted.unwanted, drop_dates=True), since
    )
    stories = tuple(
        Story(
            tuple(t.words),
            t.blogs,
            tuple(
                ListedPost(p.headline, p.link, blogs[b].label, instant(p.date)) for b, p in t.posts
            ),
        )
        for t in found.topics
    )
    return News(as_of, days, "rising" if found.rising else "widespread", stories, counted.run)
