"""The feed list as OPML, with the groups as folders."""

from dataclasses import dataclass
from pathlib import Path

from pipeline._util.files import write_bytes
from pipeline.blogs.listed import Blog
from pipeline.config import Config
from pipeline.errors import PipelineError
from pipeline.feeds.opml import Outline, to_opml
from pipeline.render.saved import load_tree
from pipeline.store.past import Grouping


@dataclass(frozen=True)
class Exported:
    feeds: int
    folders: int
    left_out: tuple[str, ...]  # Local files, which OPML cannot name.
    posts: int | None = None  # For a CSV.


def refuse_unsafe_target(path: Path, config: Config) -> None:
    """For a file that holds feed addresses, or the text of private feeds."""
    if path.resolve() in (config.feeds.resolve(), config.store.resolve()):
        raise PipelineError(f"{path} is the feed list or the store; name another file")
    if path.resolve().is_relative_to(config.output.resolve()):
        raise PipelineError(
            f"{path} would put what is private under {config.output}, which may be published; "
            "name another folder"
        )


def export_list(
    path: Path, config: Config, blogs: list[Blog], recorded: Grouping | None
) -> Exported:
    refuse_unsafe_target(path, config)
    folder_of = _folders(config, blogs, recorded)
    outlines = [
        Outline(blog.label, blog.source.address, blog.source.site or blog.feed.site, folder)
        for blog in blogs
        if blog.source.address and not blog.duplicate_of
        for folder in [folder_of.get(blog.id, "")]
    ]
    if not outlines:
        raise PipelineError(f"{config.feeds} lists only local files, which OPML cannot name")
    outlines.sort(key=lambda outline: not outline.folder)
    write_bytes(path, to_opml(outlines).encode(), mode=0o600)
    files = tuple(blog.source.shown for blog in blogs if blog.source.path)
    return Exported(len(outlines), len({outline.folder for outline in outlines} - {""}), files)


def _folders(config: Config, blogs: list[Blog], recorded: Grouping | None) -> dict[int, str]:
    """From the saved tree if it is this list's, even a trial's; else from the list's history."""
    saved = config.output / "blogs.json"
    tree = load_tree(saved) if saved.exists() else None
    ids = {blog.source.public_name: blog.id for blog in blogs if blog.id and not blog.duplicate_of}
    left_out = {row.label for row in tree.left_out} if tree else set()
    placeable = {b.source.public_name for b in blogs if b.label not in left_out} & ids.keys()
    if tree and tree.sources and set(tree.sources) == placeable:
        groups = [(g.name, tuple(ids[tree.sources[m]] for m in g.members)) for g in tree.groups]
    elif recorded:
        groups = [(group.name, group.members) for group in recorded.groups]
    else:
        raise PipelineError(f"{config.feeds} has no groups yet; run `blog-pipeline cluster` first")
    return {blog: name for name, members in groups if len(members) > 1 for blog in members}
