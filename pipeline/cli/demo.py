"""Two mornings with the bundled sample feeds, in a store of its own."""

import re
import tempfile
from dataclasses import replace
from datetime import date, datetime
from email.utils import parsedate_to_datetime
from pathlib import Path
from typing import Any, Literal

from pipeline._util.files import prepare_folder
from pipeline.cluster.methods import Method
from pipeline.config import Config
from pipeline.edition.publish import Published
from pipeline.project import open_project
from pipeline.types import Report

SAMPLES = Path(__file__).parent.with_name("demo")
_MORNINGS = [datetime.fromisoformat(f"2026-12-{day}T07:30Z") for day in (20, 21)]
_ENTRY = re.compile(r"<(entry|item)>.*?<(?:updated|pubDate)>(.*?)<.*?</\1>", re.DOTALL)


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
    settings |= {"watch": ["rye", "solder"], "mute": ["parsnips"], "model": "none"}
    settings |= {"subjects": {"Northern lights": "aurora, solar storm"}}
    with tempfile.TemporaryDirectory() as folder:
        for morning in _MORNINGS:
            _copy_samples(Path(folder), morning)
            project = open_project(folder, clock=morning.timestamp, **settings)
            project.fetch(force=True)
            is_last = morning == _MORNINGS[-1]
            if is_last or (method == Method() and not as_of):
                report = project.report(method, as_of=as_of, words=words, by=by)
                assert report.summary
                notices = tuple(text for text in report.notices if "encoder" not in text)
                summary = replace(report.summary, samples=True)
                report = replace(report, summary=summary, notices=notices)
                published = project.publish(report)
    return report, published


def _copy_samples(folder: Path, morning: datetime) -> None:
    """As the feeds stood then."""

    def if_posted(entry: re.Match[str]) -> str:
        read = datetime.fromisoformat if entry[1] == "entry" else parsedate_to_datetime
        return entry[0] if read(entry[2]) <= morning else ""

    for path in SAMPLES.glob("*.*"):
        (folder / path.name).write_text(_ENTRY.sub(if_posted, path.read_text("utf-8")), "utf-8")
