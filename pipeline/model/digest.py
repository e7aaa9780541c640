"""A morning in about one screen."""

from dataclasses import dataclass
from datetime import date, datetime
from uuid import UUID, uuid5

from pipeline.days import long_date
from pipeline.text import one_line, shorten


@dataclass(frozen=True)
class Line:
    title: str
    link: str
    note: str
    excerpt: str = ""


@dataclass(frozen=True)
class Section:
    heading: str
    lines: tuple[Line, ...]


@dataclass(frozen=True)
class Digest:
    feed_id: UUID  # The same for all of a list's digests.
    day: date
    made: datetime  # When its content last changed.
    title: str
    site: str  # Where the output folder is published, with a closing slash, or empty.
    opening: str
    sections: tuple[Section, ...]
    closing: str

    @property
    def id(self) -> UUID:
        return uuid5(self.feed_id, str(self.day))

    @property
    def heading(self) -> str:
        return one_line(f"{self.title}, {long_date(self.day)}")

    @property
    def subject(self) -> str:
        lead = f": {shorten(self.sections[0].lines[0].title, 80)}" if self.sections else ""
        return one_line(self.heading + lead)

    @property
    def link(self) -> str:
        return self.site and f"{self.site}archive/{self.day}.html"
