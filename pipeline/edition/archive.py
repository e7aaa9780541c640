"""The pages, and the folder that keeps each day's and each week's."""

from contextlib import suppress
from datetime import date
from pathlib import Path

from pipeline.render.page import (
    Past,
    archive_index,
    forwarding_page,
    placed,
    report_page,
    week_page,
)
from pipeline.types import Report

FOLDER = "archive"
OLDER_POSTS = "older-posts.js"


def pages(report: Report, output: Path) -> dict[str, bytes]:
    """Only a report that has a digest is archived. The day's page comes last."""
    days = _days(output / FOLDER)
    today = report.summary.date if report.summary else date.max
    before = max((day for day in days if day < today), default=None)
    has_archive, files = bool(report.digests or days), {}
    has_week = bool(report.week) or (output / "week.html").exists()
    page, older = report_page(report, Past(has_archive, before, has_week))
    if older:
        files[OLDER_POSTS] = older
    if report.week:
        week = week_page(report, has_archive)
        files["week.html"] = placed(week, in_archive=False)
        if report.digests and report.week.archived_as:
            files[f"{FOLDER}/{report.week.archived_as}.html"] = placed(week, in_archive=True)
    if report.digests:
        latest, kept = report.digests[0], (output / FOLDER).glob("????-W??.html")
        weeks = {path.stem for path in kept} | {report.week.archived_as if report.week else ""}
        headlines = {day: report.headlines.get(day, "") for day in days} | {today: latest.headline}
        index = archive_index(latest.title, headlines, sorted(weeks - {""}, reverse=True))
        files |= {
            f"{FOLDER}/{today}.html": placed(page, True),
            f"{FOLDER}/index.html": index.encode(),
        }
        # A past day is never rewritten, so its link to the next one goes through a page of its own.
        files[f"next/{today}.html"] = forwarding_page("../index.html")
        if before:
            files[f"next/{before}.html"] = forwarding_page(f"../{FOLDER}/{today}.html")
    return files | {"index.html": placed(page, in_archive=False)}


def _days(folder: Path) -> list[date]:
    days = []
    for path in folder.glob("????-??-??.html"):
        with suppress(ValueError):
            days.append(date.fromisoformat(path.stem))
    return days
