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
_TABLES = ("groups", "subjects")
_LISTS = ("watch", "mute", "notify")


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
    notify_hour: int = 0
    groups: dict[str, tuple[str, ...]] = field(default_factory=dict, repr=False)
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


def _refuse_unknown(settings: dict[str, Any]) -> None:
    known = [setting.name for setting in fields(Config)]
    for name in settings:
        if name not in known:
            (nearest,) = difflib.get_close_matches(name.lower(), known, 1, 0)
            raise ValueError(f"there is no setting '{name}'; the nearest is '{nearest}'")


def _checked(given: dict[str, Any]) -> dict[str, Any]:
    import msgspec

    _refuse_unknown(given)
    tables = {name: given[name] for name in _TABLES if isinstance(given.get(name), dict)}
    for table, entries in tables.items():
        for name in sorted(entries.keys() & {*_PATHS, *_LISTS, "model"}):
            raise ValueError(f"'{name}' stands under [{table}], where it is a name; move it above")
    kinds: dict[str, Any] = {setting.name: setting.type for setting in fields(Config)}
    kinds |= dict.fromkeys((*_PATHS, "model"), str) | dict.fromkeys(_LISTS, str | tuple[str, ...])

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
