"""The folder that keeps each day's page."""

from contextlib import suppress
from datetime import date
from pathlib import Path

from pipeline.render.page import ARCHIVE_FOLDER, Past, archive_index, report_page
from pipeline.types import Report

FOLDER = "archive"


def pages(report: Report, output: Path) -> tuple[bytes, dict[str, bytes]]:
    """The page, and for a report that has a digest the files that put it in the archive."""
    days = _days(output / FOLDER)
    today = report.summary.date if report.summary else date.max
    before = max((day for day in days if day < today), default=None)
    page = report_page(report, Past(bool(report.digests or days), before))
    kept = {}
    if report.digests:
        headlines = {day: report.headlines.get(day, "") for day in days}
        latest = report.digests[0]
        index = archive_index(latest.title, headlines | {today: latest.headline})
        kept = {f"{today}.html": page.replace(ARCHIVE_FOLDER, ""), "index.html": index}
    files = {f"{FOLDER}/{name}": text.encode() for name, text in kept.items()}
    return page.replace(ARCHIVE_FOLDER, f"{FOLDER}/").encode(), files


def _days(folder: Path) -> dict[date, Path]:
    days = {}
    for path in folder.glob("????-??-??.html"):
        with suppress(ValueError):
            days[date.fromisoformat(path.stem)] = path
    return days
