"""The blog tree and the word tree, with all that a reader is shown about them."""

from dataclasses import dataclass, replace
from datetime import date

from pipeline.analysis import history, portraits, trees
from pipeline.analysis.cooccurrence import words_by_post
from pipeline.analysis.firmness import with_firmness
from pipeline.errors import PipelineError
from pipeline.models import Method, Snapshot, SnapshotGroup
from pipeline.settings import WORDS_IN_A_TREE
from pipeline.steps.library import Library
from pipeline.steps.workspace import Workspace
from pipeline.tree import LeftOut, Tree


@dataclass(frozen=True)
class BlogGroups:
    tree: Tree
    snapshot: Snapshot | None  # None for an experiment, which leaves the history alone.
    changes: history.Changes | None


def group_blogs(workspace: Workspace, library: Library) -> BlogGroups:
    table = library.table
    try:
        result = trees.cluster_rows(table, workspace.settings.method, "blog")
    except ValueError as error:
        raise _no_tree(workspace, error) from error
    assert result.weights is not None
    tree = with_firmness(result.tree, table.values[result.placed])
    blogs = [library.blogs[row] for row in result.placed]
    tree.as_of = library.as_of
    tree.sources = [blog.source.public_name for blog in blogs]
    tree.left_out += [
        LeftOut(label=blog.label, reason="it has not been read yet")
        for blog in workspace.blogs()
        if not blog.feed.last_success
    ]
    column_of, everyone = library.corpus.columns_of(table.columns), result.weights.mean(axis=0)
    for group in tree.groups:
        group.bars = portraits.word_bars(group, result.weights, table.columns)
        profile = (result.weights[group.members].mean(axis=0) - everyone).clip(0)
        members = {tree.labels[m]: library.corpus.blogs[result.placed[m]] for m in group.members}
        group.posts = portraits.typical_posts(members, profile, column_of)

    today, list_key = str(date.fromtimestamp(workspace.now)), workspace.feed_list.key
    latest, day_before = (
        workspace.store.snapshot(list_key),
        workspace.store.snapshot(list_key, today),
    )
    found = [
        SnapshotGroup(g.id, g.name, [blogs[m].source.key for m in g.members]) for g in tree.groups
    ]
    snapshot = history.with_lasting_ids(found, [s for s in (latest, day_before) if s], today)
    for group, lasting in zip(tree.groups, snapshot.groups, strict=True):
        group.id = lasting.id
    tree.heatmap = portraits.heatmap(tree, result.weights, table.columns)
    if workspace.settings.is_experiment:
        return BlogGroups(tree, None, None)
    labels = {blog.source.key: blog.label for blog in blogs}
    changes = history.changes(day_before, snapshot, labels) if day_before else None
    return BlogGroups(tree, snapshot, changes)


def group_words(workspace: Workspace, library: Library, method: Method) -> Tree:
    settings, table = workspace.settings, library.table
    limit = settings.words or WORDS_IN_A_TREE
    try:
        if not table.columns:
            raise ValueError("the blogs have no words to compare")
        if settings.by == "post":
            chosen, weight = trees.heaviest_columns(table, limit)
            words = [table.columns[column] for column in chosen]
            scheme = trees.choose_weighting(table, method)
            rows = words_by_post(library.corpus, words, scheme == "tfidf")
            tree = trees.cluster_words(rows, words, weight, method, scheme, "word")
        elif table.values.any(axis=1).sum() < 2:
            raise ValueError("there is only 1 usable blog, and comparing words by blog needs two")
        else:
            tree = trees.cluster_columns(table, method, "word", limit)
    except ValueError as error:
        raise _no_tree(workspace, error) from error
    return replace(
        tree,
        method={**tree.method, "by": settings.by},
        as_of=library.as_of,
        usage=portraits.usage(tree.labels, table),
    )


def _no_tree(workspace: Workspace, error: ValueError) -> PipelineError:
    as_of = f" as of {workspace.settings.as_of}" if workspace.settings.as_of else ""
    return PipelineError(f"cannot cluster {workspace.settings.feeds}{as_of}: {error}")
