"""Results as text for other programs. Tables are safe in a spreadsheet."""

import csv
import io
import re
from collections.abc import Sequence

from pipeline._util.arrays import Table
from pipeline.cluster.tree import Merge, Tree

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
