"""A table of numbers. It stands apart from `arrays`, so that light commands need no numpy."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pipeline._util.arrays import Numbers


@dataclass(frozen=True)
class Table:
    """Numbers with a label for each row and a name for each column."""

    labels: list[str]
    columns: list[str]
    values: "Numbers"
