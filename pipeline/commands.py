"""One short function for each command. Each loads only the steps that it takes."""

import tempfile
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from pipeline.console import Console
from pipeline.files import prepare_folder
from pipeline.settings import Settings

_MORNING_AFTER_THE_SAMPLES = int(datetime(2026, 12, 21, 8, tzinfo=UTC).timestamp())


def run(settings: Settings, console: Console) -> None:
    """Fetch, cluster and write the morning report."""
    from pipeline.steps.fetching import fetch_feeds
    from pipeline.steps.morning import write_everything
    from pipeline.steps.workspace import open_workspace

    with open_workspace(settings, console, "fetch") as workspace:
        fetch_feeds(workspace)
        write_everything(workspace)


def demo(settings: Settings, console: Console) -> None:
    """Run on the bundled sample feeds, offline, into output/demo."""
    from pipeline.steps.fetching import fetch_feeds
    from pipeline.steps.morning import write_everything
    from pipeline.steps.workspace import open_workspace

    with tempfile.TemporaryDirectory() as folder:
        settings = replace(
            settings,
            feeds=Path(__file__).with_name("demo") / "feeds.txt",
            store=Path(folder, "posts.sqlite"),
            output=settings.output / "demo",
        )
        with open_workspace(settings, console, "demo") as opened:
            workspace = replace(opened, now=_MORNING_AFTER_THE_SAMPLES)
            fetch_feeds(workspace)
            write_everything(workspace, samples=True)


def fetch(settings: Settings, console: Console) -> None:
    """Store new posts and write the word-count matrix."""
    from pipeline.steps.fetching import fetch_feeds
    from pipeline.steps.workspace import open_workspace

    with open_workspace(settings, console, "fetch") as workspace:
        fetch_feeds(workspace)
        from pipeline.steps.library import read_library, write_matrix

        if any(blog.feed.last_success for blog in workspace.blogs()):
            write_matrix(workspace, read_library(workspace))
            console.say("Next: python -m pipeline cluster")


def cluster(settings: Settings, console: Console) -> None:
    """Draw the tree of the blogs, of their words, or of any table."""
    if settings.matrix:
        from pipeline.steps.table import cluster_table

        prepare_folder(settings.output)
        cluster_table(settings.matrix, settings, console)
        return
    from pipeline.steps.morning import write_one_tree
    from pipeline.steps.workspace import open_workspace

    with open_workspace(settings, console, "cluster") as workspace:
        write_one_tree(workspace)


def render(settings: Settings, console: Console) -> None:
    """Draw the saved trees and the report again, without clustering."""
    from pipeline.steps.rendering import render_saved

    render_saved(settings, console)


def status(settings: Settings, console: Console) -> None:
    """List each feed's health, troubled feeds first."""
    from pipeline.steps.health import print_status
    from pipeline.steps.workspace import open_workspace

    with open_workspace(settings, console, "read") as workspace:
        print_status(workspace)


def show(settings: Settings, console: Console) -> None:
    """Print one feed's posts, words and nearest blogs."""
    from pipeline.steps.showing import print_feed
    from pipeline.steps.workspace import open_workspace

    with open_workspace(settings, console, "read") as workspace:
        print_feed(workspace)


def export(settings: Settings, console: Console) -> None:
    """Write the feed list as OPML, with the groups as folders."""
    from pipeline.steps.exporting import export_list
    from pipeline.steps.workspace import open_workspace

    with open_workspace(settings, console, "read") as workspace:
        export_list(workspace)
