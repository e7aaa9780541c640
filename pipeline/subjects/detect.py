"""Cluster posts into subjects. A label is a subject's number, or 0 for none."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from pipeline._util.arrays import Floats, Ints, Vectors
from pipeline.cluster.smoothing import largest, mixing
from pipeline.cluster.threshold import clusters_above
from pipeline.subjects.features import PostRows
from pipeline.subjects.labels import are_nameless
from pipeline.subjects.recipe import Recipe
from pipeline.text import names

FEWEST_POSTS = 4
FEWEST_BLOGS = 3
_OTHERS_SHARE = 0.25  # Of a subject's posts, those that must be from others than its main blog.
_SAME_BLOG = 0.5  # What a similarity within one blog counts for, in choosing neighbours.
_SAME = 0.6  # The cosine of two centres that are one subject, whatever their names.
_PRIOR_POSTS = 2


def cluster_afresh(rows: PostRows, recipe: Recipe) -> Ints:
    if len(rows.blog) < FEWEST_POSTS:
        return np.zeros(len(rows.blog), dtype=np.intp)
    labels = _pruned(clusters_above(_smoothed(rows, recipe), recipe.cut) + 1, rows, recipe)
    for _ in range(recipe.rounds):
        labels = _pruned(
            nearest(rows, joined(rows, labels, recipe.same_name), recipe)[0], rows, recipe
        )
    labels = _pruned(confirmed(rows, labels, recipe), rows, recipe)
    return np.where(np.isin(labels, _alike_only_in_tone(rows, labels, recipe)), 0, labels)


def _alike_only_in_tone(rows: PostRows, labels: Ints, recipe: Recipe) -> Ints:
    """As essays are: no name fits such a cluster, and its blogs share few words."""
    numbers, members = members_of(labels)
    if not (is_nameless := are_nameless(rows, members)).any():
        return numbers[:0]
    by_words, by_all = (
        (members * nearest(some, labels, recipe)[1]).sum(axis=0)
        for some in (replace(rows, vectors=rows.vectors[:, :0]), rows)
    )
    return numbers.compress(is_nameless & (by_words < recipe.least_words * by_all))


def members_of(labels: Ints) -> tuple[Ints, Vectors]:
    """The subjects' numbers, and a column for each that marks its posts."""
    numbers = np.unique(labels[labels > 0])
    return numbers, (labels[:, None] == numbers).astype(np.float32)


def nearest(rows: PostRows, labels: Ints, recipe: Recipe) -> tuple[Ints, Vectors]:
    """Each post's best subject, and its similarity with each.

    It is compared only with what other blogs wrote, or one blog's style would hold a subject up.
    """
    numbers, members = members_of(labels)
    if not len(numbers):
        return labels, members
    to_all, to_own = rows.with_centres(members), rows.with_own_blog(members)
    count = len(labels)
    by_blog = sparse.csr_array((np.ones(count, np.float32), (rows.blog, np.arange(count))))
    squares = (members * to_all).sum(axis=0) - (by_blog @ (members * (2 * to_all - to_own)))[
        rows.blog
    ]
    fit = (to_all - to_own) / np.sqrt(np.maximum(squares, 1e-3))
    others = (by_blog @ members)[rows.blog] - members + _PRIOR_POSTS * members.mean(axis=0)
    best = (fit + recipe.blog_prior * np.log(others)).round(5).argmax(axis=1)
    return np.where(fit[np.arange(count), best] >= recipe.least_fit, numbers[best], 0), fit


def confirmed(rows: PostRows, labels: Ints, recipe: Recipe) -> Ints:
    """Less the posts that lean to a subject only a little, and that its name would not suit."""
    numbers, members = members_of(labels)
    fit, of_names = nearest(rows, labels, recipe)[1], rows.name_fits(members)
    labels = labels.copy()
    for column in range(len(numbers)):
        own = np.flatnonzero(
            (members[:, column] * rows.is_english > 0) & (fit[:, column] < recipe.sure_fit)
        )
        suited, fits = of_names[column] >= recipe.same_name * of_names[column].max(), rows.fits[own]
        better = (fits > fits[:, np.flatnonzero(suited)].max(axis=1, initial=-1)[:, None]).sum(
            axis=1
        )
        labels[own[better >= recipe.best_names]] = 0
    return labels


def centre_cosines(rows: PostRows, members: Vectors) -> Vectors:
    return _as_cosines(members.T @ rows.with_centres(members))


def alikeness(rows: PostRows, members: Vectors, same_name: float) -> Floats:
    """For each two columns: above 0 if they are one subject, by their names or by their centres."""
    cosines, fits = centre_cosines(rows, members), rows.name_fits(members)
    fits /= np.maximum(fits.max(axis=1, keepdims=True), names.LEAST_FIT / 2)
    by_name = np.minimum(fits[:, None], fits).max(axis=2)
    alike: Floats = np.maximum(by_name - same_name, cosines - _SAME)
    np.fill_diagonal(alike, 0)
    return alike


def joined(rows: PostRows, labels: Ints, same_name: float) -> Ints:
    """The larger of two keeps its number."""
    while labels.any():
        numbers, members = members_of(labels)
        alike, sizes = alikeness(rows, members, same_name), members.sum(axis=0)
        nearest_one = alike.argmax(axis=1)
        pairs = [
            (a, b) for a, b in enumerate(nearest_one) if nearest_one[b] == a and alike[a, b] > 0
        ]
        if not (pairs := [(a, b) for a, b in pairs if (sizes[a], a) > (sizes[b], b)]):
            break
        for kept, absorbed in pairs:
            labels = np.where(labels == numbers[absorbed], numbers[kept], labels)
    return labels


def _smoothed(rows: PostRows, recipe: Recipe) -> Vectors:
    """The similarities after kNN smoothing, twice."""
    similarity, count = rows.similarity(rows), len(rows.blog)
    similarity = (similarity + similarity.T) / 2
    discount = np.where(rows.blog == rows.blog[:, None], np.float32(_SAME_BLOG), np.float32(1))
    np.fill_diagonal(discount, 0)
    most = min(recipe.neighbours, count - 1)
    for _ in range(2):
        shares = mixing(*largest(similarity * discount, most), both_ways=False)
        half = (similarity + shares @ similarity).T.copy()
        similarity = _as_cosines(half + shares @ half)
    return similarity


def _as_cosines(products: Vectors) -> Vectors:
    lengths = np.sqrt(np.maximum(products.diagonal(), 1e-6))
    return np.asarray(products / lengths / lengths[:, None])


def _pruned(labels: Ints, rows: PostRows, recipe: Recipe) -> Ints:
    """Less the clusters that are small, or little more than one blog's series."""
    numbers, sizes = np.unique(labels, return_counts=True)
    blogs = max(min(FEWEST_BLOGS, len(set(rows.blog.tolist()))), 2)
    kept = []
    for number in numbers[sizes >= max(recipe.least_share * len(labels), FEWEST_POSTS)]:
        posts = np.unique(rows.blog[labels == number], return_counts=True)[1]
        if len(posts) >= blogs and posts.max() <= (1 - _OTHERS_SHARE) * posts.sum():
            kept.append(number)
    return np.where(np.isin(labels, kept), labels, 0)
