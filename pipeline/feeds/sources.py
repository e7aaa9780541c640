"""Read a feed list: text as people type it, or OPML."""

import difflib
import hashlib
import ipaddress
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, urlsplit

from pipeline.errors import PipelineError
from pipeline.feeds import addresses, opml
from pipeline.files import MEGABYTE, read_text
from pipeline.models import Source
from pipeline.text import one_line, shorten

MAX_FEEDS = 10_000
MAX_LIST_BYTES = 16 * MEGABYTE

_COMMENT = re.compile(r"(?:^|\s)#.*")
_WEB_ADDRESS = re.compile(r"(?:feed:(?://)?)?https?://[^\s\"<>]+|feed://[^\s\"<>]+", re.IGNORECASE)
_TITLE_CELL = re.compile(r"^([^?,;]*)[,;][A-Z][^/.=]*$")  # As in "address,Title".
_OTHER_SCHEME = re.compile(r"\"?(?!https?:|feed:)[a-z]{2,}:(?![\d\s]|\S*@)", re.IGNORECASE)
_DOMAIN = re.compile(r"(?:[\w-]+\.)+(?:[^\W\d_]{2,}|xn--[\w-]+)")
_FEED_FILE = re.compile(r"\.(?:xml|rss2?|atom|rdf|json|opml|txt|html?|php|feed|gz)$", re.IGNORECASE)


@dataclass(frozen=True)
class FeedList:
    path: Path
    sources: list[Source]
    skipped: list[str]  # What is wrong with each entry that is no feed.

    @property
    def key(self) -> str:
        return _path_key(self.path)


def read_list(path: Path) -> FeedList:
    text = read_text(path, "feed list", MAX_LIST_BYTES)
    sources: dict[str, Source] = {}
    skipped = []
    for entry, source in _opml_entries(text, path) if opml.is_opml(text) else _lines(text, path):
        if source is None:
            skipped.append(f"{path}: skipped {_quote(entry)}, which is not a feed's address")
        else:
            sources.setdefault(source.key, source)
        if len(sources) + len(skipped) > MAX_FEEDS:
            raise PipelineError(f"{path} is over the limit of {MAX_FEEDS:,} feeds")
    if not sources:
        raise PipelineError(
            f"{path} lists no feeds; write one http(s) address or file on each line"
        )
    return FeedList(path, list(sources.values()), skipped)


def _opml_entries(text: str, path: Path) -> Iterator[tuple[str, Source | None]]:
    for entry in opml.feed_addresses(text, path):
        yield entry, _web_source(entry) or _bare_source(entry)


def _lines(text: str, path: Path) -> Iterator[tuple[str, Source | None]]:
    if text.lstrip().startswith(("<?xml", "<!", "<html", "<rss", "<feed", "{")):
        raise PipelineError(f"{path} is a feed or a document, not a list of feeds or OPML")
    for line in text.splitlines():
        line = line.strip().strip("\ufeff\u200b")
        if _COMMENT.sub("", line).strip(' \t,;"'):
            yield line, parse_line(line, path.parent)


def parse_line(line: str, folder: Path) -> Source | None:
    entry = _COMMENT.sub("", line).strip()
    first = (entry.split() or [""])[0].strip('",;')
    for name in (line, entry, entry.strip('",;'), first):
        if os.path.isfile(_locate(name, folder)):  # noqa: PTH113 (Path raises on long names)
            return _file_source(name, folder)
    if first.lower().startswith("file://"):
        return _file_source(first, folder)
    if _OTHER_SCHEME.match(entry):
        return None
    if found := _WEB_ADDRESS.search(entry):
        return _web_source(_TITLE_CELL.sub(r"\1", found[0]).rstrip(",;"))
    if not _resembles_a_file(first, folder) and (source := _bare_source(first)):
        return source
    # A missing file is a feed that fails, so that it is named and keeps its posts.
    looks_like_path = re.search(r"[/\\]|\.\w+$", entry) and "@" not in entry
    return _file_source(entry, folder) if looks_like_path else None


def _resembles_a_file(name: str, folder: Path) -> bool:
    head = name.partition("/")[0]
    if "/" in name:
        return os.path.isdir(folder / head)  # noqa: PTH112
    neighbours = [file.name for file in folder.iterdir()]
    return bool(difflib.get_close_matches(head, neighbours, n=1, cutoff=0.8))


def _locate(name: str, folder: Path) -> Path:
    if name.lower().startswith("file://"):
        name = unquote(name[len("file://") :].removeprefix("localhost"))
    return folder / os.path.expanduser(name)  # noqa: PTH111 (Path raises on an unknown user)


def _path_key(path: Path) -> str:
    return os.fsencode(os.path.realpath(path)).decode(errors="backslashreplace")


def _file_source(name: str, folder: Path) -> Source:
    path = _locate(name, folder)
    return Source(name, _path_key(path), name, one_line(path.name), path=path)


def _bare_source(entry: str) -> Source | None:
    """An address typed with no scheme."""
    if not addresses.is_web_address(f"http://{entry}"):
        return None
    parts = urlsplit(f"http://{entry}")
    host = parts.hostname or ""
    try:
        ipaddress.ip_address(host)
        local = True
    except ValueError:
        local = host == "localhost"
    is_mail_address = "@" in parts.netloc and parts.password is None
    if is_mail_address or not (local or (_DOMAIN.fullmatch(host) and not _FEED_FILE.search(host))):
        return None
    plain = parts.port != 443 and (local or parts.port is not None)
    return _web_source(entry, "http://" if plain else "https://")


def _web_source(entry: str, scheme: str = "") -> Source | None:
    address = re.sub(r"(?i)^feed:(?://)?(?=https?:)", "", scheme + entry)
    address = re.sub(r"(?i)^feed://", "http://", address)
    if not addresses.is_web_address(address):
        return None
    key = addresses.store_key(address)
    host = addresses.hostname(address)
    public_name = f"{host}#{hashlib.sha256(key.encode()).hexdigest()[:8]}"
    return Source(addresses.without_login(entry), key, public_name, host, address=address)


def _quote(entry: str) -> str:
    """Enough to find the entry by, without a password that it may hold."""
    if _OTHER_SCHEME.match(entry):
        entry = entry.split()[0]
    before, at, after = entry.rpartition("@")
    shown = "…@" + after if at and ":" in before else entry
    return f"'{shorten(one_line(shown), 100)}'"
