"""How many posts and blogs match some queries, week by week."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, timedelta

from pipeline._util.time import day_of
from pipeline.blogs.posts import ShownPosts
from pipeline.errors import PipelineError
from pipeline.questions.posts import Asked
from pipeline.store.past import Cursor
from pipeline.store.posts import END_OF_TIME
from pipeline.types import Series, Trend

MOST_QUERIES = 12
_FEWEST_WEEKS = 8


def trend_of(asked: Asked, queries: Sequence[str], today: date) -> Trend:
    """From the week of the first match to that of the newest stored post."""
    if not 0 < len(queries) <= MOST_QUERIES:
        raise PipelineError(f"give from 1 to {MOST_QUERIES} queries")
    shown = ShownPosts(asked.store, asked.blogs.values(), Cursor(END_OF_TIME, END_OF_TIME))
    matches = []
    for ids in map(asked.ids, queries):
        shown.load(ids)
        matches.append([post for post in ids if not shown.posts[post].has_unknown_age])
    newest = (asked.store.posts.newest_ids(blog, limit=1) for blog in asked.blogs)
    shown.load(latest := [post for ids in newest for post in ids])
    known = (shown.posts[post] for post in (*latest, *(n for ids in matches for n in ids[:1])))
    last = max((_monday(p.date) for p in known if not p.has_unknown_age), default=None)
    last = last or today - timedelta(today.weekday())
    starts = [_monday(shown.posts[ids[-1]].date) for ids in matches if ids]
    first = min([last - timedelta(weeks=_FEWEST_WEEKS - 1), *starts])
    weeks = tuple(first + timedelta(weeks=n) for n in range((last - first).days // 7 + 1))
    series = []
    for query, ids in zip(queries, matches, strict=True):
        blogs = defaultdict(list)
        for post in ids:
            blogs[_monday(shown.posts[post].date)].append(shown.blog_of[post].id)
        counts = (tuple(len(kind(blogs[week])) for week in weeks) for kind in (list, set))
        series.append(
            Series(query, next(counts), next(counts), shown.listed(ids[-1]) if ids else None)
        )
    return Trend(weeks, tuple(series))


def _monday(time: int) -> date:
    day = day_of(time)
    return day - timedelta(day.weekday())
