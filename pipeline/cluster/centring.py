"""Take out of some rows what only their language gives them."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeVar

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from pipeline._util.arrays import Floats, Ints

    Rows = TypeVar("Rows", Floats, NDArray[np.float32])


def less_languages(rows: Rows, languages: Ints) -> Rows:
    """Each language's mean is moved to the mean of all. Rows of zeros stay as they are."""
    is_given, moved = rows.any(axis=1), rows.copy()
    mean = rows.sum(axis=0) / max(int(is_given.sum()), 1)
    for language in np.unique(languages[is_given]):
        own = is_given & (languages == language)
        # As if it had one more row, at the mean of all, or a lone blog would lose its subject.
        moved[own] -= (rows[own] - mean).sum(axis=0) / (own.sum() + 1)
    return moved
