"""A project's settings: the defaults, then pipeline.toml, then what the caller says."""

import difflib
import os
import re
import tomllib
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from pipeline._util.files import MEGABYTE, read_text
from pipeline.errors import PipelineError

FILE_NAME = "pipeline.toml"
MAX_TIMEOUT = 86_400
MAX_DAYS = 36_500
_PATHS = ("feeds", "store", "output", "stop_words")
_TABLES = ("groups", "subjects", "blogs")
_LISTS = ("watch", "mute", "notify", "notify_weekly")
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


@dataclass(frozen=True)
class BlogRules:
    mute: tuple[str, ...] = ()
    only: tuple[str, ...] = ()
    favourite: bool = False
    full_text: bool = False
    skip: bool = False


@dataclass(frozen=True)
class Config:
    feeds: Path = Path("feeds.txt")
    store: Path = Path("data/posts.sqlite")
    output: Path = Path("output")
    stop_words: Path | None = None
    model: Path | str | None = None  # A folder, "none", or None for the one on the hub.
    timeout: float = 30
    days: int = 7
    title: str = "Your blogs"
    site: str = ""
    watch: tuple[str, ...] = ()
    mute: tuple[str, ...] = ()
    notify: tuple[str, ...] = field(default=(), repr=False)  # They hold passwords.
    notify_weekly: tuple[str, ...] = field(default=(), repr=False)
    notify_hour: int = 0
    weekly_day: str = "saturday"
    groups: dict[str, tuple[str, ...]] = field(default_factory=dict, repr=False)
    blogs: dict[str, BlogRules] = field(default_factory=dict, repr=False)
    subjects: dict[str, str] = field(default_factory=dict, repr=False)


def read_config(folder: Path) -> Config:
    path = folder / FILE_NAME
    defaults = {name: getattr(Config, name) for name in _PATHS}
    config = with_settings(Config(), folder, defaults)
    if not path.exists():
        return config
    try:
        given = tomllib.loads(read_text(path, "settings file", MEGABYTE))
        return with_settings(config, folder, _checked(given))
    except ValueError as error:
        raise PipelineError(f"{path}: {error}") from error


def with_settings(config: Config, folder: Path, settings: dict[str, Any]) -> Config:
    """Paths are relative to `folder`. Raises ValueError."""
    _refuse_unknown(settings)
    given: dict[str, Any] = {name: value for name, value in settings.items() if value is not None}
    paths: dict[str, Any] = {
        name: folder / local_path(given[name], name) for name in _PATHS if name in given
    }
    if "model" in given:
        is_none = str(given["model"]).strip().lower() == "none"
        paths["model"] = "none" if is_none else folder / local_path(given["model"], "model")
    lists: dict[str, Any] = {
        name: (given[name],) if isinstance(given[name], str) else tuple(given[name])
        for name in _LISTS
        if name in given
    }
    if "weekly_day" in given:
        typed = str(given["weekly_day"]).strip().lower()
        days = [day for day in WEEKDAYS if typed[1:] and day.startswith(typed)]
        if not days:
            raise ValueError('weekly_day must be the English name of a day, as in "saturday"')
        given["weekly_day"] = days[0]
    if "blogs" in given:
        given["blogs"] = {source: _rules(source, own) for source, own in given["blogs"].items()}
    config = replace(config, **(given | paths | lists))
    if not 0 < config.timeout <= MAX_TIMEOUT:
        raise ValueError("timeout must be above 0 seconds and up to a day")
    if not 1 <= config.days <= MAX_DAYS:
        raise ValueError(f"days must be from 1 to {MAX_DAYS}")
    if not 0 <= config.notify_hour <= 23:
        raise ValueError("notify_hour must be from 0 to 23")
    if config.site and not config.site.lower().startswith(("http://", "https://")):
        raise ValueError("site must start with https:// or http://")
    return config


def _rules(source: str, given: object) -> BlogRules:
    import msgspec

    where = f"[blogs.{quoted_key(source)}]"
    if not isinstance(given, dict):
        raise ValueError(f"each blog needs a line such as {where}, with its rules under it")
    _refuse_unknown(given, BlogRules, f" under {where}")
    rules: dict[str, Any] = {}
    for name, value in given.items():
        is_list = name in ("mute", "only")
        try:
            kind = tuple[str, ...] if is_list else bool
            rules[name] = msgspec.convert(
                [value] if is_list and isinstance(value, str) else value, kind, strict=False
            )
        except msgspec.ValidationError:
            example = 'a list of queries, as in ["a", "b"]' if is_list else "true or false"
            raise ValueError(
                f"'{name}' under {where} is of the wrong kind; write {example}"
            ) from None
    return BlogRules(**rules)


def quoted_key(source: str) -> str:
    """An address is shown by its host alone, since the rest may be secret."""
    return '"' + re.sub(r"://(?:.*@)?([^/?]*).*", r"://\1/…", source) + '"'


def local_path(given: str | os.PathLike[str], name: str) -> Path:
    """Raises ValueError, which never repeats an address, since that may hold a password."""
    text = os.fspath(given)
    if re.match(r"(?i)\s*[a-z][a-z+]+:(?:/|[^/]*@)|[^/]+:[^/]+@", text) or "\0" in text:
        raise ValueError(
            f"{name} must be a path on this machine, not an address; download it first"
        )
    try:
        return Path(text).expanduser()
    except RuntimeError:
        raise ValueError(
            f"{name} is '{text}', but no user has that name; did you mean ~/{text[1:]}?"
        ) from None


def _refuse_unknown(settings: dict[str, Any], kind: Any = Config, where: str = "") -> None:
    known = [setting.name for setting in fields(kind)]
    for name in settings:
        if name not in known:
            (nearest,) = difflib.get_close_matches(name.lower(), known, 1, 0)
            raise ValueError(f"there is no setting '{name}'{where}; the nearest is '{nearest}'")


def _checked(given: dict[str, Any]) -> dict[str, Any]:
    import msgspec

    _refuse_unknown(given)
    tables = {name: given[name] for name in _TABLES if isinstance(given.get(name), dict)}
    for table, entries in tables.items():
        for name in sorted(entries.keys() & {*_PATHS, *_LISTS, "model"}):
            raise ValueError(f"'{name}' stands under [{table}], where it is a name; move it above")
    kinds: dict[str, Any] = {setting.name: setting.type for setting in fields(Config)}
    kinds |= dict.fromkeys((*_PATHS, "model"), str) | dict.fromkeys(_LISTS, str | tuple[str, ...])

    kinds["blogs"] = dict[str, Any]

    def converted(value: object, kind: Any, key: str, example: str) -> Any:
        try:
            return msgspec.convert(value, kind, strict=False)
        except msgspec.ValidationError:
            raise ValueError(f"{key} is of the wrong kind; write {example}") from None

    for name, value in tables.get("subjects", {}).items():
        example = f'a description, as in "{name}" = "self-hosting, a NAS, home servers"'
        if not converted(value, str, f"'{name}' under [subjects]", example).strip():
            raise ValueError(f"'{name}' under [subjects] is empty; write {example}")
    for name, value in tables.get("groups", {}).items():
        example = f'a list of blogs, as in "{name}" = ["A blog", "Another"]'
        converted(value, list[str], f"'{name}' under [groups]", example)
    examples = dict.fromkeys(_LISTS, 'a list of texts in quotation marks, as in ["a", "b"]')
    examples |= dict.fromkeys(("days", "notify_hour"), "a whole number")
    examples |= {"timeout": "a number"} | {
        t: f"[{t}] on a line, and each under it" for t in _TABLES
    }
    return {
        name: converted(
            value, kinds[name], f"'{name}'", examples.get(name, "text in quotation marks")
        )
        for name, value in given.items()
    }
