"""A finished tree, as analysis hands it to rendering. No walk of it is recursive.

Nodes are numbered as in SciPy: the leaves first, then one for each merge.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal

Merge = tuple[int, int, float, int]  # Two nodes, their distance, and the leaves under them.
Kind = Literal["blog", "word", "row", "column"]


@dataclass(frozen=True)
class Citation:
    title: str
    link: str
    blog: str


@dataclass(frozen=True)
class Bar:
    word: str
    inside: float  # The share of the group's members that use the word.
    outside: float  # The same for everyone else.


@dataclass(frozen=True)
class LeftOut:
    label: str
    reason: str


@dataclass(frozen=True)
class Heatmap:
    words: tuple[str, ...]
    groups: tuple[int, ...]  # The id of the group that each word stands for.
    shades: tuple[str, ...]  # For each leaf, a digit for each word: 0 is unused, 9 the heaviest.


@dataclass(frozen=True)
class CellMap:
    """A table's values, with its rows in the tree's order and its columns in that of their own."""

    labels: tuple[str, ...]  # The columns that are shown.
    merges: tuple[Merge, ...]
    order: tuple[int, ...]
    of_columns: int  # How many the table has.
    low: float
    high: float
    shades: tuple[str, ...]  # Rows of bytes in hexadecimal, from 00 for `low` to ff for `high`.


@dataclass(frozen=True)
class Usage:
    blogs: tuple[str, ...]
    totals: tuple[int, ...]  # For each word, how many blogs use it.
    heaviest: tuple[tuple[tuple[int, int], ...], ...]  # For each word: places in `blogs`, counts.


@dataclass(frozen=True)
class Vocabulary:
    """Every counted word, in short, for the page's search."""

    words: tuple[str, ...]
    users: tuple[str, ...]  # For each: how many blogs use it, then the heaviest as leaf:count.


@dataclass(frozen=True)
class Scatter:
    axes: tuple[str, str]
    points: tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class UsedMethod:
    metric: str
    linkage: str
    weighting: str
    by: str | None = None
    around: str | None = None  # The word whose neighbours the tree holds.


@dataclass(frozen=True)
class Group:
    id: int
    name: str
    words: tuple[str, ...]
    members: tuple[int, ...]
    firmness: float | None = None
    phrases: str = ""  # What its blogs write of, if its name does not say so already.
    bars: tuple[Bar, ...] = ()
    posts: tuple[Citation, ...] = ()


@dataclass(frozen=True)
class Tree:
    labels: tuple[str, ...]
    merges: tuple[Merge, ...]
    groups: tuple[Group, ...]
    left_out: tuple[LeftOut, ...] = ()
    kind: Kind = "row"
    method: UsedMethod | None = None
    as_of: date | None = None
    run: str = ""  # The same for all results that come from the same posts on the same day.
    sources: tuple[str, ...] = ()
    sites: tuple[str, ...] = ()  # For each blog, empty unless it is known and safe to publish.
    order: tuple[int, ...] = ()  # The leaves from top to bottom.
    nearest: tuple[int, ...] = ()  # For each blog, the leaf that is most like it, or −1.
    branch_words: tuple[tuple[str, ...], ...] = ()  # For each node.
    heatmap: Heatmap | None = None
    usage: Usage | None = None
    vocabulary: Vocabulary | None = None
    scatter: Scatter | None = None
    cells: CellMap | None = None


def as_merges(matrix: Sequence[Sequence[float]]) -> list[Merge]:
    return [(int(a), int(b), height, int(size)) for a, b, height, size in matrix]


def leaves_under(merges: Sequence[Merge], node: int) -> Iterator[int]:
    leaves = len(merges) + 1
    waiting = [node]
    while waiting:
        node = waiting.pop()
        if node < leaves:
            yield node
        else:
            waiting += merges[node - leaves][1::-1]


def cut(merges: Sequence[Merge], count: int) -> list[int]:
    """The branches that are left when the last `count` − 1 merges are undone."""
    leaves = len(merges) + 1
    kept = merges[: leaves - count]
    merged = {node for merge in kept for node in merge[:2]}
    return [node for node in range(leaves + len(kept)) if node not in merged]


def cut_at(merges: Sequence[Merge], height: float) -> list[int]:
    """The largest branches in which no merge is above `height`."""
    leaves = len(merges) + 1
    is_low = [True] * leaves
    for first, second, distance, _ in merges:
        is_low.append(distance <= height and is_low[first] and is_low[second])
    inside = {n for node, merge in enumerate(merges, leaves) if is_low[node] for n in merge[:2]}
    return [node for node, low in enumerate(is_low) if low and node not in inside]


def owners(tree: Tree) -> list[Group | None]:
    """For each node, the group that holds all of its leaves, if one does."""
    of_leaf = {leaf: group for group in tree.groups for leaf in group.members}
    owner: list[Group | None] = [of_leaf[leaf] for leaf in range(len(tree.labels))]
    for first, second, *_ in tree.merges:
        owner.append(owner[first] if owner[first] is owner[second] else None)
    return owner
