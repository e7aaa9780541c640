"""Results as text for other programs. Tables are safe in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import fields
from pathlib import Path

from pipeline._util.table import Table
from pipeline._util.text import one_line, shorten
from pipeline._util.time import timestamp
from pipeline.cluster.tree import Merge, Tree
from pipeline.types import PostRecord, Trend

LONGEST_CELL = 32_000  # A spreadsheet spills a longer one over the next rows.
# A spreadsheet would take a cell that starts so for a formula or a quotation.
ACTIVE_STARTS = ("=", "+", "-", "@", '"', "'")


def _inert(text: str) -> str:
    return f"'{text}" if text.startswith(ACTIVE_STARTS) else text


def counts_text(table: Table) -> bytes:
    lines = ["\t".join(["Source", *table.columns]).encode()]
    for label, row in zip(table.labels, table.values, strict=True):
        cells = ["0"] * len(row)
        (used,) = row.nonzero()
        for column, count in zip(used.tolist(), row[used].tolist(), strict=True):
            cells[column] = str(count)
        lines.append("\t".join([_inert(label), *cells]).encode())
    return b"\n".join([*lines, b""])


def groups_csv(tree: Tree) -> bytes:
    """In the order of the labels."""
    group_of = {leaf: group for group in tree.groups for leaf in group.members}
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["label", "group", "name"])
    for leaf, label in enumerate(tree.labels):
        writer.writerow([_inert(label), group_of[leaf].id, _inert(group_of[leaf].name)])
    return text.getvalue().encode()


def trend_csv(trend: Trend) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["query", "week", "posts", "blogs"])
    for one in trend.series:
        counts = zip(trend.weeks, one.posts, one.blogs, strict=True)
        writer.writerows([_inert(one.query), *row] for row in counts)
    return text.getvalue().encode()


def write_posts(path: Path, posts: Iterable[PostRecord]) -> int:
    """Returns how many. Without the byte order mark, a spreadsheet would not take it for UTF-8."""
    count = 0
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(column.name for column in fields(PostRecord))
        for count, post in enumerate(posts, 1):  # noqa: B007
            cells = vars(post) | {"date": timestamp(int(post.date.timestamp()))}
            writer.writerow(
                _inert(shorten(one_line(cell), LONGEST_CELL)) if isinstance(cell, str) else cell
                for cell in cells.values()
            )
    return count


def newick(merges: Sequence[Merge], labels: Sequence[str], order: Sequence[int]) -> str:
    """A branch is as long as the step in height from its node to the one above."""
    heights = [0.0] * len(labels) + [merge[2] for merge in merges]
    firsts = sorted(range(len(order)), key=order.__getitem__)
    for first, second, *_ in merges:
        firsts.append(min(firsts[first], firsts[second]))
    parts = []
    waiting: list[int | str] = [";", len(heights) - 1]
    while waiting:
        node = waiting.pop()
        if isinstance(node, str):
            parts.append(node)
        elif node < len(labels):
            is_plain = re.fullmatch(r"[A-Za-z0-9.+-]+", labels[node])  # A bare _ reads as a space.
            parts.append(labels[node] if is_plain else "'" + labels[node].replace("'", "''") + "'")
        else:
            upper, lower = sorted(merges[node - len(labels)][:2], key=firsts.__getitem__)
            steps = [f":{heights[node] - heights[child]:.12g}" for child in (upper, lower)]
            waiting += [steps[1] + ")", lower, steps[0] + ",", upper, "("]
    return "".join(parts)
