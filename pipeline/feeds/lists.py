"""Read a feed list: text as people type it, or OPML."""

import difflib
import hashlib
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import unquote, urlsplit

from pipeline._util import privacy
from pipeline._util.files import MEGABYTE, read_text
from pipeline._util.text import one_line, shorten
from pipeline.errors import PipelineError
from pipeline.feeds import addresses, opml
from pipeline.store.records import Source

MAX_FEEDS = 10_000
MAX_LIST_BYTES = 16 * MEGABYTE

_HOW_TO_LIST = "write one http(s) address or file on each line"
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
        return path_key(self.path)


def read_list(path: Path) -> FeedList:
    text = read_text(path, "feed list", MAX_LIST_BYTES)
    sources: dict[str, Source] = {}
    skipped = []
    for entry, source in _opml_entries(text) if opml.is_opml(text) else _lines(text, path):
        if source is None:
            skipped.append(f"{path}: skipped {refusal(entry)}")
        else:
            sources.setdefault(source.key, source)
        if len(sources) + len(skipped) > MAX_FEEDS:
            raise PipelineError(f"{path} is over the limit of {MAX_FEEDS:,} feeds")
    if not sources:
        advice = skipped[0].removeprefix(f"{path}: ") if skipped else _HOW_TO_LIST
        raise PipelineError(f"{path} lists no feeds; {advice}")
    return FeedList(path, list(sources.values()), skipped)


def _opml_entries(text: str) -> Iterator[tuple[str, Source | None]]:
    for title, address, site, folder in opml.outlines(text):
        source = None
        if not addresses.has_ambiguous_login(address):
            source = _web_source(address) or _bare_source(address)
        # Readers that know no title put the address there.
        title = "" if "://" in title or title == address else title
        own = source and replace(source, title=title, site=addresses.join("", site), folder=folder)
        yield address or title, own


def _lines(text: str, path: Path) -> Iterator[tuple[str, Source | None]]:
    if text.lstrip().startswith(("<?xml", "<!", "<html", "<rss", "<feed", "{")):
        raise PipelineError(f"{path} is a feed or a document, not a list of feeds or OPML")
    for line in text.splitlines():
        if not _is_blank(line):
            yield line.strip(), parse_line(line, path.parent)


def _is_blank(line: str) -> bool:
    return not _COMMENT.sub("", line.lstrip("\ufeff\u200b")).strip().strip(' \t,;"\ufeff\u200b')


def parse_line(line: str, folder: Path) -> Source | None:
    if _is_blank(line):
        return None
    line = line.strip().strip("\ufeff\u200b")
    entry = _COMMENT.sub("", line).strip()
    first = (entry.split() or [""])[0].strip('",;')
    for name in (line, entry, entry.strip('",;'), first):
        if os.path.isfile(_locate(name, folder)):  # noqa: PTH113 (Path raises on long names)
            return _file_source(name, folder)
    if first.lower().startswith("file://"):
        return _file_source(first, folder)
    if _OTHER_SCHEME.match(entry) or addresses.has_ambiguous_login(line):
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


def path_key(path: Path) -> str:
    return os.fsencode(os.path.realpath(path)).decode(errors="backslashreplace")


def _file_source(name: str, folder: Path) -> Source:
    path = _locate(name, folder)
    return Source(name, name, path_key(path), name, one_line(path.name), path=path)


def _bare_source(entry: str) -> Source | None:
    """An address typed with no scheme."""
    if not addresses.is_web_address(f"http://{entry}"):
        return None
    parts = urlsplit(f"http://{entry}")
    host = parts.hostname or ""
    local = addresses.is_local_or_numeric(host)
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
    secrets = privacy.Secrets(privacy.secrets_in(addresses.without_login(address)))
    host = secrets.mask(addresses.hostname(address))
    public_name = f"{host}#{hashlib.sha256(key.encode()).hexdigest()[:8]}"
    written = privacy.without_passwords(addresses.without_login(entry))
    return Source(written, secrets.mask(written), key, public_name, host, address=address)


def quoted(entry: str) -> str:
    """Enough to find an entry by, without a password or token that it may hold."""
    if _OTHER_SCHEME.match(entry):
        entry = entry.split()[0]
    before, at, after = entry.rpartition("@")
    entry = f"{privacy.MASK}@{after}" if at and ":" in before else entry
    tail = re.search(r"(?<![:/])[/?].*", entry)
    secrets = privacy.Secrets(privacy.secrets_in(f"//host{tail[0]}") if tail else ())
    return f"'{shorten(one_line(secrets.mask(entry)), 100)}'"


def refusal(entry: str) -> str:
    """Why an entry is no feed."""
    if addresses.has_ambiguous_login(entry):
        return (
            f"{quoted(entry)}, whose login cannot be told from its address; in a password write "
            "# as %23, / as %2F, ? as %3F and a space as %20, and elsewhere write @ as %40"
        )
    return f"{quoted(entry)}, which is not a feed's address"
