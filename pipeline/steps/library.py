"""The stored posts of the listed blogs, counted."""

from dataclasses import dataclass

from pipeline.analysis.corpus import Corpus, read_corpus
from pipeline.analysis.matrix import POSTS_PER_BLOG, count_matrix
from pipeline.errors import PipelineError
from pipeline.models import Table
from pipeline.steps.workspace import ListedBlog, Workspace
from pipeline.tables.write import write_counts
from pipeline.text import counted, day_of


@dataclass(frozen=True)
class Library:
    blogs: list[ListedBlog]  # Those that were ever read: one for each row of the table.
    corpus: Corpus
    table: Table
    as_of: str | None


def blogs_read(workspace: Workspace) -> list[ListedBlog]:
    blogs = [blog for blog in workspace.blogs() if blog.feed.last_success]
    if not blogs:
        raise PipelineError(
            f"{workspace.settings.store} has no posts from the feeds in "
            f"{workspace.settings.feeds}; run `python -m pipeline fetch` first"
        )
    return blogs


def last_day(workspace: Workspace, blogs: list[ListedBlog]) -> str | None:
    """None if neither the user nor any feed gave a date."""
    if workspace.settings.as_of:
        return str(workspace.settings.as_of)
    newest = max(workspace.store.tally(blog.source.key).newest_given or 0 for blog in blogs)
    return day_of(newest) if newest else None


def read_library(workspace: Workspace) -> Library:
    store, blogs = workspace.store, blogs_read(workspace)
    posts = (store.posts(b.source.key, until=workspace.until, limit=POSTS_PER_BLOG) for b in blogs)
    counting = workspace.console.progress(posts, len(blogs), "Counting")
    corpus = read_corpus(counting, workspace.unwanted)
    table = count_matrix(corpus, [blog.label for blog in blogs])
    return Library(blogs, corpus, table, last_day(workspace, blogs))


def write_matrix(workspace: Workspace, library: Library) -> None:
    path = workspace.settings.output / "blogdata.txt"
    write_counts(library.table, path)
    shape = f"{counted(len(library.blogs), 'blog')} × {counted(len(library.table.columns), 'word')}"
    workspace.console.say(f"Wrote {path}: {shape}.")
