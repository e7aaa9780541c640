"""Tables as text that is safe in a spreadsheet."""

from pipeline.model.table import Table

# A spreadsheet would take a cell that starts so for a formula or a quotation.
ACTIVE_STARTS = ("=", "+", "-", "@", '"', "'")


def _inert(text: str) -> str:
    return f"'{text}" if text.startswith(ACTIVE_STARTS) else text


def counts_text(table: Table) -> bytes:
    lines = ["\t".join(["Source", *table.columns]).encode()]
    for label, row in zip(table.labels, table.values, strict=True):
        cells = ["0"] * len(row)
        (used,) = row.nonzero()
        for column, count in zip(used.tolist(), row[used].tolist(), strict=True):
            cells[column] = str(count)
        lines.append("\t".join([_inert(label), *cells]).encode())
    return b"\n".join([*lines, b""])
