"""Lay out the dendrogram and the heat map. Nothing is drawn here."""

import math
from collections.abc import Iterator

from pipeline._util.text import counted
from pipeline.cluster.tree import Group, Tree, leaves_under
from pipeline.render import captions
from pipeline.render.branches import MOST_LEAVES, ROWS_WHEN_FOLDED, Branches
from pipeline.render.drawing import Drawing, Line, Shape, Text, box, ticks
from pipeline.render.fonts import fitted, fitted_apart, room_for

MARGIN = 24
HEADING = 76  # The room that a title and its subtitle take.
ROW = 19
_TREE_WIDTH = 440
_LABEL_ROOM = 340
_NAME_ROOM = 340
_CELL = 17
_HEATMAP_ROWS = 150
_SLANT = 60


def start_drawing(title: str, subtitle: str, width: float, height: float) -> Drawing:
    needed = max(room_for(title, 20, bold=True), room_for(subtitle, 13)) + 2 * MARGIN
    heading = [Text(MARGIN, 38, title, 20, bold=True), Text(MARGIN, 60, subtitle, 13, "muted")]
    return Drawing(title, math.ceil(max(width, needed)), math.ceil(height), [*heading])


def dendrogram(tree: Tree) -> Drawing:
    branches = Branches(tree, MOST_LEAVES, ROWS_WHEN_FOLDED)
    labels = fitted_apart(map(branches.label, branches.rows), _LABEL_ROOM, 13)
    left = MARGIN + 16
    edge = left + _TREE_WIDTH
    names_left = edge + max(room_for(label, 13) for label in labels) + 20
    width = names_left + _room_for_names(branches) + MARGIN
    top = HEADING + 50
    bottom = top + ROW * len(labels)
    drawing = start_drawing(
        captions.headline(tree), captions.subtitle(tree), width, bottom + MARGIN
    )
    marks = drawing.marks
    marks.append(Text(left, top - 32, "← joined here: less alike", 12, "muted"))
    marks.append(Text(edge, top - 32, "joined here: more alike →", 12, "muted", anchor="end"))
    for value, label in ticks(0, branches.tallest, 5 if branches.tallest < 1e6 else 4):
        x = edge - _TREE_WIDTH * value / branches.tallest
        marks.append(Line([(x, top - 6), (x, bottom)], "grid"))
        marks.append(Text(x, top - 11, label, 11, "muted", anchor="middle"))
    for group, start, rows in branches.stretches():
        band = (edge + 2, top + start * ROW + 1, drawing.width - MARGIN - edge - 2, rows * ROW - 2)
        marks.append(box(*band, branches.group_colours[group.id], 0.12))
    marks += branches.marks(left, _TREE_WIDTH, top, ROW)
    marks += (Text(edge + 8, top + row * ROW + 14, label) for row, label in enumerate(labels))
    marks += _group_names(branches, names_left, top)
    return drawing


def sheet_tops(tree: Tree, most_rows: int) -> list[int]:
    """Where its dendrogram may be cut into pages: between rows, and between groups if it can."""
    branches = Branches(tree, MOST_LEAVES, ROWS_WHEN_FOLDED)
    starts, rows = [start for _, start, _ in branches.stretches()], [0]
    while (last := rows[-1] + most_rows) < len(branches.rows):
        rows.append(max((n for n in starts if last - most_rows // 3 <= n <= last), default=last))
    return [HEADING, *(HEADING + 50 + ROW * row for row in rows[1:])]


def _room_for_names(branches: Branches) -> float:
    names = (room_for(group.name[:200], 14, bold=True) for group, *_ in branches.stretches())
    lines = (room_for(_second_line(g, branches)[:200], 12) for g, *_ in branches.stretches())
    return min(max([100, *names, *lines]), _NAME_ROOM) + 18


def _second_line(group: Group, branches: Branches) -> str:
    size = counted(len(group.members), branches.tree.kind)
    return f"{size}: {group.phrases}" if group.phrases else size


def _group_names(branches: Branches, left: float, top: float) -> Iterator[Shape | Text]:
    for group, start, rows in branches.stretches():
        y = top + start * ROW
        yield box(left, y + 1, 4, rows * ROW - 2, branches.group_colours[group.id])
        yield Text(
            left + 12, y + 14.5, fitted(group.name, _NAME_ROOM, 14, bold=True), 14, bold=True
        )
        if rows > 1:
            yield Text(
                left + 12,
                y + ROW + 13,
                fitted(_second_line(group, branches), _NAME_ROOM, 12),
                12,
                "muted",
            )


def heatmap(tree: Tree) -> Drawing:
    assert tree.heatmap
    branches = Branches(tree, _HEATMAP_ROWS, _HEATMAP_ROWS)
    labels = fitted_apart(map(branches.label, branches.rows), 240, 12)
    words = fitted_apart(tree.heatmap.words, 150, 12)
    edge = MARGIN + 130
    left = edge + max(room_for(label, 12) for label in labels) + 12
    right = left + _CELL * len(words)
    longest = max([40, *(room_for(word, 12) for word in words)])
    top = HEADING + longest * math.sin(math.radians(_SLANT)) + 22
    bottom = top + ROW * len(labels)
    width = right + 8 + _room_for_names(branches) + MARGIN
    title = "Why the blogs sit together: who uses each group's words"
    drawing = start_drawing(title, captions.subtitle(tree), width, bottom + 36 + MARGIN)
    marks = drawing.marks
    for column, (word, group_id) in enumerate(zip(words, tree.heatmap.groups, strict=True)):
        x = left + column * _CELL
        marks.append(box(x, top - 7, _CELL, 4, branches.group_colours[group_id]))
        marks.append(Text(x + _CELL / 2 + 2, top - 12, word, 12, angle=_SLANT))
    for row, node in enumerate(branches.rows):
        y = top + row * ROW
        marks.append(Text(edge + 6, y + 14, labels[row], 12))
        shades = [tree.heatmap.shades[leaf] for leaf in leaves_under(tree.merges, node)]
        for column, digits in enumerate(zip(*shades, strict=True)):
            if shade := round(sum(map(int, digits)) / len(digits)):
                marks.append(
                    box(left + column * _CELL, y + 1, _CELL - 1, ROW - 1, "ink", _opacity(shade))
                )
    for _, start, rows in branches.stretches():
        y = top + (start + rows) * ROW + 0.5
        marks.append(Line([(edge + 6, y), (right + 8, y)], "grid"))
    marks += branches.marks(MARGIN, edge - MARGIN, top, ROW)
    marks += _group_names(branches, right + 8, top)
    marks += (
        box(MARGIN + n * _CELL, bottom + 16, _CELL - 1, 14, "ink", _opacity(2 * n + 1))
        for n in range(5)
    )
    legend = "The stronger the square, the more the blog uses the word."
    marks.append(Text(MARGIN + 5 * _CELL + 8, bottom + 28, legend, 12, "muted"))
    return drawing


def _opacity(shade: int) -> float:
    return round(0.04 + 0.86 * math.pow(shade / 9, 1.5), 2)
