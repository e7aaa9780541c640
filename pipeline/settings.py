"""What the flags ask for, with their defaults."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path

from pipeline.models import Method

WORDS_IN_A_TREE = 200
PICTURE_FORMATS = ("png", "svg", "jpeg")


@dataclass(frozen=True)
class Settings:
    feeds: Path = Path("feeds.txt")
    store: Path = Path("data/posts.sqlite")
    output: Path = Path("output")
    stop_words: Path | None = None
    quiet: bool = False
    timeout: float = 30
    force: bool = False
    metric: str = "pearson"
    linkage: str = "average"
    weighting: str | None = None
    groups: int | None = None
    words: int | None = None
    by: str = "blog"
    as_of: date | None = None
    days: int = 7
    rotate: bool = False
    matrix: Path | None = None
    header: bool | None = None
    row_names: bool | None = None
    format: str | None = None
    json: bool = False
    source: str = ""
    file: Path = Path()

    @property
    def method(self) -> Method:
        return Method(self.metric, self.linkage, self.weighting, self.groups)

    @property
    def is_experiment(self) -> bool:
        return self.as_of is not None or self.method not in (Method(), Method(weighting="tfidf"))
