"""Save and draw trees, and write the report."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import jinja2

from pipeline.console import Console
from pipeline.errors import PipelineError
from pipeline.files import prepare_folder, read_json, remove, write_text
from pipeline.render import captions
from pipeline.render.pictures import write_pictures
from pipeline.render.report import report_page
from pipeline.render.substitutes import Substitutes
from pipeline.settings import PICTURE_FORMATS, Settings
from pipeline.text import counted, shorten
from pipeline.tree import Tree
from pipeline.treefile import load_tree, save_tree

TOPICS = "topics.json"
SUMMARY = "index.json"
OWN_STEMS = {"blogs", "words", "topics", "index", "heatmap"}
_FORMATS = ("png", "svg")
_LISTED = 20
_DAMAGE = (AttributeError, LookupError, TypeError, ValueError, jinja2.TemplateError)


def publish(
    trees: dict[str, Tree], folder: Path, console: Console, warn: Callable[[str], None]
) -> None:
    substitutes = Substitutes()
    for stem, tree in console.progress(trees.items(), len(trees), "Drawing"):
        save_tree(tree, folder / f"{stem}.json")
        write_pictures(tree, folder, stem, _FORMATS, substitutes)
    for tree in trees.values():
        _describe(tree, console, list_groups=tree.kind != "word" or len(trees) == 1)
    if advice := substitutes.advice():
        warn(advice)


def withdraw(stem: str, folder: Path) -> None:
    for file_format in ("json", *PICTURE_FORMATS):
        remove(folder / f"{stem}.{file_format}")


def _describe(tree: Tree, console: Console, list_groups: bool) -> None:
    console.say(f"{captions.headline(tree)} ({captions.method(tree)}).")
    groups = sorted(tree.groups, key=lambda group: -len(group.members)) if list_groups else []
    for group in groups[:_LISTED]:
        console.say(f"{len(group.members):8,}  {shorten(group.name, 70)}")
    if len(groups) > _LISTED:
        console.say(f"{'':8}  and {counted(len(groups) - _LISTED, 'more group')}")
    for row in tree.left_out:
        console.warn(f"Left out {shorten(row['label'], 100)}: {row['reason']}.", new=False)


def write_report(
    folder: Path,
    blogs: Tree | None,
    words: Tree | None,
    topics: dict[str, Any],
    summary: dict[str, Any],
) -> Path:
    path = folder / "index.html"
    write_text(path, report_page(blogs, words, topics, summary))
    return path


def render_saved(settings: Settings, console: Console) -> None:
    folder = settings.output
    paths = [path for path in sorted(folder.glob("*.json")) if path.name not in (TOPICS, SUMMARY)]
    trees = {path.stem: tree for path in paths if (tree := _load(path, console))}
    if not trees:
        raise PipelineError(f"{folder} has no saved tree; run `python -m pipeline cluster` first")
    prepare_folder(folder)
    substitutes = Substitutes()
    formats = [settings.format] if settings.format else _FORMATS
    written = []
    try:
        for stem, tree in console.progress(trees.items(), len(trees), "Drawing"):
            in_use = f"{folder / stem}.json"
            written += write_pictures(tree, folder, stem, formats, substitutes)
        to_open = written[0]
        if trees.keys() & {"blogs", "words"}:
            in_use = f"{folder / TOPICS}, {SUMMARY} or a tree beside them"
            topics, summary = (_saved(folder / name) for name in (TOPICS, SUMMARY))
            to_open = write_report(folder, trees.get("blogs"), trees.get("words"), topics, summary)
    except _DAMAGE as error:
        raise PipelineError(f"{in_use} is damaged ({error!r}); run again to replace it") from error
    if advice := substitutes.advice():
        console.warn(advice, new=False)
    console.say(f"Drew {', '.join(path.name for path in written)}.")
    console.say(f"Open {to_open}")


def _saved(path: Path) -> Any:
    return read_json(path) if path.exists() else {}


def _load(path: Path, console: Console) -> Tree | None:
    try:
        return load_tree(path)
    except PipelineError as error:
        if path.stem in OWN_STEMS:
            raise
        console.warn(f"Skipped: {error}")
        return None
