"""The evidence for a tree that a reader can look at: word bars, typical posts, a heat map."""

from collections.abc import Container, Sequence

import numpy as np

from pipeline._util.arrays import Floats, Ints
from pipeline._util.table import Table
from pipeline.cluster.smoothing import nearest_rows
from pipeline.cluster.tree import Bar, Citation, Group, Heatmap, Tree, Usage, Vocabulary
from pipeline.store.past import Near
from pipeline.text.corpus import BlogWords

BARS = 6
TYPICAL_POSTS = 3
PADDING_WORDS = 15  # Added to each post, so that a short one cannot be typical by one lucky word.
HEATMAP_WORDS = 48
HEATMAP_WORDS_PER_GROUP = 4
USERS_LISTED = 80
USERS_IN_SHORT = 8
NEAREST_BLOGS = 5
WORDS_IN_COMMON = 6


def word_bars(group: Group, weights: Floats, words: list[str]) -> tuple[Bar, ...]:
    bars = []
    for word in group.words[:BARS]:
        users = weights[:, words.index(word)] > 0
        inside = int(users[list(group.members)].sum())
        outside = (int(users.sum()) - inside) / max(len(users) - len(group.members), 1)
        bars.append(
            Bar(word=word, inside=round(inside / len(group.members), 2), outside=round(outside, 2))
        )
    return tuple(bars)


def typical_posts(
    members: dict[str, BlogWords], profile: Floats, column_of: Ints, muted: Container[int]
) -> tuple[Citation, ...]:
    """The posts nearest to `profile`, a weight for each column, and from different blogs."""
    candidates = []
    profile = np.append(profile, 0)  # For words outside the matrix, whose column is −1.
    each = -(-TYPICAL_POSTS // len(members))
    for label, blog in members.items():
        use = np.log1p(blog.count + 2 * blog.in_title)
        match = np.bincount(blog.post, use * profile[column_of[blog.word]], len(blog.posts))
        scores = match / np.sqrt(np.bincount(blog.post, use * use, len(blog.posts)) + PADDING_WORDS)
        for turn, place in enumerate(np.argsort(-scores.round(9), kind="stable")[: each + 1]):
            if blog.posts[place].id not in muted:
                candidates.append((turn, -round(scores[place], 9), label, blog.posts[place]))
    chosen: dict[str, Citation] = {}
    for _, _, label, post in sorted(candidates, key=lambda entry: entry[:3]):
        chosen.setdefault(post.headline, Citation(post.headline, post.link, label))
    return tuple(chosen.values())[:TYPICAL_POSTS]


def heatmap(tree: Tree, weights: Floats, words: list[str]) -> Heatmap:
    groups = [group for group in tree.groups if len(group.members) > 1] or list(tree.groups)
    largest = {g.id for g in sorted(groups, key=lambda g: -len(g.members))[:HEATMAP_WORDS]}
    each = min(HEATMAP_WORDS // len(largest), HEATMAP_WORDS_PER_GROUP)
    owner: dict[str, int] = {}
    for group in groups:
        if group.id in largest:
            owner |= dict.fromkeys([w for w in group.words if w not in owner][:each], group.id)
    use = weights[:, [words.index(word) for word in owner]]
    shades = np.ceil((9 * use / use.max(axis=0)).round(6)).astype(int).tolist()
    rows = tuple("".join(map(str, row)) for row in shades)
    return Heatmap(tuple(owner), tuple(owner.values()), rows)


def usage(words: Sequence[str], table: Table) -> Usage:
    column_of = {word: column for column, word in enumerate(table.columns)}
    counts = table.values[:, [column_of[word] for word in words]].T
    heaviest = tuple(
        tuple(
            (int(blog), int(row[blog]))
            for blog in np.argsort(-row, kind="stable")[:USERS_LISTED]
            if row[blog]
        )
        for row in counts
    )
    return Usage(tuple(table.labels), tuple(np.count_nonzero(counts, axis=1).tolist()), heaviest)


def vocabulary(table: Table, placed: Ints) -> Vocabulary:
    rows: list[tuple[int, list[int], list[int]]] = []
    for start in range(0, len(table.columns), 256):
        counts = table.values[placed, start : start + 256].T
        heaviest = np.argsort(-counts, kind="stable")[:, :USERS_IN_SHORT]
        totals, uses = np.count_nonzero(counts, axis=1), np.take_along_axis(counts, heaviest, 1)
        rows += zip(totals.tolist(), heaviest.tolist(), uses.tolist(), strict=True)
    users = (
        " ".join([str(total), *map("{}:{}".format, leaves[:total], uses)])
        for total, leaves, uses in rows
    )
    return Vocabulary(tuple(table.columns), tuple(users))


def neighbours(
    points: Floats, weights: Floats, worth: Floats, words: list[str], ids: list[int]
) -> dict[int, list[Near]]:
    """By a blog's id: those at the least Pearson distance, as the tree sees it.

    `points` are centred and of unit length.
    """
    places, similarities = nearest_rows(points, NEAREST_BLOGS)
    found = {}
    for row, blog in enumerate(ids):
        used, nearest = np.flatnonzero(weights[row]), []
        for distance, other in sorted(
            zip((1 - similarities[row]).tolist(), places[row].tolist(), strict=True)
        ):
            shared = weights[row, used] * weights[other, used] * worth[used]
            best = np.argsort(-shared, kind="stable")[
                : min(WORDS_IN_COMMON, np.count_nonzero(shared))
            ]
            if len(best):
                nearest.append(
                    Near(ids[other], round(distance, 3), tuple(words[n] for n in used[best]))
                )
        found[blog] = nearest
    return found
