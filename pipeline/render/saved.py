"""Results as JSON files. docs/formats.md describes the keys."""

import json
import math
import re
from collections.abc import Sequence, Sized
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from pipeline._util.files import MEGABYTE, read_bytes
from pipeline._util.text import one_line
from pipeline.cluster.tree import CellMap, Merge, Tree, leaves_under
from pipeline.errors import PipelineError

T = TypeVar("T")

TREE_FORMAT = 1
_ALWAYS = {"left_out", "words"}
_KIND_BY_STEM = {"blogs": "blog", "words": "word"}


def to_json(record: object) -> bytes:
    """One key to a line: easy to look through, and small however large the tree."""
    content = vars(record)
    if isinstance(record, Tree):
        content = msgspec.to_builtins(record)
        parts: dict[str, Any] = {"groups": [_filled(group) for group in content["groups"]]}
        parts |= {"method": _filled(content["method"])} if record.method else {}
        content = {"format": TREE_FORMAT, **_filled(content), **parts}
    lines = (b'"%s": %s' % (key.encode(), msgspec.json.encode(v)) for key, v in content.items())
    return b"{\n" + b",\n".join(lines) + b"\n}\n"


def _filled(record: dict[str, Any]) -> dict[str, Any]:
    return {k: v for k, v in record.items() if k in _ALWAYS or v not in (None, (), [], "")}


def read_json(path: Path) -> Any:
    try:
        return json.loads(read_bytes(path, "saved result", 200 * MEGABYTE))
    except (ValueError, RecursionError) as error:
        raise PipelineError(
            f"{path} is not valid JSON ({error}); delete it and run again"
        ) from error


def load(path: Path, kind: type[T]) -> T | None:
    """None if there is no such file."""
    return _converted(read_json(path), kind, path) if path.exists() else None


def _converted(content: object, kind: type[T], path: Path) -> T:
    try:
        return msgspec.convert(content, kind, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise PipelineError(f"{path} is damaged ({error}); run again to replace it") from error


def is_tree(content: object) -> bool:
    return isinstance(content, dict) and {"format", "merges"} <= content.keys()


def load_tree(path: Path) -> Tree | None:
    """None if the file is JSON of another kind."""
    content = read_json(path)
    if not isinstance(content, dict) or not {"labels", "merges"} & content.keys():
        return None
    if content.get("format") != TREE_FORMAT:
        raise PipelineError(
            f"{path} is not a tree in format {TREE_FORMAT}; cluster again to replace it"
        )
    tree = _converted({"kind": _KIND_BY_STEM.get(path.stem, "row"), **content}, Tree, path)
    if fault := _fault_of_shape(tree) or _fault_of_parts(tree):
        raise PipelineError(f"{path} is a damaged tree ({fault}); cluster again")
    order = tree.order or tuple(leaves_under(tree.merges, 2 * len(tree.merges)))
    return replace(tree, labels=tuple(map(one_line, tree.labels)), order=order)


def _fault_of_merges(merges: Sequence[Merge], count: int) -> str | None:
    if sorted(node for merge in merges for node in merge[:2]) != list(range(2 * count - 2)):
        return "its merges do not join its labels"
    for node, (first, second, height, _) in enumerate(merges, count):
        if max(first, second) >= node or not math.isfinite(height):
            return f"merge {node - count + 1} is impossible"
    return None


def _fault_of_cells(cells: CellMap | None) -> str | None:
    if cells is None:
        return None
    is_whole = (
        cells.labels
        and sorted(cells.order) == list(range(len(cells.labels)))
        and 0 < cells.high - cells.low < math.inf
        and len(set(map(len, cells.shades))) == 1
        and all(re.fullmatch("(?:[0-9a-f]{2})+", row) for row in cells.shades)
    )
    return (
        _fault_of_merges(cells.merges, len(cells.labels))
        if is_whole
        else "its heat map is not whole"
    )


def _fault_of_shape(tree: Tree) -> str | None:
    count = len(tree.labels)
    if fault := _fault_of_merges(tree.merges, max(count, 2)) or _fault_of_cells(tree.cells):
        return fault
    members = sorted(leaf for group in tree.groups for leaf in group.members)
    if members != list(range(count)) or not all(group.members for group in tree.groups):
        return "its groups do not hold each leaf once"
    return None if sorted(tree.order) in ([], members) else "its order does not list each leaf once"


def _fault_of_parts(tree: Tree) -> str | None:
    count, heatmap, usage, scatter = len(tree.labels), tree.heatmap, tree.usage, tree.scatter
    sizes: list[tuple[Sized, int]] = [(tree.sources or tree.labels, count)]
    sizes += [(tree.branch_words, 2 * count - 1)] if tree.branch_words else []
    sizes += [(usage.totals, count), (usage.heaviest, count)] if usage else []
    sizes += [(tree.sites, count)] if tree.sites else []
    sizes += [(scatter.points, count)] if scatter else []
    if heatmap:
        sizes += [(heatmap.shades, count)]
        sizes += [(row, len(heatmap.words)) for row in (heatmap.groups, *heatmap.shades)]
        is_shaded = set("".join(heatmap.shades)) <= set("0123456789")
        if not is_shaded or not set(heatmap.groups) <= {group.id for group in tree.groups}:
            return "its heat map has unknown shades or groups"
    if scatter and not all(math.isfinite(x + y) for x, y in scatter.points):
        return "a point is not finite"
    if any(len(part) != size for part, size in sizes):
        return "its parts are for different numbers of leaves"
    return None
