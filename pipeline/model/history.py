"""What the store keeps of earlier days."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple


class StoredGroup(NamedTuple):
    id: int
    name: str
    members: tuple[int, ...]  # Blogs' ids.


@dataclass(frozen=True)
class Grouping:
    """A list's groups as they last stood on one day."""

    day: date
    next_id: int
    groups: tuple[StoredGroup, ...]
