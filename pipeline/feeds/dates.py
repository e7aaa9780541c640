"""Read the dates of one feed. What a date leaves out is never filled in."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cache
from typing import Any

_ISO_8601 = re.compile(r"\d{4}-?\d\d-?\d\d(?:[T ]\d|$)", re.IGNORECASE)
_RFC_822 = re.compile(
    r"(?:[a-z]+,\s*)?\d\d? [a-z]{3,9} (?:\d\d){1,2} \d\d?:\d\d(?::\d\d)?"
    r"(?: (?:[+-]\d{4}|GMT|UTC?|Z|[ECMP][SD]T))?",
    re.IGNORECASE,
)
_WEEKDAY = re.compile(r"^[^\d\s,]+,\s*(?=\d\d?\.? \D)")  # French "mar." also reads as March.
_ONLY_NUMBERS = re.compile(r"(?<![\d/-])(\d\d?)[/-](\d\d?)[/-]\d{2,4}\b")
_UNSET_YEAR = re.compile(r"(?<![\d+:.-])000\d\b")  # The parsers would take 0001 for 2001.
_LONGEST = 80
_FAILURES_ALLOWED = 5  # Trying every language takes up to a second.


class DateReader:
    def __init__(self, all_dates: list[str]) -> None:
        """`all_dates` may show whether 03/04 has the day or the month first."""
        pairs = [found.groups() for text in all_dates if (found := _ONLY_NUMBERS.search(text))]
        days = {place for pair in pairs for place, number in enumerate(pair) if int(number) > 12}
        self._order = ("DMY", "MDY")[days.pop()] if len(days) == 1 else None
        self._failures = 0

    def read(self, text: str) -> int | None:
        text = " ".join(text.split())
        if _UNSET_YEAR.search(text):
            return None
        with suppress(ValueError, OverflowError):
            if moment := _standard(text) or self._unusual(text):
                return int(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp())
        return None

    def _unusual(self, text: str) -> datetime | None:
        numbers = re.findall(r"\d+", text)
        if len(text) > _LONGEST or self._failures >= _FAILURES_ALLOWED or len(numbers) < 2:
            return None
        if numeric := _ONLY_NUMBERS.search(text):
            if not self._order and int(numeric[1]) != int(numeric[2]):
                return None
            order = self._order
        else:
            order = "DMY" if re.search(r"(?<![\d.])\d\d?\.\d\d?\.\d\d", text) else None
        moment: datetime | None = _parser(order).get_date_data(_WEEKDAY.sub("", text)).date_obj
        self._failures = 0 if moment else self._failures + 1
        return moment


def _standard(text: str) -> datetime | None:
    with suppress(ValueError):
        if _RFC_822.fullmatch(text):
            return parsedate_to_datetime(text)
        if _ISO_8601.match(text):
            return datetime.fromisoformat(text.upper())
    return None


@cache
def _parser(order: str | None) -> Any:
    from dateparser.date import DateDataParser  # Slow to load, and seldom needed.

    settings: Any = {"STRICT_PARSING": True, "PARSERS": ["absolute-time"]}
    return DateDataParser(settings=settings | ({"DATE_ORDER": order} if order else {}))
