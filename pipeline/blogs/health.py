"""How each feed is doing, in plain words."""

from dataclasses import dataclass
from datetime import datetime

from pipeline._util.time import instant
from pipeline.blogs.listed import Blog
from pipeline.feeds import addresses, schedule
from pipeline.store.connection import Store
from pipeline.types import Attention

TEASER = 600  # Characters.


@dataclass(frozen=True)
class FeedStatus:
    source: str  # As in the list, less any login or password.
    shown: str  # With tokens masked too.
    label: str
    title: str
    state: str
    error: str | None
    posts: int
    last_success: datetime | None
    newest_post: datetime | None
    undecodable: bool
    duplicate_of: str | None
    problems: tuple[str, ...]
    teasers: bool  # Its posts are only openings or titles, and `full_text` is not set for it.


def check_up(store: Store, blogs: list[Blog], now: int) -> list[FeedStatus]:
    """The most troubled first. `now` is the moment from which silence is measured."""
    pauses = store.feeds.pauses()
    found = []
    for blog in blogs:
        source, feed, tally = blog.source, blog.feed, store.posts.tally(blog.id)
        state = schedule.state(feed, tally.newest, now)
        problems = [feed.error] if feed.error else []
        if state == "gone":
            problems.append("it is gone for good, so take it off the list")
        elif state == "quiet":
            problems.append("it has had no post for half a year")
        address = feed.moved_to or source.address
        if address and (until := pauses.get(addresses.server(address), 0)) > now:
            problems.append(
                f"its server asked us to wait until {instant(until):%Y-%m-%d %H:%M} UTC"
            )
        elif state == "waiting":
            problems.append("it was not asked last time, because its server had asked us to wait")
        if feed.undecodable:
            problems.append("some of its bytes could not be decoded, so a few words may be garbled")
        if blog.duplicate_of:
            problems.append("the list has the same feed under another address, so it counts once")
        found.append(
            FeedStatus(
                source.written,
                source.shown,
                blog.label,
                blog.secrets.mask(source.title or feed.title),
                state,
                feed.error,
                tally.posts,
                instant(feed.last_success) if feed.last_success else None,
                instant(tally.newest) if tally.newest else None,
                bool(feed.undecodable),
                blog.duplicate_of,
                tuple(problems),
                not blog.rules.full_text and _has_only_teasers(store, blog),
            )
        )
    return sorted(found, key=lambda s: (schedule.STATES.index(s.state), not s.problems))


def _has_only_teasers(store: Store, blog: Blog) -> bool:
    newest = store.posts.lengths_and_links(store.posts.newest_ids(blog.id, limit=10))
    return len(newest) > 1 and all(length <= TEASER for length, _ in newest.values())


def needing_attention(statuses: list[FeedStatus]) -> tuple[Attention, ...]:
    """For the report, which names blogs and never addresses."""
    return tuple(Attention(s.label, s.state, "; ".join(s.problems)) for s in statuses if s.problems)
