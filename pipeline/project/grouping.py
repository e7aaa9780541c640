"""The blog tree and the word tree, with all that a reader is shown about them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from pipeline.groups import columns, evidence, history, names, trees
from pipeline.groups.cooccurrence import words_by_post
from pipeline.groups.firmness import firmness
from pipeline.groups.meaning import Meanings
from pipeline.groups.steadying import FREE, Holds
from pipeline.groups.tuning import USUAL
from pipeline.model.history import Grouping, StoredGroup
from pipeline.model.report import Move
from pipeline.model.table import Method
from pipeline.model.tree import Group, Tree
from pipeline.project.counting import Counted
from pipeline.text import distinct

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from pipeline.model.table import Floats, Ints

WORDS_IN_A_TREE = 200
_CHANCE_POSTS = 2  # A word that is in so few counts half.


@dataclass(frozen=True)
class Past:
    """What today's groups go by, besides the posts."""

    today: date
    earlier: Sequence[Grouping] = ()  # Newest first. Their ids are carried on.
    steady: Grouping | None = None  # The last day's, if the groups are to hold still.
    pinned: dict[int, str] | None = None  # By a blog's id, the name of the user's group for it.


@dataclass(frozen=True)
class BlogGroups:
    tree: Tree
    grouping: Grouping
    refiled: tuple[Move, ...]


def _meanings(counted: Counted, method: Method) -> Meanings | None:
    is_usual = method.weighting is None and method.metric == "pearson"
    return (
        counted.meanings
        if (is_usual or method.weighting == "meaning") and counted.table.columns
        else None
    )


def blog_tree(counted: Counted, method: Method, past: Past) -> BlogGroups:
    """Raises ValueError, with the reason, where there is no tree."""
    table, meanings = counted.table, _meanings(counted, method)
    result = trees.cluster_rows(table, method, "blog", meanings, _holds(counted, past))
    tree, placed, weights = result.tree, result.placed, result.weights
    assert weights is not None
    blogs = [counted.blogs[row] for row in placed]
    found = [StoredGroup(g.id, g.name, tuple(blogs[m].id for m in g.members)) for g in tree.groups]
    grouping = history.with_lasting_ids(found, past.earlier, past.today)
    folders = names.folder_names([g.members for g in tree.groups], [b.source.folder for b in blogs])
    grouping = _named(
        grouping, result, counted, meanings and meanings.of_rows(placed), folders, past
    )
    if past.steady:
        before = past.steady.doubted_blogs
        doubted = (blogs[leaf].id for leaf in np.flatnonzero(result.doubted))
        grouping = replace(
            grouping, doubted_blogs={b: before.get(b, past.steady.day) for b in doubted}
        )

    described = zip(
        tree.groups, grouping.groups, firmness(tree.groups, result.rows, method), strict=True
    )
    column_of, everyone = counted.corpus.columns_of(table.columns), weights.mean(axis=0)

    def with_evidence(group: Group) -> Group:
        profile = (weights[list(group.members)].mean(axis=0) - everyone).clip(0)
        members = {tree.labels[m]: counted.corpus.blogs[placed[m]] for m in group.members}
        posts = evidence.typical_posts(members, profile, column_of, counted.muted)
        return replace(group, bars=evidence.word_bars(group, weights, table.columns), posts=posts)

    groups = (
        replace(with_evidence(g), id=kept.id, name=kept.name, firmness=f)
        for g, kept, f in described
    )
    tree = replace(
        tree,
        groups=tuple(groups),
        as_of=counted.as_of,
        run=counted.run,
        sources=tuple(blog.source.public_name for blog in blogs),
        sites=tuple(blog.site for blog in blogs),
        vocabulary=evidence.vocabulary(table, placed),
    )
    refiled = tuple(
        Move(blogs[leaf].label, blogs[leaf].source.folder, folder)
        for place, folder in folders.items()
        for leaf in tree.groups[place].members
        if blogs[leaf].source.folder not in ("", folder)
    )
    return BlogGroups(
        replace(tree, heatmap=evidence.heatmap(tree, weights, table.columns)), grouping, refiled
    )


def _holds(counted: Counted, past: Past) -> Holds | None:
    ids, steady, pinned = [blog.id for blog in counted.blogs], past.steady, past.pinned or {}
    group_of = {blog: g.id for g in steady.groups for blog in g.members} if steady else {}
    if 2 * len(group_of.keys() & ids) < len(ids):  # Mostly another list by now.
        group_of = {}
    if not group_of and not pinned:
        return None
    since = [steady.doubted_blogs.get(blog, steady.day) if steady else past.today for blog in ids]
    has_lasted = np.array([(past.today - day).days >= USUAL.lasting_days for day in since])
    pins = sorted(set(pinned.values()))
    return Holds(
        np.array([group_of.get(blog, FREE) for blog in ids]),
        has_lasted | np.array(counted.have_turned),
        np.array([pins.index(pinned[blog]) if blog in pinned else FREE for blog in ids]),
    )


def _named(
    grouping: Grouping,
    result: trees.RowTree,
    counted: Counted,
    meanings: Meanings | None,
    folders: dict[int, str],
    past: Past,
) -> Grouping:
    """The user's name, else a folder's, else yesterday's while it fits, else a new one."""
    assert result.weights is not None
    namer, pinned, steady = (
        names.Namer(result.weights, counted.table.columns, meanings),
        past.pinned or {},
        past.steady,
    )
    before = {group.id: group for group in steady.groups} if steady else {}
    chosen: list[str] = []
    doubted: dict[int, date] = {}
    for place, (group, stored) in enumerate(zip(result.tree.groups, grouping.groups, strict=True)):
        name = next((pinned[blog] for blog in stored.members if blog in pinned), folders.get(place))
        best = [] if name else namer.best_words(np.array(group.members))
        if steady and best and (old := before.get(stored.id)):
            fit, since = names.fit(old.name, best), steady.doubted_names.get(old.id, steady.day)
            is_early = (past.today - since).days < USUAL.lasting_days
            # A name that fits less well waits like a blog that does, unless the group has changed.
            changed = len(set(old.members) ^ set(stored.members))
            may_wait = changed == 0 or (fit and changed < len(old.members) / 2)
            name = old.name if fit >= 0.5 or (is_early and may_wait) else None
            doubted |= {old.id: since} if name and fit < 0.5 else {}
        blogs = [counted.corpus.blogs[result.placed[leaf]] for leaf in group.members]
        chosen.append(name or names.name_from(best, blogs) or group.name)
    groups = (
        g._replace(name=name) for g, name in zip(grouping.groups, distinct(chosen), strict=True)
    )
    return replace(grouping, groups=tuple(groups), doubted_names=doubted)


def word_tree(
    counted: Counted,
    method: Method,
    words: int | None,
    by: str,
    around: str | None,
    blogs: Tree | None,
) -> Tree:
    """`blogs` is today's tree of blogs, if any. Raises ValueError where there is no tree."""
    table, meanings = counted.table, _meanings(counted, method)
    if not table.columns:
        raise ValueError("the blogs have no words to compare")
    if by != "post" and table.values.any(axis=1).sum() < 2:
        raise ValueError("there is only 1 usable blog, and comparing words by blog needs two")
    row_of = {label: row for row, label in enumerate(table.labels)}
    groups = (
        [np.array([row_of[blogs.labels[m]] for m in g.members]) for g in blogs.groups]
        if blogs
        else []
    )
    if meanings:
        meanings = replace(meanings, substance=meanings.substance * _prominence(counted))
    by_post = partial(words_by_post, counted.corpus) if by == "post" else None
    limit = words or (None if around else WORDS_IN_A_TREE)
    tree = columns.cluster_columns(table, method, "word", limit, around, meanings, groups, by_post)
    assert tree.method
    usage = evidence.usage(tree.labels, table)
    used = replace(tree.method, by=by)
    return replace(tree, method=used, as_of=counted.as_of, run=counted.run, usage=usage)


def _prominence(counted: Counted) -> Floats:
    """For each column. A subject recurs, and reaches titles, as a sponsor's name does not."""
    corpus, ids = counted.corpus, counted.corpus.ids_of(counted.table.columns)

    def times(words: Iterable[NDArray[np.int32]]) -> Ints:
        return np.bincount(np.concatenate(list(words)), minlength=len(corpus.words))[ids]

    in_titles = [blog.word[blog.in_title] for blog in corpus.blogs]
    titled = np.select([times(map(np.unique, in_titles)) > 1, times(in_titles) > 2], [1, 0.8], 0.5)
    posts = times(blog.word for blog in corpus.blogs)
    return np.asarray(titled * posts / (posts + _CHANCE_POSTS))
