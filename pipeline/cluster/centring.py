"""Centre rows so that neither their language nor what they all share makes them alike."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from pipeline._util.arrays import Floats, Ints

Rows = TypeVar("Rows", Floats, NDArray[np.float32])


def centred_by_language(
    rows: Rows, languages: Ints, share: float = 1, weights: Floats | None = None
) -> Rows:
    """Each language's mean moves to the mean of all, and `share` of that is taken off.

    Rows of zeros stay as they are.
    """
    is_given, centred = np.asarray(rows.any(axis=1)), rows.copy()
    counted = (is_given if weights is None else is_given * weights).astype(rows.dtype)
    mean = counted @ rows / (counted.sum() or 1)
    for language in np.unique(languages[is_given]):
        own = is_given & (languages == language)
        # As if it had one more row, at the mean of all, or a lone blog would lose its subject.
        total = counted[own].sum()
        centred[own] -= (counted[own] @ rows[own] - total * mean) / (total + 1) + share * mean
    return centred
