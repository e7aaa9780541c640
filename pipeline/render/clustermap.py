"""Lay out a table's heat map, with the tree of its rows, that of its columns and a colour scale."""

import math
from collections.abc import Callable, Iterator, Sequence

from PIL import Image, ImageOps

from pipeline._util.text import counted
from pipeline.cluster.tree import CellMap, Merge, Tree, owners
from pipeline.render import captions
from pipeline.render.colours import group_colours
from pipeline.render.drawing import Bitmap, Drawing, Line, Point, Text, box, ticks
from pipeline.render.fonts import fitted, fitted_apart, room_for
from pipeline.render.layout import HEADING, MARGIN, start_drawing

_ROW_TREE, _COLUMN_TREE = 170, 100
_LABEL = 13  # The room that one name needs.
_MOST_SIDE = 1400  # Up to which every row or column gets that room.
_DENSE_SIDE = 900
_FINEST_BRANCH = 6  # Pixels. A narrower one is drawn as a single line.
_LEGEND_GROUPS = 24
_ONE_WAY = ("#fcfbf4", "#4ba3b5", "#10204f")
_BOTH_WAYS = ("#1f5fa8", "#fbfaf7", "#b3261e")


def clustermap(tree: Tree) -> Drawing:
    cells = tree.cells
    assert cells
    rows, columns = len(tree.labels), len(cells.labels)
    width, height = _side(columns, 48), _side(rows, 24)
    left, top = MARGIN + _ROW_TREE + 16, HEADING + 10 + _COLUMN_TREE + 4
    row_names = _names(tree.labels, tree.order, height, 260)
    column_names = _names(cells.labels, cells.order, width, 160)
    bottom = top + height + max(room_for(name, 11) for _, name in column_names) + 26
    right = left + width + max(room_for(name, 11) for _, name in row_names) + 28
    colours = group_colours(tree)
    largest = sorted(tree.groups, key=lambda group: -len(group.members))[:_LEGEND_GROUPS]
    largest.sort(key=lambda group: group.id)
    legend = {g.id: f"{fitted(g.name, 200, 12)} ({len(g.members):,})" for g in largest}
    notes = list(_notes(tree, cells, len(row_names) < rows or len(column_names) < columns))
    across = "row" if tree.kind == "column" else "column"
    title = f"{captions.headline(tree)}, by {counted(cells.of_columns, across)}"
    drawing = start_drawing(
        title,
        captions.subtitle(tree),
        max(right + max(room_for(text, 12) for text in legend.values()) + 16, 560) + MARGIN,
        max(bottom, top + 18 * len(legend) + 20) + 16 * len(notes) + MARGIN,
    )
    marks = drawing.marks
    marks.append(Bitmap(left, top, width, height, _coloured(cells, cells.shades)))
    marks += (Text(left + width + 5, top + y + 4, name, 11) for y, name in row_names)
    marks += (
        Text(left + x + 4, top + height + 5, name, 11, anchor="end", angle=90)
        for x, name in column_names
    )
    node_colours = [colours[group.id] if group else "alone" for group in owners(tree)]
    marks += _branches(
        tree.merges, tree.order, height, node_colours,
        lambda along, up: (left - 16 - up * _ROW_TREE, top + along),
    )  # fmt: skip
    marks += _branches(
        cells.merges, cells.order, width, ["alone"] * (2 * columns),
        lambda along, up: (left + along, top - 4 - up * _COLUMN_TREE),
    )  # fmt: skip
    place = {leaf: number for number, leaf in enumerate(tree.order)}
    for group in tree.groups:
        start, size = min(place[leaf] for leaf in group.members), len(group.members)
        y, extent = top + height * start / rows, height * size / rows
        marks.append(box(left - 13, y, 10, extent - (extent > 4), colours[group.id]))
    for number, (group_id, text) in enumerate(legend.items()):
        marks.append(box(right, top + 18 * number + 1, 10, 10, colours[group_id]))
        marks.append(Text(right + 16, top + 18 * number + 10, text, 12))
    marks += _scale(cells, MARGIN, HEADING + 30)
    first_note = drawing.height - MARGIN - 16 * (len(notes) - 1)
    marks += (Text(MARGIN, first_note + 16 * n, note, 12, "muted") for n, note in enumerate(notes))
    return drawing


def _side(count: int, roomy: int) -> int:
    if count * _LABEL > _MOST_SIDE:
        return _DENSE_SIDE
    return count * min(max(_DENSE_SIDE * 2 // 3 // count, _LABEL), roomy * (1 + (count < 6)))


def _names(
    labels: Sequence[str], order: Sequence[int], side: int, room: int
) -> list[tuple[float, str]]:
    """As many as fit, each with its place along the side."""
    step = math.ceil(_LABEL * len(order) / side)
    places = range(step // 2, len(order), step)
    shown = fitted_apart((labels[order[n]] for n in places), room, 11)
    return [(side * (n + 0.5) / len(order), text) for n, text in zip(places, shown, strict=True)]


def _notes(tree: Tree, cells: CellMap, skips_names: bool) -> Iterator[str]:
    if len(cells.labels) < cells.of_columns:
        yield f"Shown are the {len(cells.labels):,} columns that vary most."
    if len(cells.shades) < len(tree.labels) or len(cells.shades[0]) < 2 * len(cells.labels):
        yield "A point shows the mean of neighbouring cells."
    if skips_names:
        yield "Only some names fit."


def _coloured(cells: CellMap, shades: Sequence[str]) -> Image.Image:
    low, middle, high = _BOTH_WAYS if cells.low == -cells.high else _ONE_WAY
    image = Image.frombytes("P", (len(shades[0]) // 2, len(shades)), bytes.fromhex("".join(shades)))
    greys = Image.frombytes("L", (256, 1), bytes(range(256)))
    image.putpalette(ImageOps.colorize(greys, low, high, middle).tobytes())
    return image


def _scale(cells: CellMap, left: float, top: float) -> Iterator[Bitmap | Line | Text]:
    width = _ROW_TREE - 30
    yield Text(left, top - 6, "Value", 12, "muted")
    yield Bitmap(left, top, width, 14, _coloured(cells, [bytes(range(256)).hex()]))
    for value, label in ticks(cells.low, cells.high, 4 if max(-cells.low, cells.high) < 1e4 else 3):
        x = left + width * (value - cells.low) / (cells.high - cells.low)
        yield Line([(x, top + 14), (x, top + 18)], "muted")
        yield Text(x, top + 30, label, 11, "muted", anchor="middle")


def _branches(
    merges: Sequence[Merge],
    order: Sequence[int],
    side: int,
    colours: Sequence[str],
    point: Callable[[float, float], Point],
) -> Iterator[Line]:
    leaves = len(order)
    tallest = max((merge[2] for merge in merges), default=0) or 1
    along, up = [0.0] * leaves, [0.0] * leaves
    for place, leaf in enumerate(order):
        along[leaf] = side * (place + 0.5) / leaves
    drawn = set()
    for node, (first, second, height, size) in enumerate(merges, leaves):
        is_drawn = side * size / leaves >= _FINEST_BRANCH
        along.append((along[first] + along[second]) / 2)
        up.append(height / tallest * is_drawn)
        corners = [(first, up[first]), (first, up[node]), (second, up[node]), (second, up[second])]
        points = [point(along[child], level) for child, level in corners]
        pixels = tuple((round(x), round(y)) for x, y in points)
        if is_drawn and pixels not in drawn:  # A long chain repeats itself.
            drawn.add(pixels)
            yield Line(points, colours[node])
