"""A morning with the bundled sample feeds, in a store of its own."""

import tempfile
from dataclasses import replace
from datetime import date, datetime
from pathlib import Path
from typing import Any, Literal

from pipeline.config import Config
from pipeline.files import prepare_folder
from pipeline.model.report import Report
from pipeline.model.table import Method
from pipeline.project.api import open_project
from pipeline.publish import Published

SAMPLES = Path(__file__).parent.with_name("demo")
_MORNING = datetime.fromisoformat("2026-12-21T08:00Z").timestamp()


def run_demo(
    config: Config,
    method: Method,
    as_of: date | None,
    words: int | None,
    by: Literal["blog", "post"],
) -> tuple[Report, Published]:
    output = config.output.resolve() / "demo"
    prepare_folder(output)
    stop_words = config.stop_words and config.stop_words.resolve()
    settings: dict[str, Any] = {"output": output, "days": config.days, "stop_words": stop_words}
    with tempfile.TemporaryDirectory() as folder:
        project = open_project(
            folder, feeds=SAMPLES / "feeds.txt", clock=lambda: _MORNING, **settings
        )
        project.fetch()
        report = project.report(method, as_of=as_of, words=words, by=by)
        report = replace(report, summary=report.summary and replace(report.summary, samples=True))
        return report, project.publish(report)
