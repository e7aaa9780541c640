"""Find a feed list's history in the store, wherever the list has moved."""

from dataclasses import dataclass
from pathlib import Path, PurePath

from pipeline.store.history import History, StoredList


@dataclass(frozen=True)
class ListHistory:
    path: str
    found: StoredList | None  # Its own record, or that of the list that it carries on.

    @property
    def id(self) -> int | None:
        return self.found.id if self.found else None

    def claim(self, history: History, stop_words: str) -> int:
        """The id to record under. A list whose forerunner still exists gets a copy of its past."""
        moved = copied = None
        if self.found and self.found.path != self.path:
            is_still_there = Path(self.found.path).exists()
            moved, copied = (None, self.id) if is_still_there else (self.id, None)
        return history.claim(self.path, stop_words, moved, copied)


def find_history(history: History, path: str, blogs: set[int]) -> ListHistory:
    lists = history.lists()
    own = next((stored for stored in lists if stored.path == path), None)
    for stored in () if own else lists:
        is_namesake = PurePath(stored.path).name == PurePath(path).name
        if (is_namesake or not Path(stored.path).exists()) and (
            last := history.grouping(stored.id)
        ):
            members = {blog for group in last.groups for blog in group.members}
            if 2 * len(members & blogs) >= max(min(len(members), len(blogs)), 1):
                return ListHistory(path, stored)
    return ListHistory(path, own)
