"""When a feed may be asked again, and how it is doing."""

from pipeline._util.time import DAY, HOUR
from pipeline.store.records import Feed

# Cron does not start to the second, so each wait ends a little early.
SLACK = 5 * 60
UNCONDITIONAL_EVERY = 7 * DAY
QUIET_AFTER = 183 * DAY
STATES = ("failing", "gone", "waiting", "quiet", "new", "ok")  # Most troubled first.


def is_due(feed: Feed, now: int) -> bool:
    if feed.gone:
        return False
    if feed.last_attempt is None or feed.last_attempt > now + SLACK:  # The clock was put back.
        return True
    wait: int = min(HOUR * 2 ** max(feed.failures - 1, 0), DAY)
    return now >= feed.last_attempt + wait - SLACK


def trusts_validators(feed: Feed, now: int) -> bool:
    """Not for ever: some servers answer 304 whatever has changed."""
    last = feed.last_unconditional
    return last is not None and -SLACK <= now - last < UNCONDITIONAL_EVERY - SLACK


def state(feed: Feed, newest_post: int | None, now: int) -> str:
    if feed.gone:
        return "gone"
    if feed.error is not None:
        return "failing"
    if feed.postponed:
        return "waiting"
    if feed.last_success is None:
        return "new"
    last_sign_of_life = newest_post or feed.first_success or now
    return "quiet" if now - last_sign_of_life > QUIET_AFTER else "ok"


def place_in_line(feed: Feed) -> tuple[int, int]:
    """The longest unvisited goes first, so that a host's rate limit starves none.

    The feed that met the limit would meet it at the same place every day, so after a failure it
    keeps its place. It does so only every other time, or a dead feed would always be first.
    One that was never asked still comes before it.
    """
    visited = feed.last_success if feed.failures % 2 else feed.last_attempt
    return visited or 0, feed.last_attempt or 0
