"""Lay out counts by week: the subjects beside their tree, and the series of `trend`."""

from collections.abc import Callable
from dataclasses import replace

from pipeline._util.text import counted
from pipeline._util.time import long_date
from pipeline.cluster.tree import Group, Tree, leaves_under
from pipeline.render.branches import Branches
from pipeline.render.colours import GROUP_COLOURS
from pipeline.render.drawing import Drawing, Line, Text, box, ticks
from pipeline.render.fonts import fitted, room_for
from pipeline.render.layout import HEADING, MARGIN, start_drawing
from pipeline.render.templating import short_date
from pipeline.types import SubjectWeeks, Trend

Drawable = Callable[[str], str]  # Gives a text, or what stands in for it where a font is missing.
_ROW, _BAR, _TREE, _NAMES = 46, 44, 150, 330
_MOST_WEEKS = 53  # A few stray old posts would squeeze them to nothing.
_CHART_WIDTH, _CHART_HEIGHT = 720, 110


def subjects_tree(found: SubjectWeeks, drawable: Drawable) -> Drawing:
    subjects, merges = found.subjects, found.merges
    order = tuple(leaves_under(merges, 2 * len(merges))) if subjects else ()
    left, top = MARGIN + _TREE + _NAMES + 24, HEADING + 30
    drawing = start_drawing(
        f"What your blogs are writing about: {counted(len(subjects), 'subject')}",
        f"Posts in each week up to {long_date(found.as_of)}. Close subjects join first.",
        left + _BAR * len(found.weeks) + 70 + MARGIN,
        top + _ROW * len(subjects) + MARGIN,
    )
    marks = drawing.marks
    for column, week in enumerate(found.weeks):
        marks.append(
            Text(
                left + (column + 0.5) * _BAR,
                top - 8,
                short_date(week),
                11,
                "muted",
                anchor="middle",
            )
        )
    if merges:
        groups = tuple(Group(s.id, s.name, (), (leaf,)) for leaf, s in enumerate(subjects))
        tree = Tree(tuple(s.name for s in subjects), merges, groups, order=order)
        marks += Branches(tree, len(subjects), len(subjects)).marks(MARGIN, _TREE, top, _ROW)
    for row, subject in enumerate(subjects[leaf] for leaf in order):
        x, y, colour = (
            MARGIN + _TREE + 8,
            top + row * _ROW,
            f"g{(subject.id - 1) % len(GROUP_COLOURS)}",
        )
        about = ": ".join(filter(None, (counted(subject.blogs, "blog"), ", ".join(subject.words))))
        marks.append(
            Text(x, y + 22, fitted(drawable(subject.name), _NAMES, 14, bold=True), 14, bold=True)
        )
        marks.append(Text(x, y + 38, fitted(drawable(about), _NAMES, 12), 12, "muted"))
        marks.append(
            Line([(left, y + _ROW - 4), (left + _BAR * len(found.weeks), y + _ROW - 4)], "grid")
        )
        for column, count in enumerate(subject.counts):
            height, middle = 24 * count / max(subject.counts), left + (column + 0.5) * _BAR
            if count:
                marks.append(box(middle - 15, y + _ROW - 4 - height, 30, height, colour))
                marks.append(
                    Text(middle, y + _ROW - 7 - height, f"{count:,}", 10, "muted", anchor="middle")
                )
        if subject.trend != "steady":
            marks.append(
                Text(left + _BAR * len(found.weeks) + 10, y + 34, subject.trend, 13, bold=True)
            )
    return drawing


def trend_chart(trend: Trend, drawable: Drawable) -> Drawing:
    """A panel for each query, all on one scale."""
    last = slice(-_MOST_WEEKS, None)
    series = tuple(
        replace(one, posts=one.posts[last], blogs=one.blogs[last]) for one in trend.series
    )
    trend = Trend(trend.weeks[last], series)
    most = max(max(max(one.posts) for one in trend.series), 3)
    left, panel = MARGIN + room_for(f"{most:,}", 11) + 8, _CHART_HEIGHT + 66
    drawing = start_drawing(
        "Posts by week",
        "A bar is the posts of the week from that Monday. Its darker part is how many blogs.",
        left + _CHART_WIDTH + 2 * MARGIN,
        HEADING + panel * len(trend.series) + 6,
    )
    marks, step = drawing.marks, _CHART_WIDTH / len(trend.weeks)
    for number, one in enumerate(trend.series):
        base, colour = HEADING + number * panel + 30 + _CHART_HEIGHT, f"g{number}"
        title = (
            f"{fitted(drawable(one.query), 500, 14, bold=True)}: {counted(sum(one.posts), 'post')}"
        )
        marks.append(Text(MARGIN, base - _CHART_HEIGHT - 14, title, 14, bold=True))
        for value, label in ticks(0, most, 3):
            y = base - _CHART_HEIGHT * value / most
            marks.append(Line([(left, y), (left + _CHART_WIDTH, y)], "grid"))
            marks.append(Text(left - 6, y + 4, label, 11, "muted", anchor="end"))
        for column, week in enumerate(trend.weeks):
            x = left + column * step
            for count, opacity in (one.posts[column], 0.4), (one.blogs[column], 1):
                if height := _CHART_HEIGHT * count / most:
                    marks.append(
                        box(
                            x + 0.1 * step,
                            base - height,
                            max(0.8 * step, 1),
                            height,
                            colour,
                            opacity,
                        )
                    )
            if (len(trend.weeks) - 1 - column) % -(-len(trend.weeks) // 8) == 0:
                label = f"{short_date(week)} {week.year}"
                marks.append(Text(x + step / 2, base + 16, label, 11, "muted", anchor="middle"))
    return drawing
