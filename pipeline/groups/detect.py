"""The tree of blogs, with all that a reader is shown about it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

import numpy as np

from pipeline._util.arrays import Floats, Ints
from pipeline._util.text import distinct
from pipeline.blogs.sample import Sample
from pipeline.cluster.distances import standardised
from pipeline.cluster.methods import Method
from pipeline.cluster.tracking import lasting_ids
from pipeline.cluster.tree import Group, Tree, leaves_under
from pipeline.groups import evidence, labels, trees
from pipeline.groups.firmness import firmness
from pipeline.groups.recipe import USUAL
from pipeline.groups.stability import FREE, Constraints
from pipeline.groups.weighting import tfidf
from pipeline.store.past import Grouping, Near, StoredGroup
from pipeline.types import Move


@dataclass(frozen=True)
class Past:
    """What today's groups go by, besides the posts."""

    today: date
    earlier: Sequence[Grouping]  # Newest first. Their ids are carried on.
    steady: Grouping | None  # The last day's, if the groups are to hold still.
    pinned: dict[int, str]  # By a blog's id, the name of the user's group for it.
    next_id: int


@dataclass(frozen=True)
class BlogGroups:
    tree: Tree
    grouping: Grouping
    refiled: tuple[Move, ...]
    neighbours: dict[int, list[Near]]


def _partition(sample: Sample, method: Method, past: Past) -> trees.Partition:
    embeddings = sample.embeddings_for(method)
    return trees.partition(sample.table, method, "blog", embeddings, _constraints(sample, past))


def bare_groups(sample: Sample, past: Past) -> list[Ints]:
    """Each group's rows of the table. Raises ValueError, with the reason, where there is none."""
    found = _partition(sample, Method(), past)
    return [found.placed[sorted(leaves_under(found.merges, node))] for node in found.branches]


def blog_tree(sample: Sample, method: Method, past: Past, muted: set[int]) -> BlogGroups:
    """With lasting ids, names and evidence. Raises ValueError where there is no tree."""
    table, result = sample.table, _partition(sample, method, past)
    (tree, weights), placed = trees.described(result, table, method, "blog"), result.placed
    assert weights is not None
    blogs = [sample.blogs[row] for row in placed]
    members = [tuple(blogs[m].id for m in group.members) for group in tree.groups]
    ids = lasting_ids(members, [grouping.group_of for grouping in past.earlier], past.next_id)
    found = tuple(StoredGroup(n, "", own) for n, own in zip(ids, members, strict=True))
    grouping = Grouping(past.today, found, pinned=frozenset(past.pinned))
    folders = labels.folder_names(
        [g.members for g in tree.groups], [b.source.folder for b in blogs]
    )
    names, phrases = _names(grouping, tree, result, weights, sample, folders, past)
    named = (group._replace(name=name) for group, name in zip(found, names, strict=True))
    grouping = replace(grouping, groups=tuple(named))
    if past.steady:
        before = past.steady.doubted
        doubted = (blogs[leaf].id for leaf in np.flatnonzero(result.doubted))
        grouping = replace(grouping, doubted={b: before.get(b, past.steady.day) for b in doubted})

    described = zip(
        tree.groups,
        grouping.groups,
        firmness(tree.groups, result.rows, method),
        phrases,
        strict=True,
    )
    column_of, everyone = sample.corpus.columns_of(table.columns), weights.mean(axis=0)

    def with_evidence(group: Group) -> Group:
        profile = (weights[list(group.members)].mean(axis=0) - everyone).clip(0)
        members = {tree.labels[m]: sample.corpus.blogs[placed[m]] for m in group.members}
        posts = evidence.typical_posts(members, profile, column_of, muted)
        return replace(group, bars=evidence.word_bars(group, weights, table.columns), posts=posts)

    groups = (
        replace(with_evidence(g), id=kept.id, name=kept.name, firmness=f, phrases=line)
        for g, kept, f, line in described
    )
    nearest = _neighbours(result, weights, sample) if method.metric == "pearson" else {}
    leaf_of = {blog.id: leaf for leaf, blog in enumerate(blogs)}
    tree = replace(
        tree,
        groups=tuple(groups),
        as_of=sample.period.as_of,
        run=sample.run,
        sources=tuple(blog.source.public_name for blog in blogs),
        sites=tuple(blog.site for blog in blogs),
        nearest=tuple(leaf_of[near[0].blog] if near else -1 for near in nearest.values()),
        vocabulary=evidence.vocabulary(table, placed),
    )
    refiled = tuple(
        Move(blogs[leaf].label, blogs[leaf].source.folder, folder)
        for place, folder in folders.items()
        for leaf in tree.groups[place].members
        if blogs[leaf].source.folder not in ("", folder)
    )
    return BlogGroups(
        replace(tree, heatmap=evidence.heatmap(tree, weights, table.columns)),
        grouping,
        refiled,
        nearest,
    )


def _neighbours(result: trees.Partition, weights: Floats, sample: Sample) -> dict[int, list[Near]]:
    worth = result.embeddings.substance**2 if result.embeddings else np.ones(weights.shape[1])
    ids = [sample.blogs[row].id for row in result.placed]
    points = result.rows.points
    unit = standardised(points) if result.rows.wide is None else points
    return evidence.neighbours(unit, weights, worth, sample.table.columns, ids)


def nearest_to(blog: int, sample: Sample) -> list[Near]:
    """Afresh, with no history."""
    try:
        result = _partition(sample, Method(), Past(sample.period.day, (), None, {}, 1))
    except ValueError:
        return []
    return _neighbours(result, tfidf(sample.table.values[result.placed]), sample).get(blog, [])


def _constraints(sample: Sample, past: Past) -> Constraints | None:
    ids, steady, pinned = [blog.id for blog in sample.blogs], past.steady, past.pinned
    group_of = steady.group_of if steady else {}
    if 2 * len(group_of.keys() & ids) < len(ids):  # Mostly another list by now.
        group_of = {}
    if not group_of and not pinned:
        return None
    for blog in steady.pinned if steady else ():  # It was not the evidence that put them there.
        group_of.pop(blog, None)
    since = [steady.doubted.get(blog, steady.day) if steady else past.today for blog in ids]
    has_lasted = np.array([(past.today - day).days >= USUAL.lasting_days for day in since])
    pins = sorted(set(pinned.values()))
    return Constraints(
        np.array([group_of.get(blog, FREE) for blog in ids]),
        has_lasted | np.array(sample.have_turned),
        np.array([pins.index(pinned[blog]) if blog in pinned else FREE for blog in ids]),
    )


def _names(
    grouping: Grouping,
    tree: Tree,
    result: trees.Partition,
    weights: Floats,
    sample: Sample,
    folders: dict[int, str],
    past: Past,
) -> tuple[list[str], list[str]]:
    """The user's name, else a folder's, else a subject's, else phrases. And each one's phrases."""
    namer = labels.Namer(weights, sample.table.columns, result.embeddings)
    members, steady = [np.array(group.members) for group in tree.groups], past.steady
    before = (
        {g.id: g.name for g in steady.groups if steady.pinned.isdisjoint(g.members)}
        if steady
        else {}
    )
    earlier = [before.get(group.id, "") for group in grouping.groups]
    given = [
        next(
            (past.pinned[blog] for blog in group.members if blog in past.pinned),
            folders.get(place, ""),
        )
        for place, group in enumerate(grouping.groups)
    ]
    names, phrases = namer.subjects(members, given, earlier), []
    for place, own in enumerate(members):
        best = namer.best_words(own)
        line = labels.phrases_from(best, [sample.corpus.blogs[row] for row in result.placed[own]])
        phrases.append(line if names[place] else "")
        kept = earlier[place] if labels.still_fits(earlier[place], best) else ""
        names[place] = names[place] or kept or line or tree.groups[place].name
    return distinct(names), phrases
