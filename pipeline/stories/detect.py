"""Cluster the window's posts into stories, by average linkage."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from pipeline._util.arrays import Floats, Ints, Vectors
from pipeline.cluster.distances import in_halves, squared_norms, to_unit_length
from pipeline.cluster.threshold import clusters_above
from pipeline.stories.blocks import blocks
from pipeline.stories.features import Window, dense, turns
from pipeline.stories.tuning import Tuning
from pipeline.text.embeddings import Rows
from pipeline.text.post_rows import scaled, unit_rows

_FEWEST_FOR_CHANCE = 20
_SMALL = 3  # Posts.
_CHECKED_POSTS = 300  # Of a cluster. More would only repeat what these show.


@dataclass(frozen=True)
class Points:
    """Posts, or the centres of clusters of them."""

    terms: Rows
    vectors: Vectors
    day: Floats
    size: Floats
    fullness: Vectors  # From 0 for a bare title to 1 for a full text.
    story: Ints  # The story that it was in last time, or 0.

    @cached_property
    def known(self) -> Vectors:
        return np.asarray(np.sqrt(squared_norms(self.vectors)))

    def similarity(self, rows: Ints, others: Ints, tuning: Tuning) -> Vectors:
        share = np.float32(tuning.vector_share)
        known = np.sqrt(share) * self.known
        subject = np.float32(tuning.subject_similarity**0.5) * self.fullness * known
        days = ((self.day - self.day.min()) / tuning.fade_days).astype(np.float32)
        alike = np.empty((len(rows), len(others)), np.float32)
        terms, vectors = self.terms[others].T.tocsr(), self.vectors[others].T * share

        def fill(part: range) -> None:
            own, cells = rows[part.start : part.stop], alike[part.start : part.stop]
            (self.terms[own] @ terms).toarray(out=cells)
            # Where the vectors know nothing of a post, its words carry their share too.
            cells *= 1 - known[own, None] * known[others]
            cells += self.vectors[own] @ vectors
            cells -= subject[own, None] * subject[others]  # What the subject alone would give.
            cells *= np.exp(np.float32(-0.5) * (days[own, None] - days[others]) ** 2)

        in_halves(fill, len(rows), len(others))
        return alike


def cluster_posts(window: Window, earlier: Ints, tuning: Tuning) -> list[Ints]:
    """Each story's rows. `earlier` is the id of the story that each row was in, or 0."""
    if len(window.entries) < 2:
        return []
    # Where all posts draw on the same few words, any two are somewhat alike.
    middle, spread = _chance(window)
    rise = max((middle + tuning.chance_spreads * spread) / tuning.cut, 1)
    small_threshold = middle + tuning.small_story_spreads * spread
    small_threshold *= small_threshold > tuning.cut
    tuning = replace(tuning, cut=tuning.cut * rise, join=tuning.join * rise)
    cluster = _first_clusters(window, earlier, tuning)
    for _ in range(tuning.join_rounds):
        joined = _joined(centres(window, cluster, earlier), tuning)
        if joined.max() == cluster.max():
            break
        cluster = joined[cluster]
    order = np.argsort(cluster, kind="stable")
    clusters = np.split(order, np.flatnonzero(np.diff(cluster[order])) + 1)
    found = (
        _story_in(window, rows, tuning) for rows in clusters if len(set(window.blog[rows])) > 1
    )
    shared = (rows for rows in found if len(set(window.blog[rows])) > 1)
    return [
        r
        for r in shared
        if not small_threshold or len(r) > _SMALL or _beats(window, r, small_threshold)
    ]


def _chance(window: Window) -> tuple[float, float]:
    """The middle and the spread of what posts of two blogs share in words, story or no story."""
    by_blog = np.argsort(window.blog, kind="stable")
    turn = turns(window.blog[by_blog])
    rows = by_blog[turn <= np.median(np.unique(window.blog, return_counts=True)[1])]  # Busy or not.
    rows = rows[:: -(-len(rows) // _CHECKED_POSTS)]
    across = window.blog[rows] > window.blog[rows, None]
    if len(rows) < _FEWEST_FOR_CHANCE or not across.any():
        return 0, 0
    alike = (window.terms[rows] @ window.terms[rows].T).toarray()[across]
    low, middle = np.quantile(alike, [0.16, 0.5]).tolist()  # Stories do not touch the lower half.
    return middle, middle - low


def _beats(window: Window, rows: Ints, threshold: float) -> bool:
    terms = dense(window.terms, rows)[0]
    return bool(np.triu(terms @ terms.T >= threshold, 1).any())


def _posts(window: Window, earlier: Ints) -> Points:
    return Points(
        window.terms, window.vectors, window.day, np.ones(len(earlier)), window.fullness, earlier
    )


def _first_clusters(window: Window, earlier: Ints, tuning: Tuning) -> Ints:
    posts, cluster = _posts(window, earlier), np.arange(len(earlier))
    for rows in blocks(window.terms, window.day):
        alike = posts.similarity(rows, rows, tuning)
        _favour_earlier(alike, earlier[rows], tuning.history_weight)
        cluster[rows] = rows[clusters_above(alike, tuning.cut)]
    return np.unique(cluster, return_inverse=True)[1]


def _favour_earlier(alike: Vectors, story: Ints, history_weight: float) -> None:
    told = np.flatnonzero(story)
    together, apart = np.float32(history_weight), np.float32(-2 * history_weight)
    alike[np.ix_(told, told)] += np.where(story[told] == story[told, None], together, apart)


def centres(window: Window, cluster: Ints, earlier: Ints) -> Points:
    """`cluster` numbers each row's cluster from 0. A busy feed does not pull a centre its way."""
    rows = np.arange(len(cluster))
    _, pair, posts = np.unique(cluster << 32 | window.blog, return_inverse=True, return_counts=True)
    members = sparse.csr_array(((posts[pair] ** -0.5).astype(np.float32), (cluster, rows)))
    size = members.sum(axis=1).astype(np.float64)
    means = scaled(members, 1 / size)
    vector_length = means @ np.sqrt(squared_norms(window.vectors))
    story = np.zeros(len(size), dtype=np.intp)
    pairs, votes = np.unique((cluster << 32 | earlier)[earlier > 0], return_counts=True)
    pairs = pairs[np.argsort(votes, kind="stable")]
    story[pairs >> 32] = pairs & 0xFFFFFFFF  # The one with the most votes is written last.
    return Points(
        unit_rows(means @ window.terms),
        to_unit_length(means @ window.vectors) * vector_length[:, None],
        np.asarray(means @ window.day),
        size,
        means @ window.fullness,
        story,
    )


def centre_similarity(points: Points, rows: Ints, others: Ints, tuning: Tuning) -> Vectors:
    """Two small clusters had their chance as posts, so it counts fully only beside a large one."""
    largeness = (np.minimum(points.size / tuning.large_piece, 1) ** 0.7).astype(np.float32)
    alike = points.similarity(rows, others, tuning)
    alike *= np.maximum(largeness[rows, None], largeness[others])
    return alike


def _joined(points: Points, tuning: Tuning) -> Ints:
    cluster = np.arange(len(points.size))
    for block in blocks(points.terms, points.day):
        # Most are lone posts, which can join only a cluster, and only one that they are close to.
        is_cluster = points.size[block] > 1
        nearest = centre_similarity(points, block[is_cluster], block, tuning).max(axis=0, initial=0)
        if len(rows := block[is_cluster | (points.story[block] > 0) | (nearest >= tuning.join)]):
            alike = centre_similarity(points, rows, rows, tuning)
            _favour_earlier(alike, points.story[rows], tuning.history_weight)
            cluster[rows] = rows[clusters_above(alike, tuning.join)]
    return np.unique(cluster, return_inverse=True)[1]


def _story_in(window: Window, rows: Ints, tuning: Tuning) -> Ints:
    """The cluster, if its blogs really use the same words; else the part that does."""
    if len(rows) > _CHECKED_POSTS:
        return rows
    terms = dense(window.terms, rows)[0]
    across = window.blog[rows] != window.blog[rows, None]
    marks = (terms > 0).astype(np.float32)
    is_near = marks @ marks.T >= tuning.shared_terms
    is_supported = (is_near & across).any(axis=1)
    if is_supported.mean() >= tuning.supported_share:
        # A bare title may say the same in other words. A full text that shares none is a stray.
        is_supported |= window.fullness[rows] < 0.5
    return rows[np.flatnonzero(is_supported)]


def main_stories(window: Window, stories: list[Ints], tuning: Tuning) -> list[int]:
    """`stories` come greatest first. For each, the place of the one that it is a piece of."""
    if not stories:
        return []
    cluster = np.full(len(window.entries), len(stories))
    for place, rows in enumerate(stories):
        cluster[rows] = place
    points = centres(window, cluster, np.zeros_like(cluster))
    main = list(range(len(stories)))
    for places in blocks(points.terms[: len(stories)], points.day):
        places = np.sort(places)
        alike = centre_similarity(points, places, places, tuning)
        # Vectors alone would join any two stories on one subject.
        alike *= (points.terms[places] @ points.terms[places].T).toarray() >= tuning.related
        is_main = np.ones(len(places), dtype=bool)
        for place in range(1, len(places)):
            above = alike[place, :place] * is_main[:place]
            if above.max() >= tuning.related:
                is_main[place], main[places[place]] = False, int(places[above.argmax()])
    return main
