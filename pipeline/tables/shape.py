"""Tell a table's titles, header and row names from its numbers."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from pipeline.tables.cells import Row, is_number

_NAME_HEADING = re.compile(
    r"|#|source|blog|title|label|item|index|row|no\.?|nr\.?|unnamed: \d"
    r"|(?:.*[\W_]|row)?(?:name|id)s?",
    re.IGNORECASE,
)
_MISSING = re.compile(r"|[-+]?(?:nan|inf|infinity)|n/?a|null|#n/a|\?|-", re.IGNORECASE)
LONGER_THAN_CHANCE = 5  # So many numbers do not count up by one by accident.
_YEARS = range(1800, 2200)


@dataclass
class Shape:
    start: int  # The place of the first row of data.
    width: int
    header: list[str] | None = None
    text_columns: list[int] = field(default_factory=list)  # Names and remarks, not data.
    name_column: int | None = None
    notes: list[str] = field(default_factory=list)

    @cached_property
    def data_columns(self) -> list[int]:
        return sorted(set(range(self.width)) - set(self.text_columns))


def find_shape(
    rows: list[Row], separator: str, has_header: bool | None, has_names: bool | None
) -> Shape:
    """`rows` are the first of the table. What the user has said overrules any guess."""
    widths = Counter(len(row.cells) for row in rows if _is_data(row, len(row.cells)))
    if not widths:
        row = rows[min(1, len(rows) - 1)]
        raise ValueError(f"line {row.line} should hold numbers, but no line does")
    width = max(widths, key=lambda width: (widths[width], width))
    start = next(place for place, row in enumerate(rows) if _is_data(row, width))
    start = _past_titles_with_numbers(rows, start, width, separator)
    shape = Shape(start, width)
    has_units = start > 1 and _are_units(rows[start - 1].cells, rows[start - 2].cells)
    above = rows[start - 1 - has_units].cells if start else []
    first = rows[start].cells
    if len(above) == width - 1 and is_number(first[0]) and not is_number(first[-1]):
        above = [*above, ""]  # It is the last column that has no heading.
    if (
        has_header is not False
        and above
        and _fits_as_header(above, width, separator, rows[start].cells)
    ):
        shape.header = above
    elif has_header or (has_header is None and _is_header_of_numbers(rows[start:])):
        shape.header, shape.start = rows[start].cells, start + 1
        if has_header is None:
            line = rows[start].line
            shape.notes.append(f"Took line {line} for a header. If it is data, use --header no.")
    if titles := shape.start - (shape.header is not None) * (1 + has_units):
        shape.notes.append(f"Skipped the text above line {rows[titles].line} as a title.")
    if shape.header and has_units:
        shape.notes.append(f"Skipped line {rows[start - 1].line} as a row of units.")
    data = rows[shape.start :]
    if not data:
        raise ValueError("it has a header but no rows")
    if shape.header and len(shape.header) > width:
        shape.width = len(shape.header)
    if has_names is not False:
        _find_names(shape, data, bool(has_names))
    _find_other_text(shape, data, has_names is not False)
    return shape


def _is_data(row: Row, width: int) -> bool:
    """Leniently, so that a first row with a fault is refused and not skipped as a title."""
    cells = [cell.strip() for cell in row.cells[:200]]
    values = cells if is_number(cells[0]) else cells[1:]
    numbers = sum(map(is_number, values))
    gaps = sum(bool(_MISSING.fullmatch(cell)) for cell in values)
    if len(row.cells) == width:
        return numbers > 0 and numbers + gaps >= len(values) / 2
    return numbers > 0 and numbers + gaps == len(values)


def _past_titles_with_numbers(rows: list[Row], start: int, width: int, separator: str) -> int:
    """A title such as "2024" or "Table 1" looks like data, but a header follows it."""
    for place, row in enumerate(rows[start : start + 3], start):
        if len(row.cells) in (width, width - 1) and not any(map(is_number, row.cells)):
            return place + 1 if place + 1 < len(rows) else start
        worded = separator == " " and not is_number(row.cells[0])
        if len(row.cells) == width and not worded:
            break
    return start


def _are_units(cells: list[str], above: list[str]) -> bool:
    """Under a full row of distinct headings: cells that repeat or stand in brackets."""
    units = [cell.strip() for cell in cells[1:]]
    is_full = len(above) >= len(cells) > 2 and len(set(above)) == len(above) and all(above[1:])
    is_bracketed = all(re.fullmatch(r"\(.*\)|\[.*\]|-?", unit) for unit in units)
    return is_full and (is_bracketed or len(set(units)) < len(units))


def _fits_as_header(cells: list[str], width: int, separator: str, first: list[str]) -> bool:
    if len(cells) == width - 1:  # R gives the row names no heading. A title has one cell too.
        return len(cells) > 1 or not is_number(first[0])
    return len(cells) == width or (len(cells) > width > 1 and separator != " ")


def _is_header_of_numbers(rows: list[Row]) -> bool:
    corner, *headings = (cell.strip() for cell in rows[0].cells)
    if len(rows) < 2 or not headings:
        return False
    if not is_number(corner) and _NAME_HEADING.fullmatch(corner):
        others = _column(rows[1:], 0)
        return not any(
            name and not is_number(name) and _NAME_HEADING.fullmatch(name) for name in others
        )
    years = _whole_numbers(headings)
    if len(years) > 1 and not is_number(corner) and all(year in _YEARS for year in years):
        return len({b - a for a, b in pairwise(years)} - {0}) == 1
    # Whole numbers in order, such as minutes or pandas' 0, 1, 2, above rows of measurements.
    numbers = _whole_numbers([corner, *headings] if is_number(corner) else headings)
    is_default = numbers == list(range(len(numbers)))
    if len(numbers) < 3 - is_default or not all(a < b for a, b in pairwise(numbers)):
        return False
    below = [row.cells[-len(numbers) :] for row in rows[1:]]
    measured = sum(any(re.search("[.,]", cell) for cell in cells) for cells in below)
    is_long_count = is_default and len(numbers) >= LONGER_THAN_CHANCE
    return measured >= 0.9 * len(below) or is_long_count


def _whole_numbers(cells: list[str]) -> list[int]:
    whole = all(re.fullmatch(r"[0-9]{1,15}", cell.strip()) for cell in cells)
    return [int(cell) for cell in cells] if whole else []


def _find_names(shape: Shape, data: list[Row], told: bool) -> None:
    header = shape.header
    first = _column(data, 0)
    headed = header is not None and (
        len(header) < shape.width or bool(_NAME_HEADING.fullmatch(header[0].strip()))
    )
    numbers = _whole_numbers(first)
    if told or headed or _are_names(first):
        shape.text_columns, shape.name_column = [0], 0
    elif _count_up(numbers) and shape.width > 1 and len(numbers) >= LONGER_THAN_CHANCE:
        shape.text_columns, shape.name_column = [0], 0
        shape.notes.append(
            "Took column 1 for row numbers, since it counts up by one. "
            "If it is data, use --row-names no."
        )
    elif len(numbers) > 2 and all(a < b for a, b in pairwise(numbers)):
        shape.notes.append(
            "Took column 1 for data, though it only rises. "
            "If it holds row numbers, use --row-names yes."
        )
    if shape.name_column == 0 and shape.width > 2:  # Row numbers and names, in either order.
        heading = header[1 - shape.width].strip() if header else "data"
        if numbers and _are_names(_column(data, 1)):
            shape.text_columns, shape.name_column = [0, 1], 1
        elif _NAME_HEADING.fullmatch(heading) and _count_up(_whole_numbers(_column(data, 1))):
            shape.text_columns.append(1)
            shape.notes.append("Left out column 2, which numbers the rows.")


def _find_other_text(shape: Shape, data: list[Row], may_name: bool) -> None:
    """A column of nothing but words is names or remarks. One word among numbers is a fault."""
    worded = [column for column, cell in enumerate(data[0].cells) if not is_number(cell)]
    for column in sorted({*worded, shape.width - 1} - set(shape.text_columns)):
        cells = _column(data, column)
        words = [cell for cell in cells if not _MISSING.fullmatch(cell)]
        if len(words) < len(cells) / 2 or any(map(is_number, words)):
            continue
        shape.text_columns.append(column)
        if may_name and shape.name_column is None and len(set(words)) == len(cells):
            shape.name_column = column
        else:
            shape.notes.append(f"Left out column {column + 1}, which holds only text.")


def _count_up(numbers: list[int]) -> bool:
    """By one, though perhaps sorted otherwise since."""
    return len(numbers) > 2 and all(b - a == 1 for a, b in pairwise(sorted(numbers)))


def _column(data: list[Row], column: int) -> list[str]:
    return [row.cell(column) for row in data]


def _are_names(cells: list[str]) -> bool:
    return sum(not is_number(cell) for cell in cells) >= len(cells) / 2
