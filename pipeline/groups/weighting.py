"""Weigh word counts, so that the words about a subject count most."""

import numpy as np

from pipeline._util.arrays import Floats, Numbers
from pipeline.cluster.distances import to_unit_length

MIN_ZERO_SHARE = 0.25
LARGE = 4_000_000  # Cells. More are held in single precision, which halves their memory.


def are_counts(values: Numbers) -> bool:
    """Whether the numbers could be counts at all."""
    return bool(values.min(initial=0) >= 0) and (
        values.dtype.kind == "i" or all(np.array_equal(row, np.rint(row)) for row in values)
    )


def looks_like_word_counts(values: Numbers) -> bool:
    return int(np.count_nonzero(values)) <= (1 - MIN_ZERO_SHARE) * values.size and are_counts(
        values
    )


def tfidf(counts: Numbers) -> Floats:
    """Rows of unit length. A word weighs more if few blogs use it and those use it often."""
    lengths = np.maximum(counts.sum(axis=1, dtype=np.float64), 1)
    kind = np.float32 if counts.size > LARGE else np.float64
    weights: Floats = np.multiply(counts, (np.median(lengths) / lengths)[:, None], dtype=kind)
    np.log1p(weights, out=weights)
    users = np.maximum(np.count_nonzero(counts, axis=0), 1)
    weights *= np.sqrt(np.log((len(counts) + 1) / users) * weights.sum(axis=0) / users)
    return to_unit_length(weights)
