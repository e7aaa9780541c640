"""Lay out a two-column table as points in the plane."""

import math

from pipeline._util.text import counted
from pipeline.cluster.tree import Group, Tree
from pipeline.render import captions
from pipeline.render.colours import group_colours
from pipeline.render.drawing import Drawing, Line, Point, Shape, Text, box, ticks
from pipeline.render.fonts import fitted, room_for
from pipeline.render.layout import HEADING, MARGIN, start_drawing

_WIDTH, _HEIGHT = 640, 520
_LEGEND_ROWS = 22
_MARKERS = (
    (10, 0, 1),
    (3, 90, 1.3),
    (4, 45, 1.2),
    (4, 0, 1.25),
    (3, 270, 1.3),
)  # Sides, turn, size.


def scatter(tree: Tree) -> Drawing:
    assert tree.scatter
    points, names = tree.scatter.points, tree.scatter.axes
    (x_low, x_high), (y_low, y_high) = (_span([p[axis] for p in points]) for axis in (0, 1))
    y_ticks = ticks(y_low, y_high, 8)
    left = MARGIN + 30 + max(room_for(label, 12) for _, label in y_ticks)
    top, bottom, right = HEADING + 8, HEADING + 8 + _HEIGHT, left + _WIDTH

    def place(x: float, y: float) -> Point:
        across, up = (x - x_low) / (x_high - x_low), (y - y_low) / (y_high - y_low)
        return left + _WIDTH * across, bottom - _HEIGHT * up

    groups = sorted(tree.groups, key=lambda group: -len(group.members))
    listed = sorted(groups[:_LEGEND_ROWS], key=lambda group: group.id)
    legend = [fitted(f"{g.name}: {counted(len(g.members), 'point')}", 300, 13) for g in listed]
    if len(groups) > len(listed):
        legend.append(f"and {counted(len(groups) - len(listed), 'smaller group')}")
    width = right + 44 + max(room_for(line, 13) for line in legend) + MARGIN
    title = f"{counted(len(points), 'point')} in {counted(len(groups), 'group')}"
    drawing = start_drawing(title, captions.subtitle(tree), width, bottom + 50 + MARGIN)
    drawing.has_slopes = True
    marks = drawing.marks
    marks.append(box(left, top, _WIDTH, _HEIGHT, "grid", 0.2))
    for value, label in ticks(x_low, x_high):
        x = place(value, 0)[0]
        marks += [
            Line([(x, top), (x, bottom)], "grid"),
            Text(x, bottom + 19, label, 12, "muted", anchor="middle"),
        ]
    for value, label in y_ticks:
        y = place(0, value)[1]
        marks += [
            Line([(left, y), (right, y)], "grid"),
            Text(left - 8, y + 4, label, 12, "muted", anchor="end"),
        ]
    marks += [
        Line([(left, top), (left, bottom), (right, bottom)], "muted"),
        Text(left + _WIDTH / 2, bottom + 46, fitted(names[0], _WIDTH, 14), 14, anchor="middle"),
        Text(
            MARGIN + 12,
            top + _HEIGHT / 2,
            fitted(names[1], _HEIGHT, 14),
            14,
            anchor="middle",
            angle=90,
        ),
    ]
    colours = group_colours(tree, alone=False)
    radius = 3.5 if len(points) <= 2000 else 2
    for group in groups:  # Small groups last, so that they are not buried.
        spots = dict.fromkeys(
            (round(2 * x) / 2, round(2 * y) / 2)
            for x, y in (place(*points[m]) for m in group.members)
        )
        marks += (_marker(group, colours[group.id], spot, radius) for spot in spots)
    marks += (
        _marker(group, colours[group.id], (right + 26, top + 10 + 22 * row), 5)
        for row, group in enumerate(listed)
    )
    marks += (Text(right + 40, top + 15 + 22 * row, line) for row, line in enumerate(legend))
    return drawing


def _span(values: list[float]) -> tuple[float, float]:
    low, high = min(values), max(values)
    padding = max((high - low) * 0.04, abs(high) * 1e-12) if high > low else abs(high) * 0.1 or 1
    return low - padding, high + padding


def _marker(group: Group, colour: str, centre: Point, radius: float) -> Shape:
    sides, turn, size = _MARKERS[(group.id - 1) % len(_MARKERS)]
    angles = (math.radians(turn + 360 * corner / sides) for corner in range(sides))
    x, y = centre
    corners = [(x + radius * size * math.cos(a), y - radius * size * math.sin(a)) for a in angles]
    return Shape(corners, colour)
