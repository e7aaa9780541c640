"""Read a table of numbers, as people save one."""

import csv
import math
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any

import numpy as np

from pipeline._util.arrays import Floats
from pipeline._util.files import MEGABYTE, read_text
from pipeline._util.table import Table
from pipeline._util.text import counted, distinct, one_line, shorten
from pipeline.cluster.methods import LARGEST_VALUE, MAX_CELLS, MAX_ROWS_FROM_MEANS
from pipeline.errors import PipelineError
from pipeline.render.sheets import ACTIVE_STARTS
from pipeline.tables import cells
from pipeline.tables.cells import Row
from pipeline.tables.shape import LONGER_THAN_CHANCE, Shape, find_shape
from pipeline.tables.triangle import is_triangular, read_triangle

MAX_BYTES = 512 * MEGABYTE
_TOTAL = re.compile(r"\b(?:totals?|sum)\b", re.IGNORECASE)
_LEADING_ROWS = 300
_LEADING_CELLS = 100_000
_LEADING_CHARACTERS = 500_000


@dataclass(frozen=True)
class Reading:
    table: Table
    notes: list[str]  # What was read, and each guess that was made.


def read_table(
    path: Path,
    has_header: bool | None = None,
    has_names: bool | None = None,
    max_rows: int = MAX_ROWS_FROM_MEANS,
) -> Reading:
    text = read_text(path, "table", MAX_BYTES)
    text = text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
    separator = cells.find_separator(text)
    try:
        with suppress(csv.Error):
            return _read(text, separator, True, has_header, has_names, max_rows)
        # Names may hold stray quotation marks where the program that wrote them quoted nothing.
        return _read(text, separator, False, has_header, has_names, max_rows)
    except (ValueError, csv.Error) as error:
        raise PipelineError(f"{path}: {error}") from error


def _read(
    text: str,
    separator: str,
    quoted: bool,
    has_header: bool | None,
    has_names: bool | None,
    max_rows: int,
) -> Reading:
    rows = cells.split_rows(text, separator, quoted)
    leading = list(_leading(rows))
    if not leading:
        raise ValueError("the file is empty")
    may_be_half = is_triangular(leading) and text.count("\n") < max_rows
    if may_be_half and (whole := read_triangle(list(cells.split_rows(text, separator, quoted)))):
        return Reading(whole, [f"one half of the distances between {len(whole.labels):,} rows."])
    shape = find_shape(leading, separator, has_header, has_names)
    columns = len(shape.data_columns)
    if columns < 1:
        raise ValueError("it has names but no column of numbers")
    # Sample before anything is parsed, so that a refusal is quick.
    most = min(max_rows, MAX_CELLS // columns)
    if (count := text.count("\n") + 1) > most:
        filled = re.finditer(r"[^\s,;|].*", text)
        count = sum(1 for _ in islice(filled, most + 2 * _LEADING_ROWS))
    if count - shape.start > most:
        limit = f"{max_rows:,} rows for this method" if most == max_rows else f"{MAX_CELLS:,} cells"
        raise ValueError(f"the table is over the limit of {limit}")

    decimal = _decimal_mark(text, separator, quoted, shape)
    is_plain = decimal == "." and separator != " " and quoted and leading[shape.start :]
    plain = _plain_rows(text, leading[shape.start].line, separator, shape) if is_plain else None
    values, names = plain or (np.empty((count, columns)), [])
    for place, row in enumerate(() if plain else chain(leading[shape.start :], rows)):
        values[place] = _numbers(row, shape, decimal)
        names.append("" if shape.name_column is None else row.cell(shape.name_column))
    names = [_name(name) or str(place) for place, name in enumerate(names, 1)]
    header = [""] * (shape.width - len(shape.header or [])) + (shape.header or [])
    headings = [
        _name(header[column]) or f"column {n}" for n, column in enumerate(shape.data_columns, 1)
    ]
    table = _without_totals(
        Table(distinct(names), distinct(headings), values[: len(names)]), shape.notes
    )
    layout = [
        f"separated by {cells.SEPARATORS[separator]}",
        *(["decimal commas"] if decimal == "," else []),
        "a header" if shape.header else "no header",
        "no row names" if shape.name_column is None else "row names",
    ]
    size = f"{counted(len(table.labels), 'row')} × {counted(len(table.columns), 'column')}"
    return Reading(table, [f"{size} ({', '.join(layout)}).", *shape.notes, *_counters(table)])


def _plain_rows(
    text: str, first_line: int, separator: str, shape: Shape
) -> tuple[Floats, list[str]] | None:
    """Rows as programs write them, several times as fast. None leaves them to the careful way."""
    names: list[str] = []

    def skip(cell: str) -> float:
        if not re.fullmatch(r'"[^"]*"|[^"]*', cell):
            raise ValueError(cell)
        return 0

    def note(cell: str) -> float:
        names.append(cell.strip('"'))
        return skip(cell)

    converters: dict[int | str, Any] = {
        n: note if n == shape.name_column else skip for n in shape.text_columns
    }
    lines = text.split("\n")[first_line - 1 :]
    with suppress(ValueError):
        values = np.loadtxt(
            lines, delimiter=separator, comments=None, converters=converters, ndmin=2
        )
        if values.shape[1] == shape.width and max(values.max(), -values.min()) <= LARGEST_VALUE:
            kept = shape.data_columns
            values = values[:, kept[0] : kept[-1] + 1]  # A view, where that is all it takes.
            if values.shape[1] > len(kept):
                values = values[:, np.subtract(kept, kept[0])]
            return values, names or [""] * len(values)
    return None


def _without_totals(table: Table, notes: list[str]) -> Table:
    labels, columns, values = table.labels, table.columns, table.values
    if _TOTAL.search(labels[-1]) and np.allclose(values[:-1].sum(axis=0), values[-1], rtol=1e-3):
        notes.append(f"Left out the row '{labels[-1]}', which sums the others.")
        labels, values = labels[:-1], values[:-1]
    if _TOTAL.search(columns[-1]) and np.allclose(
        values[:, :-1].sum(axis=1), values[:, -1], rtol=1e-3
    ):
        notes.append(f"Left out the column '{columns[-1]}', which sums the others.")
        columns, values = columns[:-1], values[:, :-1]
    return Table(labels, columns, values)


def _leading(rows: Iterator[Row]) -> Iterator[Row]:
    taken = 0
    for place, row in enumerate(islice(rows, _LEADING_ROWS)):
        yield row
        taken += len(row.cells)
        if taken > _LEADING_CELLS and place > 4:
            return


def _decimal_mark(text: str, separator: str, quoted: bool, shape: Shape) -> str:
    doubtful = {",": r'"[-+\d]+,\d', ";": r"[,.]\d"}.get(separator, r",\d")
    if not re.search(doubtful, text) and not re.search(r"\.\d{3}\.\d", text[:_LEADING_CHARACTERS]):
        return "."
    rows = islice(cells.split_rows(text, separator, quoted), shape.start, None)
    values = (cell.strip() for row in rows for cell in _data_cells(row, shape))
    marked = list(
        islice((v for v in values if ("," in v or "." in v) and cells.is_number(v)), 10_000)
    )
    mark = cells.decimal_mark(marked, separator)
    if mark is None:
        raise ValueError(
            f"the {'comma' if ',' in marked[0] else 'point'} in '{marked[0]}' could mark decimals "
            "or thousands; save the table with commas between its cells, decimal points and no "
            "thousands separators"
        )
    return mark


def _data_cells(row: Row, shape: Shape) -> list[str]:
    kept = row.cells[:]
    for column in sorted(shape.text_columns, reverse=True):
        del kept[column : column + 1]
    return kept


def _numbers(row: Row, shape: Shape, decimal: str) -> list[float]:
    if not shape.data_columns[-1] < len(row.cells) <= shape.width:
        column = min(len(row.cells), shape.width) + 1
        fault = "is empty or missing" if len(row.cells) < shape.width else "is one too many"
        raise ValueError(
            f"line {row.line}, column {column} {fault}: the row has "
            f"{counted(len(row.cells), 'cell')} and should have {shape.width:,}"
        )
    values = _data_cells(row, shape)
    with suppress(ValueError):
        numbers = list(map(float, values))
        if decimal == "." and sum(map(abs, numbers)) <= LARGEST_VALUE:
            return numbers
    numbers = []
    for column, cell in zip(shape.data_columns, values, strict=True):
        try:
            numbers.append(cells.to_number(cell, decimal))
        except ValueError:
            numbers.append(math.nan)
        if not abs(numbers[-1]) <= LARGEST_VALUE:
            shown = shorten(one_line(cell), 40)
            fault = f"holds '{shown}', which is not a usable number" if shown else "is empty"
            remedy = "; if that column holds names, use --row-names yes" if column == 0 else ""
            raise ValueError(f"line {row.line}, column {column + 1} {fault}{remedy}")
    return numbers


def _name(cell: str) -> str:
    name = one_line(cell)
    return name[1:] if name.startswith("'") and name[1:].startswith(ACTIVE_STARTS) else name


def _counters(table: Table) -> Iterator[str]:
    if len(table.labels) >= LONGER_THAN_CHANCE:
        steps = np.diff(table.values[:LONGER_THAN_CHANCE], axis=0)
        for column in np.flatnonzero((steps == 1).all(axis=0)):
            if (np.diff(table.values[:, column]) == 1).all():
                yield f"Took '{table.columns[column]}' for data. If it numbers rows, delete it."
