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
    as_of: str | None  # None if no feed gave a date and the user gave none.


def read_library(workspace: Workspace) -> Library:
    settings, store = workspace.settings, workspace.store
    blogs = [blog for blog in workspace.blogs() if blog.feed.last_success]
    if not blogs:
        raise PipelineError(
            f"{settings.store} has no posts from the feeds in {settings.feeds}; "
            "run `python -m pipeline fetch` first"
        )
    posts = (store.posts(b.source.key, until=workspace.until, limit=POSTS_PER_BLOG) for b in blogs)
    corpus = read_corpus(
        workspace.console.progress(posts, len(blogs), "Counting"), workspace.unwanted
    )
    newest = max(store.tally(blog.source.key).newest_given or 0 for blog in blogs)
    as_of = str(settings.as_of) if settings.as_of else day_of(newest) if newest else None
    return Library(blogs, corpus, count_matrix(corpus, [blog.label for blog in blogs]), as_of)


def write_matrix(workspace: Workspace, library: Library) -> None:
    path = workspace.settings.output / "blogdata.txt"
    write_counts(library.table, path)
    shape = f"{counted(len(library.blogs), 'blog')} × {counted(len(library.table.columns), 'word')}"
    workspace.console.say(f"Wrote {path}: {shape}.")
