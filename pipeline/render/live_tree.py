"""Lay out a tree for the page, with every decision that its script will need.

The page draws a tree as a CSS grid with four tracks for each leaf: an empty one, one for a group's
name, and the two halves of the leaf's row. A merge sits on the empty track between its two
branches. So names are real text that wraps and prints whole, and folding only hides elements.
"""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from pipeline._util.text import counted
from pipeline.cluster.tree import Tree
from pipeline.render import colours
from pipeline.render.branches import MOST_LEAVES, ROWS_WHEN_FOLDED, Branches
from pipeline.render.drawing import ticks

_FEWEST_STEPS = 30  # The slider goes at least so far, and to twice the saved number of groups.


class Node(NamedTuple):
    first: int  # The places in the order of its first and last leaf.
    last: int
    line: int  # The grid line on which it sits.
    x: float  # From the root's side, in per cent.
    parent: int  # −1 for the root.
    colour: str
    shown: bool
    folded: bool


class Band(NamedTuple):
    """A branch that is a group while the slider stands from `fewest` to `most`."""

    node: int
    fewest: int
    most: int
    colour: str
    name: str
    group: int | None  # Its id, if it is one of the saved groups.
    phrases: str


@dataclass(frozen=True)
class LiveTree:
    tree: Tree
    nodes: list[Node]
    labels: list[str]  # For each node, the text of its row.
    bands: list[Band]
    saved_step: int
    steps: list[str]  # What the slider says at each step, from 1.
    ticks: list[tuple[float, str]]
    group_ids: dict[int, int]  # For each leaf that is not alone.


def live_tree(tree: Tree) -> LiveTree:
    branches = Branches(tree, MOST_LEAVES, ROWS_WHEN_FOLDED)
    leaves, first = branches.leaves, branches.first_places
    parents = [-1] * len(first)
    lines = [4 * place + 4 for place in first]
    for node, merge in enumerate(tree.merges, leaves):
        parents[merge[0]] = parents[merge[1]] = node
        lines[node] = 4 * max(first[child] for child in merge[:2]) + 2
    rows, opened = set(branches.rows), set(branches.opened)
    nodes = [
        Node(
            first[node],
            first[node] + branches.sizes[node] - 1,
            lines[node],
            round(100 * (1 - branches.heights[node] / branches.tallest), 1),
            parents[node],
            branches.colour(node),
            node in rows or node in opened,
            node >= leaves and node not in opened,
        )
        for node in range(len(first))
    ]
    saved_step, levels = _levels(branches)
    scale = ticks(0, branches.tallest, 4)
    return LiveTree(
        tree,
        nodes,
        [branches.label(node) for node in range(len(nodes))],
        _bands(branches, levels, saved_step),
        saved_step,
        [_tally([branches.sizes[node] for node in level], tree) for level in levels],
        [(round(100 * (1 - value / branches.tallest), 1), label) for value, label in scale],
        {leaf: g.id for g in tree.groups if len(g.members) > 1 for leaf in g.members},
    )


def _levels(branches: Branches) -> tuple[int, list[list[int]]]:
    """The groups at each step of the slider, top to bottom. One step is the saved groups."""
    inner = range(2 * branches.leaves - 2, branches.leaves - 1, -1)
    splits = sorted(inner, key=lambda node: branches.owners[node] is not None)
    saved_step = 1 + sum(branches.owners[node] is None for node in inner)
    levels = [[splits[0]]]
    for node in splits[: max(_FEWEST_STEPS, 2 * saved_step) - 1]:
        level = levels[-1].copy()
        children = branches.tree.merges[node - branches.leaves][:2]
        place = level.index(node)
        level[place : place + 1] = sorted(children, key=branches.first_places.__getitem__)
        levels.append(level)
    return saved_step, levels


def _bands(branches: Branches, levels: list[list[int]], saved_step: int) -> list[Band]:
    steps: dict[int, list[int]] = {}
    neighbours: dict[int, set[int]] = {}
    for step, level in enumerate(levels, 1):
        several = [node for node in level if branches.sizes[node] > 1]
        for node in level:
            steps.setdefault(node, [step, step])[1] = step
        for upper, lower in pairwise(several):
            neighbours.setdefault(upper, set()).add(lower)
            neighbours.setdefault(lower, set()).add(upper)
    saved = levels[saved_step - 1]
    chosen = {node: branches.colour(node) for node in saved}
    # Outwards from the saved groups. A branch keeps its colour for as long as it is a group.
    for step in sorted(range(len(levels)), key=lambda step: abs(step + 1 - saved_step)):
        for node in sorted(
            set(levels[step]) - chosen.keys(), key=lambda n: (-branches.sizes[n], n)
        ):
            in_use = Counter(chosen[other] for other in levels[step] if other in chosen)
            beside = map(chosen.get, neighbours.get(node, ()))
            wanted = _colour_of_largest_part(branches, node)
            chosen[node] = (
                colours.choose(wanted, beside, in_use)
                if branches.sizes[node] > 1
                else colours.ALONE
            )
    bands = []
    for node, (fewest, most) in steps.items():
        group = branches.owners[node] if fewest <= saved_step <= most else None
        words = branches.tree.branch_words[node][:3] if branches.tree.branch_words else ()
        name = group.name if group else ", ".join(words) or branches.label(node)
        own = (group.id, group.phrases) if group else (None, "")
        bands.append(Band(node, fewest, most, chosen[node], name, *own))
    return sorted(bands, key=lambda band: branches.first_places[band.node])


def _colour_of_largest_part(branches: Branches, node: int) -> str:
    while branches.owners[node] is None:
        node = max(branches.tree.merges[node - branches.leaves][:2], key=branches.sizes.__getitem__)
    return branches.colour(node)


def _tally(sizes: list[int], tree: Tree) -> str:
    alone = sizes.count(1) if tree.kind == "blog" else 0
    return counted(len(sizes) - alone, "group") + (f", {alone:,} alone" if alone else "")
