"""Where a tree's branches go: root on the left, a row for each leaf or folded branch."""

import heapq
from collections.abc import Iterator
from itertools import groupby

from pipeline._util.text import counted
from pipeline.cluster.tree import Group, Tree, owners
from pipeline.render.colours import ALONE, group_colours
from pipeline.render.drawing import Line, Shape

MOST_LEAVES = 400  # At twice the density, a picture of this many rows stays under 16,384 px.
ROWS_WHEN_FOLDED = 240


class Branches:
    def __init__(self, tree: Tree, most_leaves: int, rows_when_folded: int) -> None:
        self.tree = tree
        self.leaves = len(tree.labels)
        self.owners = owners(tree)
        self.heights = [0.0] * self.leaves + [max(merge[2], 0.0) for merge in tree.merges]
        self.tallest = max(self.heights) or 1.0
        self.sizes = [1] * self.leaves
        self.group_colours = group_colours(tree)
        self.first_places = sorted(range(self.leaves), key=tree.order.__getitem__)
        for first, second, *_ in tree.merges:
            self.sizes.append(self.sizes[first] + self.sizes[second])
            self.first_places.append(min(self.first_places[first], self.first_places[second]))
        self.opened, rows = self._open(
            self.leaves if self.leaves <= most_leaves else rows_when_folded
        )
        self.rows = sorted(rows, key=self.first_places.__getitem__)

    def _open(self, rows: int) -> tuple[list[int], list[int]]:
        """Open the branches that hold several groups first, then the largest and most varied."""
        opened: list[int] = []
        closed = [(False, 0.0, 0, len(self.sizes) - 1)]
        while len(closed) < rows:
            node = heapq.heappop(closed)[-1]
            opened.append(node)
            for child in self.tree.merges[node - self.leaves][:2]:
                size, in_group = self.sizes[child], self.owners[child] is not None
                heapq.heappush(closed, (in_group, -size * self.heights[child], -size, child))
        return sorted(opened), [entry[-1] for entry in closed]

    def colour(self, node: int) -> str:
        group = self.owners[node]
        return self.group_colours[group.id] if group else ALONE

    def label(self, node: int) -> str:
        if node < self.leaves:
            return self.tree.labels[node]
        words = self.tree.branch_words[node][:2] if self.tree.branch_words else ()
        return counted(self.sizes[node], self.tree.kind) + (
            f": {', '.join(words)}" if words else ""
        )

    def stretches(self) -> Iterator[tuple[Group, int, int]]:
        """Each group with its first row and its number of rows."""
        start = 0
        for group, rows in groupby(self.owners[node] for node in self.rows):
            count = len(list(rows))
            if group:
                yield group, start, count
            start += count

    def marks(self, left: float, width: float, top: float, step: float) -> Iterator[Line | Shape]:
        """Leaves end at the right edge, which no height can pass, however heights fall."""

        def x(node: int) -> float:
            return left + width * (1 - self.heights[node] / self.tallest)

        y = {node: top + (row + 0.5) * step for row, node in enumerate(self.rows)}
        for node in self.rows:
            if node >= self.leaves:
                edge, half = left + width, step * 0.36
                corners = [(x(node), y[node]), (edge, y[node] - half), (edge, y[node] + half)]
                yield Shape(corners, self.colour(node), 0.6)
        for node in self.opened:
            first, second = self.tree.merges[node - self.leaves][:2]
            y[node] = (y[first] + y[second]) / 2
            group = self.owners[node]
            path = [
                (x(first), y[first]),
                (x(node), y[first]),
                (x(node), y[second]),
                (x(second), y[second]),
            ]
            yield Line(path, self.colour(node), 2 if group else 1)
