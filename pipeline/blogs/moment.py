"""From when the posts are seen, and which of them are new."""

from dataclasses import dataclass
from datetime import date

from pipeline._util.time import DAY, day_of, end_of
from pipeline.store.connection import Store
from pipeline.store.past import Novelty
from pipeline.store.posts import END_OF_TIME


@dataclass(frozen=True)
class Moment:
    now: int
    replayed: date | None
    novelty: Novelty

    @property
    def until(self) -> int | None:
        return end_of(self.replayed) if self.replayed else None


def moment_of(store: Store, list_id: int | None, now: int, replayed: date | None) -> Moment:
    """Every run of one day takes the same for new: what the last day's report did not have."""
    if replayed:
        return Moment(
            now, replayed, Novelty(END_OF_TIME, min(end_of(replayed), now) - DAY - 1, True)
        )
    for last in store.history.editions(list_id, 1):
        return Moment(now, None, last.reached if last.day < day_of(now) else last.novelty)
    return Moment(now, None, Novelty(store.posts.last_id(), now - DAY, by_date=True))
