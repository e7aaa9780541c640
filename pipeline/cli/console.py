"""Everything that is printed goes through here."""

import json
import sys
from collections.abc import Iterable
from typing import TypeVar

from pipeline._util.text import printable
from pipeline.errors import PipelineError

T = TypeVar("T")


class AlreadyReportedError(PipelineError):
    """The job cannot be done, for a reason that an earlier run gave."""


class Console:
    def __init__(self, quiet: bool) -> None:
        self.quiet = quiet

    def info(self, text: str) -> None:
        """How the work is going."""
        if not self.quiet:
            self.answer(text)

    def answer(self, text: str) -> None:
        """What the user asked to see, so printed even under --quiet."""
        print(printable(text))

    def answer_json(self, content: object) -> None:
        print(json.dumps(content, indent=1))

    def warn(self, text: str, new: bool = True) -> None:
        """Under --quiet only what is new, so that cron sends no mail twice."""
        if new or not self.quiet:
            sys.stdout.flush()
            print(printable(text), file=sys.stderr)

    def progress(self, items: Iterable[T], total: int, what: str) -> Iterable[T]:
        if self.quiet or not sys.stderr.isatty():
            return items
        from tqdm import tqdm

        shape = "{desc} {bar} {n}/{total}"
        return tqdm(items, what, total, leave=False, ncols=60, nrows=20, bar_format=shape)
