"""Add lines to a text list and take them out, leaving its comments and order alone."""

from collections.abc import Sequence
from pathlib import Path

from pipeline._util.files import read_text, write_bytes
from pipeline.errors import PipelineError
from pipeline.feeds import lists, opml
from pipeline.store.records import Source


def add_entries(path: Path, entries: Sequence[str]) -> list[tuple[Source, bool]]:
    """Each entry's feed, and whether it is new to the list. One bad entry refuses them all."""
    text = _text_list(path)
    listed = (lists.parse_line(line, path.parent) for line in text.splitlines())
    known = {_identity(source) for source in listed if source}
    ending = "\r\n" if "\r\n" in text else "\n"
    text += ending if text and not text.endswith(("\n", "\r")) else ""
    results = []
    for entry in map(str.strip, entries):
        source = lists.parse_line(entry, path.parent) if entry.isprintable() else None
        if source is None:
            raise PipelineError(f"cannot add {lists.refusal(entry)}")
        if source.path and not source.path.is_file():
            raise PipelineError(
                f"cannot add {lists.quoted(entry)}: there is no such file beside {path} "
                "(an address starts with https://)"
            )
        results.append((source, _identity(source) not in known))
        text += entry + ending if results[-1][1] else ""
        known.add(_identity(source))
    if any(is_new for _, is_new in results):
        _save(path, text)
    return results


def remove_entries(path: Path, keys: set[str]) -> None:
    def is_kept(line: str) -> bool:
        source = lists.parse_line(line, path.parent)
        return source is None or source.key not in keys

    _save(path, "".join(filter(is_kept, _text_list(path).splitlines(keepends=True))))


def _identity(source: Source) -> str:
    return source.key.replace("https://", "http://", 1).rstrip("/")


def _text_list(path: Path) -> str:
    text = read_text(path, "feed list", lists.MAX_LIST_BYTES) if path.exists() else ""
    if opml.is_opml(text) or (not text.strip() and path.suffix.lower() == ".opml"):
        raise PipelineError(f"{path} is OPML; change it in your feed reader and export it again")
    return text


def _save(path: Path, text: str) -> None:
    """Through any link, and for the same readers, since a list may hold passwords."""
    target = path.resolve()
    mode = target.stat().st_mode & 0o777 if target.exists() else 0o600
    write_bytes(target, text.encode(), mode)
    target.chmod(mode)
