"""Days and times. A time is Unix seconds; a day is always this machine's local day."""

from datetime import UTC, date, datetime, time, timedelta

HOUR = 3600
DAY = 24 * HOUR


def day_of(moment: int) -> date:
    return date.fromtimestamp(moment)


def start_of(day: date) -> int:
    return int(datetime.combine(day, time()).timestamp())


def end_of(day: date) -> int:
    """The first second that is no longer in the day."""
    return start_of(day + timedelta(1))


def instant(moment: int) -> datetime:
    return datetime.fromtimestamp(moment, UTC)


def timestamp(moment: int) -> str:
    return f"{instant(moment):%Y-%m-%dT%H:%M:%SZ}"


def long_date(day: date) -> str:
    return f"{day.day} {day:%B %Y}"
