"""Split a table's text into cells, and cells into numbers."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars", " ": "spaces"}
_SAMPLED_LINES = 60
_SAMPLED_CELLS = 40
_LINE = re.compile(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n")
_NUMBER = re.compile(r"[-+−]?(?:\d[\d.,]*|[.,]\d+)(?:[eE][-+]?\d+)?", re.ASCII)
_SPACED = re.compile(r"[-+−]?\d{1,3}(?:[ \xa0\u202f'’]\d{3})+(?:[.,]\d+)?", re.ASCII)
_GROUPED_BY = {
    mark: re.compile(rf"[-+−]?[1-9]\d{{0,2}}(?:[{mark}]\d{{3}})+(?:[{decimal}]\d+)?")
    for mark, decimal in (",.", ".,")
}


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        """Empty past the row's end."""
        return self.cells[column].strip() if column < len(self.cells) else ""


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell.strip()) or _SPACED.fullmatch(cell.strip()))


def split_rows(text: str, separator: str, quoted: bool = True) -> Iterator[Row]:
    """The rows that hold anything, less their empty cells at the end."""
    lines = (found[0] for found in _LINE.finditer(text))
    reader = csv.reader(
        (line.replace("\t", " ").strip() for line in lines) if separator == " " else lines,
        delimiter=separator,
        skipinitialspace=True,
        strict=quoted,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
    )
    for cells in reader:
        while cells and not cells[-1].strip():
            cells.pop()
        if cells:
            yield Row(reader.line_num, cells)


def find_separator(text: str) -> str:
    """The first that turns about as many of the last lines into numbers as any does."""
    lines = [line[:2000] for line in text[-2_000_000:].splitlines() if line.strip(" \t,;")]
    shares = {}
    for separator in SEPARATORS:
        total = 0.0
        for line in lines[-_SAMPLED_LINES:]:
            with suppress(csv.Error):
                for row in split_rows(line, separator):
                    cells = [cell for cell in row.cells[1:_SAMPLED_CELLS] if cell.strip()]
                    total += sum(map(is_number, cells)) / max(len(cells), 1)
        shares[separator] = total
    best = max(shares.values())
    if not best:
        return next((separator for separator in SEPARATORS if separator in text), "\t")
    return next(separator for separator, share in shares.items() if share > 0.6 * best)


def decimal_mark(marked: list[str], separator: str) -> str | None:
    """From the cells that hold a comma or a point. None if they could be read either way."""
    commas = [cell for cell in marked if "," in cell]
    if not commas:
        # Where semicolons separate, the comma is the decimal mark, and 1.200 may be 1200.
        is_ambiguous = separator == ";" and marked and all(map(_GROUPED_BY["."].fullmatch, marked))
        if any(cell.count(".") > 1 and _GROUPED_BY["."].fullmatch(cell) for cell in marked):
            return ","
        return None if is_ambiguous else "."
    if not all(map(_GROUPED_BY[","].fullmatch, commas)):
        return ","
    if separator == "," or any("." in cell or cell.count(",") > 1 for cell in marked):
        return "."
    return "," if separator == ";" else None


def to_number(cell: str, decimal: str) -> float:
    """Raises ValueError."""
    cell = cell.strip()
    cell = re.sub(r"[\s'’]", "", cell) if _SPACED.fullmatch(cell) else cell
    grouping = "," if decimal == "." else "."
    if not is_number(cell) or (grouping in cell and not _GROUPED_BY[grouping].fullmatch(cell)):
        raise ValueError(cell)
    return float(cell.replace(grouping, "").replace(decimal, ".").replace("−", "-"))
