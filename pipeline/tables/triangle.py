"""Read one half of a table of distances, where the other half is left blank."""

from collections.abc import Sequence

import numpy as np

from pipeline._util.table import Table
from pipeline._util.text import distinct, one_line
from pipeline.tables.cells import Row, is_number, to_number

_FEWEST_ROWS = 3  # Fewer are as likely a table with a cell missing.


def _numbers(row: Row, named: bool) -> list[str]:
    return [cell for cell in row.cells[named:] if is_number(cell)]


def is_triangular(rows: Sequence[Row]) -> bool:
    """Whether each of a table's first rows has one number more than the last, or one fewer."""
    sizes = [size for row in rows if (size := len(_numbers(row, False)))][-_FEWEST_ROWS:]
    return len(sizes) == _FEWEST_ROWS and set(np.diff(sizes)) in ({1}, {-1})


def read_triangle(rows: Sequence[Row]) -> Table | None:
    """The whole square. None unless the rows are a triangle with no diagonal, or one of zeros."""
    filled = [place for place, row in enumerate(rows) if _numbers(row, False)]
    named = bool(rows[filled[-1]].cell(0)) and not is_number(rows[filled[-1]].cell(0))
    half = [_numbers(rows[place], named) for place in filled]
    is_lower = len(half[-1]) > len(half[-2])
    size = len(half[-1]) if is_lower else max(map(len, half))
    half, places = half[-size:], filled[-size:]
    if list(map(len, half if is_lower else half[::-1])) != list(range(1, size + 1)):
        return None
    decimal = "," if any("," in cell for cells in half for cell in cells) else "."
    values = [to_number(cell, decimal) for cells in half for cell in cells]
    header = [cell for row in rows[: places[0]][-1:] for cell in row.cells if cell.strip()]
    names = [rows[place].cell(0) for place in places] if named else header[-size:]
    square = np.zeros((size, size))
    square[np.tril_indices(size) if is_lower else np.triu_indices(size)] = values
    if square.diagonal().any():  # The diagonal is left out, and with it one row and one column.
        others = [row.cell(0) for row in rows if len(row.cells) == 1] + header[-size:]
        beside = rows[places[0] - 1].cell(0) if is_lower else rows[-1].cell(0)
        in_header = header[-size:][:1] if is_lower else header[-1:]
        missing = [name for name in (*in_header, beside) if name in others and name not in names]
        if not named or not missing:
            return None
        names.insert(0 if is_lower else size, missing[0])
        square = np.pad(square, ((1, 0), (0, 1)) if is_lower else ((0, 1), (1, 0)))
    labels = distinct(map(one_line, names if len(names) >= size else map(str, range(1, size + 1))))
    return Table(labels, labels, square + square.T)
