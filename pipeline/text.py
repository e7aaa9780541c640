"""Small helpers for text that people will read."""

import calendar
import re
from collections.abc import Iterable
from datetime import UTC, date, datetime

# Control characters, direction overrides and code points that XML or UTF-8 cannot hold.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def printable(text: str) -> str:
    """Make text safe for a terminal or an XML file, keeping its layout."""
    return _UNPRINTABLE.sub(" ", text)


def one_line(text: str) -> str:
    line = " ".join(text.split())
    return line if line.isprintable() else " ".join(printable(line).split())


def shorten(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def day_of(moment: int) -> str:
    return f"{datetime.fromtimestamp(moment, UTC):%Y-%m-%d}"


def start_of(day: date) -> int:
    return calendar.timegm(day.timetuple())


def timestamp(moment: int) -> str:
    return f"{datetime.fromtimestamp(moment, UTC):%Y-%m-%dT%H:%M:%SZ}"


def distinct(names: Iterable[str]) -> list[str]:
    """Number the repeats, without taking a name that another entry has."""
    names = list(names)
    taken = set(names)
    uses: dict[str, int] = {}
    result = []
    for name in names:
        label = name
        if name in uses:
            while label in taken:
                uses[name] += 1
                label = f"{name} ({uses[name]})"
            taken.add(label)
        else:
            uses[name] = 1
        result.append(label)
    return result
