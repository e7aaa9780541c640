"""Find a feed list's history, wherever the list has moved, and what a run may add to it."""

import os
from dataclasses import dataclass
from pathlib import Path, PurePath

from pipeline.blogs.period import Period
from pipeline.config import FILE_NAME, Config
from pipeline.feeds.lists import path_key
from pipeline.store.connection import Store
from pipeline.store.history import StoredList


@dataclass(frozen=True)
class ListHistory:
    config: Config
    usual: Config  # As pipeline.toml has it, with no flag.
    found: StoredList | None  # Its own record, or that of the list that it carries on.
    others: list[StoredList]  # Those of other lists that still exist.

    @property
    def id(self) -> int | None:
        return self.found.id if self.found else None

    @property
    def is_usual_list(self) -> bool:
        return path_key(self.config.feeds) == path_key(self.usual.feeds)

    @property
    def stop_words(self) -> str:
        """Empty for the file that the project uses anyway."""
        usual = self.usual.stop_words or self.config.feeds.with_name("stopwords.txt")
        path = self.config.stop_words or usual
        return (
            ""
            if path_key(path) == path_key(usual)
            else os.path.relpath(path, self.config.feeds.parent)
        )

    @property
    def days(self) -> int:
        """0 for the project's own."""
        return 0 if self.config.days == self.usual.days else self.config.days

    def why_an_experiment(self, period: Period) -> str | None:
        """A flag makes one, unless the history is kept with that flag."""
        if period.ahead:
            return (
                f"The clock says {period.day}, but the last report is of {period.ahead}. "
                "Nothing is recorded, archived or sent until the clock has caught up."
            )
        for name in ("stop_words", "days") if self.found else ():
            given, kept = getattr(self, name), getattr(self.found, name)
            if given and given != kept and (kept is not None or period.so_far):
                return (
                    f"This --{name.replace('_', '-')} is a trial: nothing is kept or sent. "
                    f"To keep the setting, put {name} in {FILE_NAME}."
                )
        return None

    def why_no_archive(self) -> str | None:
        """An output folder holds the archive and the digests of one list and one store."""
        output, usual = path_key(self.config.output), self.usual
        is_usual_folder = output == path_key(usual.output)
        owners = [
            other.path
            for other in ([] if self.is_usual_list else self.others)
            if other.output == output
            or (other.output is None and is_usual_folder and other.path == path_key(usual.feeds))
        ]
        is_other_store = (
            path_key(self.config.store) != path_key(usual.store) and usual.store.exists()
        )
        has_archive = is_usual_folder and (usual.output / "archive").exists()
        if is_other_store and has_archive and (not self.found or self.found.output == ""):
            owners.append(str(usual.store))
        if not owners:
            return None
        return (
            f"The archive and the digests in {self.config.output} are those of {owners[0]}, so "
            "this run leaves them alone and sends nothing. Name another folder with --output."
        )

    def claim(self, store: Store) -> int:
        """The id to record under. A list whose forerunner still exists gets a copy of its past."""
        moved = copied = None
        if self.found and self.found.path != path_key(self.config.feeds):
            is_still_there = Path(self.found.path).exists()
            moved, copied = (None, self.id) if is_still_there else (self.id, None)
        list_id = store.history.claim(path_key(self.config.feeds), self.stop_words, moved, copied)
        if self.why_no_archive():
            store.history.save_output(list_id, "")
        return list_id


def find_history(store: Store, config: Config, usual: Config, blogs: set[int]) -> ListHistory:
    path, lists = path_key(config.feeds), store.history.lists()
    found = next((stored for stored in lists if stored.path == path), None)
    for stored in () if found else lists:
        if not _is_still_in_use(stored, config, usual) and (last := store.groups.latest(stored.id)):
            members = last.group_of.keys()
            if 2 * len(members & blogs) >= max(min(len(members), len(blogs)), 1):
                found = stored
                break
    others = [stored for stored in lists if stored is not found and Path(stored.path).exists()]
    return ListHistory(config, usual, found, others)


def _is_still_in_use(stored: StoredList, config: Config, usual: Config) -> bool:
    """Whether it is another list of this project, and not one that ours has replaced."""
    own, other = PurePath(path_key(config.feeds)), Path(stored.path)
    if not other.exists() or str(own) == path_key(usual.feeds):
        return False
    is_beside = other.parent == own.parent or stored.output == path_key(config.output)
    return stored.path == path_key(usual.feeds) or (is_beside and other.name != own.name)
