"""Tell a feed's old posts, which it shows us for the first time, from those that are only late."""

from collections.abc import Collection, Sequence

from pipeline._util.time import DAY
from pipeline.store.posts import Tally
from pipeline.store.records import Item

LATE_DAYS = 14
_FEW = 2  # So many may be late by chance, whatever their place.


def old_places(
    items: Sequence[Item], known: Collection[int], stored: Tally, last_read: int
) -> set[int]:
    """`known` are the places of the items that are stored posts."""
    unseen = {place: item.date for place, item in enumerate(items) if place not in known}
    if not stored.posts:
        return set(unseen)
    dated = {place: date for place, date in unseen.items() if date is not None}
    latest = min(last_read, stored.newest_given or last_read) - LATE_DAYS * DAY
    old = {place for place, date in dated.items() if date < latest}
    # A feed that has widened reaches back past all that it showed before.
    earlier = {place for place, date in dated.items() if date < (stored.oldest_given or 0)}
    last_known = max(known, default=len(items))
    below = {place for place in unseen.keys() - dated.keys() if place > last_known}
    has_grown = len(items) > stored.posts and len(below) > max(len(known), _FEW)
    return old | (earlier if len(earlier) > _FEW else set()) | (below if has_grown else set())
