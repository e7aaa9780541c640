"""A finished tree, as analysis hands it to rendering. No walk of it is recursive.

Nodes are numbered as in SciPy: the leaves first, then one for each merge.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypedDict

Merge = tuple[int, int, float, int]  # Two nodes, their distance, and the leaves under them.
Kind = Literal["blog", "word", "row", "column"]


class Citation(TypedDict):
    title: str
    link: str
    blog: str


class Bar(TypedDict):
    word: str
    inside: float  # The share of the group's members that use the word.
    outside: float  # The same for everyone else.


class LeftOut(TypedDict):
    label: str
    reason: str


class Heatmap(TypedDict):
    words: list[str]
    groups: list[int]  # The id of the group that each word stands for.
    shades: list[str]  # For each leaf, a digit for each word: 0 is unused, 9 the heaviest use.


class Usage(TypedDict):
    blogs: list[str]
    totals: list[int]  # For each word, how many blogs use it.
    heaviest: list[list[tuple[int, int]]]  # For each word, places in `blogs` with their counts.


class Scatter(TypedDict):
    axes: list[str]
    points: list[list[float]]


@dataclass
class Group:
    id: int
    name: str
    words: list[str]
    members: list[int]
    firmness: float | None = None
    bars: list[Bar] = field(default_factory=list)
    posts: list[Citation] = field(default_factory=list)


@dataclass
class Tree:
    labels: list[str]
    merges: list[Merge]
    groups: list[Group]
    left_out: list[LeftOut] = field(default_factory=list)
    kind: Kind = "row"
    method: dict[str, str] = field(default_factory=dict)
    as_of: str | None = None
    sources: list[str] = field(default_factory=list)
    order: list[int] = field(default_factory=list)  # The leaves from top to bottom.
    branch_words: list[list[str]] = field(default_factory=list)  # For each node.
    heatmap: Heatmap | None = None
    usage: Usage | None = None
    scatter: Scatter | None = None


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


def owners(tree: Tree) -> list[Group | None]:
    """For each node, the group that holds all of its leaves, if one does."""
    of_leaf = {leaf: group for group in tree.groups for leaf in group.members}
    owner: list[Group | None] = [of_leaf[leaf] for leaf in range(len(tree.labels))]
    for first, second, *_ in tree.merges:
        owner.append(owner[first] if owner[first] is owner[second] else None)
    return owner
