"""The blog tree and the word tree, with all that a reader is shown about them."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from pipeline.groups import evidence, history, trees
from pipeline.groups.cooccurrence import words_by_post
from pipeline.groups.firmness import with_firmness
from pipeline.model.history import Grouping, StoredGroup
from pipeline.model.table import Method
from pipeline.model.tree import LeftOut, Tree
from pipeline.project.counting import Counted

WORDS_IN_A_TREE = 200


def blog_tree(
    counted: Counted, method: Method, unread: list[str], earlier: Sequence[Grouping], today: date
) -> tuple[Tree, Grouping]:
    """`earlier` is newest first. Raises ValueError, with the reason, where there is no tree."""
    table, corpus = counted.table, counted.corpus
    result = trees.cluster_rows(table, method, "blog")
    weights = result.weights
    assert weights is not None
    tree = with_firmness(result.tree, table.values[result.placed])
    blogs = [counted.blogs[row] for row in result.placed]
    found = [StoredGroup(g.id, g.name, tuple(blogs[m].id for m in g.members)) for g in tree.groups]
    grouping = history.with_lasting_ids(found, earlier, today)
    column_of, everyone = corpus.columns_of(table.columns), weights.mean(axis=0)
    groups = []
    for group, lasting in zip(tree.groups, grouping.groups, strict=True):
        profile = (weights[list(group.members)].mean(axis=0) - everyone).clip(0)
        members = {tree.labels[m]: corpus.blogs[result.placed[m]] for m in group.members}
        bars = evidence.word_bars(group, weights, table.columns)
        posts = evidence.typical_posts(members, profile, column_of)
        groups.append(replace(group, id=lasting.id, bars=bars, posts=posts))
    tree = replace(
        tree,
        groups=tuple(groups),
        left_out=(
            *tree.left_out,
            *(LeftOut(label, "it has not been read yet") for label in unread),
        ),
        as_of=counted.as_of,
        run=counted.run,
        sources=tuple(blog.source.public_name for blog in blogs),
    )
    return replace(tree, heatmap=evidence.heatmap(tree, weights, table.columns)), grouping


def word_tree(counted: Counted, method: Method, words: int | None, by: str) -> Tree:
    """Raises ValueError, with the reason, where there is no tree."""
    table, limit = counted.table, words or WORDS_IN_A_TREE
    if not table.columns:
        raise ValueError("the blogs have no words to compare")
    if by == "post":
        chosen, weight = trees.heaviest_columns(table, limit)
        labels = [table.columns[column] for column in chosen]
        scheme = trees.choose_weighting(table, method)
        rows = words_by_post(counted.corpus, labels, scheme == "tfidf")
        tree = trees.cluster_words(rows, labels, weight, method, scheme, "word")
    elif table.values.any(axis=1).sum() < 2:
        raise ValueError("there is only 1 usable blog, and comparing words by blog needs two")
    else:
        tree = trees.cluster_columns(table, method, "word", limit)
    assert tree.method
    usage = evidence.usage(tree.labels, table)
    used = replace(tree.method, by=by)
    return replace(tree, method=used, as_of=counted.as_of, run=counted.run, usage=usage)
