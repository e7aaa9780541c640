"""The time that a run looks at: its day, its window of stories, and which posts are new."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

from pipeline._util.time import DAY, HOUR, day_of, end_of, start_of
from pipeline.blogs.listed import Blog
from pipeline.config import WEEKDAYS
from pipeline.store.connection import Store
from pipeline.store.past import Cursor, Edition
from pipeline.store.posts import END_OF_TIME
from pipeline.store.records import Post

SUBJECT_WEEKS = 8
_TRUSTED_DAYS = 7  # An edition that is further ahead of the clock may be the one that is wrong.


@dataclass(frozen=True)
class Period:
    now: int
    day: date  # That of the edition.
    cursor: Cursor
    as_of: date | None  # The last day of the posts. None if neither the user nor a feed gave one.
    days: int
    is_replay: bool = False
    so_far: Edition | None = None  # What an earlier run of the day published.
    ahead: date | None = None  # The last edition's day, if the clock is behind it.
    is_week: bool = False

    @property
    def until(self) -> int | None:
        """No later post is looked at."""
        return self.end if self.is_replay else None

    @property
    def start(self) -> int:
        first = (self.as_of or self.day) - timedelta(self.days - 1)
        return start_of(max(first, date(1971, 1, 1)))

    @property
    def end(self) -> int:
        return end_of(self.as_of or self.day)

    @property
    def weeks(self) -> tuple[date, ...]:
        """The first day of each seven over which subjects are found."""
        last = max(self.as_of or self.day, date(1971, 1, 1))
        return tuple(last - timedelta(7 * week - 1) for week in range(SUBJECT_WEEKS, 0, -1))

    @property
    def late_since(self) -> int:
        """A post that was stored after this is in the window, though it be late or misdated."""
        return END_OF_TIME if self.is_replay else max(self.now - self.days * DAY, self.start)

    def times_of(self, posts: list[Post]) -> dict[int, int]:
        """For each that is in the window, the time at which it counts."""
        start, end, late_since = self.start, self.end, self.late_since
        late = {p.id: min(p.seen, end) for p in posts if not p.backlog and p.seen >= late_since}
        dated = (post for post in posts if post.date >= start and not post.has_unknown_age)
        return late | {post.id: min(post.date, end) for post in dated}


def week_of(store: Store, period: Period) -> Period:
    """The last seven days; or, where the feeds have been silent for longer, their last seven."""
    is_live = not period.is_replay and period.end > period.now - 7 * DAY
    since = (period.now if is_live else min(period.end, period.now)) - 7 * DAY
    stored = store.posts.last_id(seen_before=since) if is_live else END_OF_TIME
    return replace(period, cursor=Cursor(stored, since, by_date=True), days=7, is_week=True)


def last_weekly_day(day: date, weekday: str) -> date:
    return day - timedelta((day.weekday() - WEEKDAYS.index(weekday)) % 7)


def period_of(
    store: Store, list_id: int | None, blogs: list[Blog], now: int, days: int, replayed: date | None
) -> Period:
    """Every run of one day takes the same for new: what the last day's readers did not get."""
    today = day_of(now)
    if replayed:
        cursor = Cursor(END_OF_TIME, min(end_of(replayed), now) - DAY - 1, by_date=True)
        return Period(now, today, cursor, replayed, days, is_replay=True)
    newest = max((store.posts.tally(blog.id).newest_given or 0 for blog in blogs), default=0)
    as_of = day_of(newest) if newest else None
    last = _last_edition(store, list_id, now)
    if last is None:
        cursor = Cursor(store.posts.last_id(seen_before=now - DAY), now - DAY, by_date=True)
        return Period(now, today, cursor, as_of, days)
    if last.day > today and last.reached.after_time > now + HOUR:
        return Period(now, today, last.since, as_of, days, ahead=last.day)
    if last.day < today and last.ends <= now:
        return Period(now, today, last.resume, as_of, days)
    return Period(now, last.day, last.since, as_of, days, so_far=last)


def _last_edition(store: Store, list_id: int | None, now: int) -> Edition | None:
    """One from far ahead is believed only if the feeds' own dates bear it out."""
    editions = store.history.editions(list_id, 1)
    limit = day_of(now) + timedelta(_TRUSTED_DAYS)
    if editions and editions[0].day > limit and not store.posts.has_any_dated_after(now + DAY):
        editions = store.history.editions(list_id, 1, until=limit)
    return editions[0] if editions else None
