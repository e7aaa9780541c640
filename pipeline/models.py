"""The small types through which the stages and the store meet. Times are Unix seconds."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Floats = NDArray[np.float64]
    Numbers = NDArray[np.float64 | np.int32]
    Ints = NDArray[np.intp]
    Flags = NDArray[np.bool_]

HOUR = 3600
DAY = 24 * HOUR


@dataclass(frozen=True)
class Source:
    """One entry of the feed list."""

    written: str  # As in the list, less any login.
    key: str  # Its name in the store: a resolved path, or an address with no password.
    public_name: str  # Safe to publish.
    host: str  # For a local feed, the file's name.
    address: str | None = None  # Whole, with any login.
    path: Path | None = None


@dataclass(frozen=True)
class Feed:
    """What the store remembers of a source."""

    key: str
    title: str = ""
    moved_to: str | None = None
    moved_from_public: bool = False
    etag: str | None = None
    last_modified: str | None = None
    body_digest: str | None = None
    last_attempt: int | None = None
    first_success: int | None = None
    last_success: int | None = None
    last_unconditional: int | None = None
    failures: int = 0
    error: str | None = None
    gone: bool = False
    undecodable: bool = False


class Item(NamedTuple):
    """An entry as a feed gives it. `date` is None unless it can be believed."""

    guid: str
    link: str
    title: str
    text: str
    date: int | None
    cut_off: bool = False  # The feed ended inside it, so it must not replace a stored post.


class ItemKeys(NamedTuple):
    """Hashes under which the store can find the posts that an item might be."""

    guid: int | None
    link: int | None
    content: int


@dataclass(frozen=True)
class ParsedFeed:
    title: str
    items: list[Item]
    undecodable: bool


@dataclass(frozen=True)
class WebPage:
    """Not a feed, though it may advertise one."""

    advertised: str | None


class Post(NamedTuple):
    """A stored post, as the analysis sees it."""

    title: str
    link: str
    date: int
    archive: bool  # Undated and there at the feed's first fetch, so of unknown age.
    words: str  # The title's words, a line break, then the text's words.
    opening: str = ""  # The start of the text, for a post with no title.

    @property
    def headline(self) -> str:
        return self.title or self.opening or "(untitled)"


@dataclass(frozen=True)
class Table:
    """Numbers with a label for each row and a name for each column."""

    labels: list[str]
    columns: list[str]
    values: Numbers


@dataclass(frozen=True)
class Method:
    """How to cluster. None leaves a choice to the data."""

    metric: str = "pearson"
    linkage: str = "average"
    weighting: str | None = None
    groups: int | None = None


class SnapshotGroup(NamedTuple):
    id: int
    name: str
    members: list[str]  # Feed keys.


@dataclass(frozen=True)
class Snapshot:
    """A list's groups as they last stood on one day."""

    day: str
    next_id: int
    groups: list[SnapshotGroup]
