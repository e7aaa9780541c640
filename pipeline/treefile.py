"""A tree's JSON file. docs/formats.md describes the keys."""

import math
from collections.abc import Sized
from dataclasses import fields
from pathlib import Path
from typing import Any, get_args

from pipeline.errors import PipelineError
from pipeline.files import read_json, write_json
from pipeline.text import one_line
from pipeline.tree import Group, Kind, Tree, leaves_under

FORMAT = 1
_ALWAYS = {"left_out", "words"}
_KIND_BY_STEM = {"blogs": "blog", "words": "word"}


def save_tree(tree: Tree, path: Path) -> None:
    groups = [_filled(group) for group in tree.groups]
    write_json(path, {"format": FORMAT, **_filled(tree), "groups": groups})


def _filled(record: Tree | Group) -> dict[str, Any]:
    return {k: v for k, v in vars(record).items() if k in _ALWAYS or v not in (None, [], {})}


def load_tree(path: Path) -> Tree | None:
    """None if the file is JSON of another kind."""
    content = read_json(path)
    if not isinstance(content, dict) or not {"labels", "merges"} & content.keys():
        return None
    if content.get("format") != FORMAT:
        raise PipelineError(f"{path} is not a tree in format {FORMAT}; cluster again to replace it")
    try:
        tree = Tree(**{"kind": _KIND_BY_STEM.get(path.stem, "row"), **_known(Tree, content)})
        tree.labels = [one_line(label) for label in tree.labels]
        tree.merges = [(int(a), int(b), float(height), int(n)) for a, b, height, n in tree.merges]
        tree.groups = [Group(**_known(Group, group)) for group in content["groups"]]
        _check(tree)
    except (AttributeError, LookupError, OverflowError, TypeError, ValueError) as error:
        raise PipelineError(f"{path} is a damaged tree ({error}); cluster again") from error
    tree.order = tree.order or list(leaves_under(tree.merges, 2 * len(tree.merges)))
    return tree


def _known(record: type[Tree | Group], content: dict[str, Any]) -> dict[str, Any]:
    return {field.name: content[field.name] for field in fields(record) if field.name in content}


def _check(tree: Tree) -> None:
    count = len(tree.labels)
    leaves = list(range(count))
    merged = sorted(node for merge in tree.merges for node in merge[:2])
    if count < 2 or merged != list(range(2 * count - 2)):
        raise ValueError("its merges do not join its labels")
    for node, (first, second, height, _) in enumerate(tree.merges, count):
        if max(first, second) >= node or not math.isfinite(height):
            raise ValueError(f"merge {node - count + 1} is impossible")
    if sorted(leaf for group in tree.groups for leaf in group.members) != leaves:
        raise ValueError("its groups do not hold each leaf once")
    if not all(
        isinstance(g.id, int) and isinstance(g.name, str) and g.members for g in tree.groups
    ):
        raise ValueError("a group lacks a numeric id, a name or members")
    sizes: list[tuple[Sized, int]] = [
        (tree.sources, count),
        (tree.branch_words, 2 * count - 1),
        (tree.heatmap["shades"] if tree.heatmap else [], count),
        (tree.usage["heaviest"] if tree.usage else [], count),
        (tree.scatter["points"] if tree.scatter else [], count),
    ]
    if any(len(part) not in (0, size) for part, size in sizes) or sorted(tree.order) not in (
        [],
        leaves,
    ):
        raise ValueError("its parts are for different numbers of leaves")
    if tree.kind not in get_args(Kind):
        raise ValueError("its kind is unknown")
