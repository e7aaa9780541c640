"""The folder that keeps each day's page."""

import re
from contextlib import suppress
from datetime import date
from pathlib import Path

from markupsafe import Markup

from pipeline.render.page import ARCHIVE_FOLDER, Past, archive_index, report_page
from pipeline.types import Report

FOLDER = "archive"
_DESCRIPTION = re.compile(r'<meta name="description" content="([^"<>]*)">')
_HEAD = 4000  # Characters, which hold the description.


def pages(report: Report, output: Path, keep: bool) -> tuple[bytes, dict[str, bytes]]:
    """The page, and with `keep` the files that put it in the archive."""
    days = _days(output / FOLDER)
    today = report.summary.date if report.summary else date.max
    before = max((day for day in days if day < today), default=None)
    page = report_page(report, Past(keep or bool(days), before))
    kept = {}
    if keep and report.summary:
        headlines = {day: _headline(_head(path)) for day, path in days.items()}
        index = archive_index(report.summary.title, headlines | {today: _headline(page)})
        kept = {f"{today}.html": page.replace(ARCHIVE_FOLDER, ""), "index.html": index}
    files = {f"{FOLDER}/{name}": text.encode() for name, text in kept.items()}
    return page.replace(ARCHIVE_FOLDER, f"{FOLDER}/").encode(), files


def _days(folder: Path) -> dict[date, Path]:
    days = {}
    for path in folder.glob("????-??-??.html"):
        with suppress(ValueError):
            days[date.fromisoformat(path.stem)] = path
    return days


def _head(path: Path) -> str:
    with suppress(OSError), path.open(encoding="utf-8", errors="replace") as file:
        return file.read(_HEAD)
    return ""


def _headline(page: str) -> Markup:
    found = _DESCRIPTION.search(page, 0, _HEAD)
    return Markup(found[1] if found else "")  # The page has escaped it.
