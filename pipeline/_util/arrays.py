"""Names for arrays, and a table of numbers with its labels."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Floats = NDArray[np.float64]
    Numbers = NDArray[np.float64 | np.int32]
    Ints = NDArray[np.intp]
    Flags = NDArray[np.bool_]


@dataclass(frozen=True)
class Table:
    """Numbers with a label for each row and a name for each column."""

    labels: list[str]
    columns: list[str]
    values: Numbers
