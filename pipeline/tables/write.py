"""Write the word-count matrix."""

from pathlib import Path

from pipeline.files import replacing
from pipeline.models import Table

# A spreadsheet would take a cell that starts so for a formula or a quotation.
ACTIVE_STARTS = ("=", "+", "-", "@", '"', "'")


def write_counts(table: Table, path: Path) -> None:
    with replacing(path) as file:
        file.write(("\t".join(["Source", *table.columns]) + "\n").encode())
        for label, row in zip(table.labels, table.values, strict=True):
            cells = ["0"] * len(row)
            for column in row.nonzero()[0].tolist():
                cells[column] = str(row[column])
            name = f"'{label}" if label.startswith(ACTIVE_STARTS) else label
            file.write(("\t".join([name, *cells]) + "\n").encode())
