"""Deal a large window into blocks, so that no step holds every pair of posts.

Posts that share their heaviest terms are kept together. A story that is parted all the same is
mended when pieces join.
"""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from pipeline._util.arrays import Floats, Ints
from pipeline.stories.features import turns
from pipeline.text.embeddings import Rows

BLOCK_SIZE = 2000
KEY_TERMS = 12  # Of a post, among those that another has too.
NEIGHBOURS = 6
CROWD = 200  # The posts with one term meet only in runs of so many, by date.
_STEP = 4000


def blocks(terms: Rows, day: Floats) -> Iterator[Ints]:
    count = terms.shape[0]
    if count <= BLOCK_SIZE:
        yield np.arange(count)
        return
    part = _parts(count, *_nearest_pairs(_key_terms(terms, day)))
    order = np.argsort(part, kind="stable")
    start = 0
    ends = np.append(np.flatnonzero(np.diff(part[order])) + 1, count)
    while start < count:  # Small parts share a block, to save calls, up to a quarter of its size.
        reach = np.searchsorted(ends, [start, start + BLOCK_SIZE // 4], side="right")
        end = ends[max(reach[0], reach[1] - 1)]
        yield order[start:end]
        start = end


def _largest(rows: Rows, most: int) -> "sparse.coo_array[np.float32, tuple[int, int]]":
    """Each row's largest entries."""
    sizes = np.diff(rows.indptr)
    row = np.repeat(np.arange(len(sizes)), sizes)
    order = np.argsort(
        row - rows.data.astype(np.float64) / (rows.data.max(initial=0) + 1), kind="stable"
    )
    kept = order[np.arange(len(row)) - rows.indptr[row] < most]
    return sparse.coo_array((rows.data[kept], (row[kept], rows.indices[kept])), rows.shape)


def _key_terms(terms: Rows, day: Floats) -> Rows:
    shared = terms[:, np.flatnonzero(np.bincount(terms.indices, minlength=terms.shape[1]) > 1)]
    keys = _largest(shared, KEY_TERMS)
    order = np.lexsort((day[keys.row], keys.col))
    row, term = keys.row[order], keys.col[order]
    place = turns(term)
    return sparse.csr_array(
        (keys.data[order], (row, np.cumsum(place % CROWD == 0))), (terms.shape[0], len(term) + 1)
    )


def _nearest_pairs(keys: Rows) -> tuple[list[int], list[int]]:
    """The most alike first."""
    across = keys.T.tocsr()
    starts = range(0, keys.shape[0], _STEP)
    nearest = sparse.vstack(
        [_largest(keys[n : n + _STEP] @ across, NEIGHBOURS + 1) for n in starts], format="coo"
    )
    order = np.argsort(-nearest.data, kind="stable")
    return nearest.row[order].tolist(), nearest.col[order].tolist()


def _parts(count: int, firsts: list[int], seconds: list[int]) -> Ints:
    """Join along the pairs, unless a part would outgrow a block."""
    part, members = list(range(count)), [[n] for n in range(count)]
    for first, second in zip(firsts, seconds, strict=True):
        small, large = part[first], part[second]
        if small != large and len(members[small]) + len(members[large]) <= BLOCK_SIZE:
            if len(members[small]) > len(members[large]):
                small, large = large, small
            for member in members[small]:
                part[member] = large
            members[large] += members[small]
            members[small] = []
    return np.array(part)
