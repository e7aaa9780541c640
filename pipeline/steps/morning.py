"""From the store to the files under output/. All is worked out before anything is written."""

from dataclasses import replace
from datetime import date
from typing import Any

from pipeline.errors import PipelineError
from pipeline.files import write_json
from pipeline.steps import health, rendering
from pipeline.steps.grouping import BlogGroups, group_blogs, group_words
from pipeline.steps.library import Library, read_library, write_matrix
from pipeline.steps.news import find_news
from pipeline.steps.workspace import Workspace
from pipeline.text import counted, day_of


def write_everything(workspace: Workspace, samples: bool = False) -> None:
    settings, console = workspace.settings, workspace.console
    news = find_news(workspace)  # First, so that its memory is free again for the trees.
    library = read_library(workspace)
    blogs = group_blogs(workspace, library)
    words = None
    try:
        words = group_words(workspace, library, replace(settings.method, groups=None))
    except PipelineError as error:  # The report is worth having without it.
        workspace.notice(f"There is no word tree: {error}")
    summary = _summary(workspace, library, blogs) | {"samples": samples}

    write_matrix(workspace, library)
    _save_history(workspace, blogs, summary)
    if words is None:  # An earlier one would pass for today's, and `render` would show it so.
        rendering.withdraw("words", settings.output)
    trees = {"blogs": blogs.tree} | ({"words": words} if words else {})
    rendering.publish(trees, settings.output, console, workspace.notice)
    write_json(settings.output / rendering.TOPICS, news)
    page = rendering.write_report(settings.output, blogs.tree, words, news, summary)
    kind = "rising topic" if news["basis"] == "rising" else "widely discussed topic"
    window = f"the {counted(settings.days, 'day')} up to {news['as_of']}"
    console.say(f"Found {counted(len(news['topics']), kind)} in {window}.")
    console.say(f"Open {page}")


def write_one_tree(workspace: Workspace) -> None:
    settings = workspace.settings
    library = read_library(workspace)
    if settings.rotate:
        stem, tree = "words", group_words(workspace, library, settings.method)
    else:
        blogs = group_blogs(workspace, library)
        stem, tree = "blogs", blogs.tree
        _save_history(workspace, blogs, _summary(workspace, library, blogs))
    write_matrix(workspace, library)
    rendering.publish({stem: tree}, settings.output, workspace.console, workspace.notice)
    workspace.console.say(f"Open {settings.output / stem}.png")


def _save_history(workspace: Workspace, blogs: BlogGroups, summary: dict[str, Any]) -> None:
    # Before any file shows an id, so that a crash cannot let another group take it.
    if blogs.snapshot:
        workspace.store.save_snapshot(workspace.feed_list.key, blogs.snapshot)
    write_json(workspace.settings.output / rendering.SUMMARY, summary)


def _summary(workspace: Workspace, library: Library, blogs: BlogGroups) -> dict[str, Any]:
    settings = workspace.settings
    posts = [post for blog in library.corpus.blogs for post in blog.posts]
    newest = max((post.date for post in posts if not post.archive), default=None)
    return {
        "date": str(settings.as_of or date.fromtimestamp(workspace.now)),
        "blogs": len(blogs.tree.labels),
        "posts": len(posts),
        "newest_post": newest and day_of(newest),
        "replay": settings.as_of is not None,
        "experiment": settings.is_experiment,
        "changes": blogs.changes,
        "attention": health.needing_attention(workspace),
    }
