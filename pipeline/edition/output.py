"""The one owner of the output folder: it knows which files are ours, and replaces them whole."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from pipeline._util.files import prepare_folder, remove, write_bytes
from pipeline.errors import PipelineError
from pipeline.render import saved

MANIFEST = ".manifest"  # JSON: for each of our files, the result that it belongs to.
# How the files that belong to no tree begin, so that they are known without a manifest too.
_OPENINGS = {
    "blogdata.txt": (b"Source\t", b"Source\n"),
    "topics.json": (b'{\n"as_of": ',),
    "subjects.json": (b'{\n"as_of": ',),
    "older-posts.js": (b"addPosts(",),
    "trend.csv": (b"query,week,posts,blogs",),
    "index.json": (b'{\n"date": ',),
    "index.html": (
        b'<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n<meta name="viewport" '
        b'content="width=device-width, initial-scale=1">\n<meta name="referrer"',
    ),
}


class OutputFolder:
    def __init__(self, path: Path) -> None:
        self.path = path

    def replace(self, results: Mapping[str, Mapping[str, bytes]]) -> None:
        """Each result's files take the place of all that it had, so none is left as if new."""
        self._write(results, remove_others=True)

    def add(self, results: Mapping[str, Mapping[str, bytes]]) -> None:
        self._write(results, remove_others=False)

    def _write(self, results: Mapping[str, Mapping[str, bytes]], remove_others: bool) -> None:
        prepare_folder(self.path)
        recorded = self._manifest()
        owners = dict(recorded)
        wanted = {name: result for result, files in results.items() for name in files}
        # If the manifest was lost, a result's own file vouches for its pictures.
        unlisted = results.keys() - set(recorded.values())
        vouched = {
            stem
            for stem in unlisted
            if self._is_ours(stem if stem in _OPENINGS else f"{stem}.json", False)
        }
        for name, result in wanted.items():
            is_recorded = name in owners or result in vouched
            if (self.path / name).exists() and not self._is_ours(name, is_recorded):
                raise PipelineError(
                    f"{self.path / name} is not a file that blog-pipeline wrote, so it is not "
                    "replaced; move it, or name another folder with --output"
                )
        for folder in {(self.path / name).parent for name in wanted} - {self.path}:
            prepare_folder(folder)
        stale = [n for n in owners if remove_others and owners[n] in results and n not in wanted]
        owners |= wanted
        if owners != recorded:  # First, so that a crash leaves no file of ours unknown.
            self._record(owners)
        for name in stale:
            if self._is_ours(name, is_recorded=True):
                remove(self.path / name)
        for files in results.values():
            for name, content in files.items():
                write_bytes(self.path / name, content)
        if stale:
            self._record({name: result for name, result in owners.items() if name not in stale})

    def _manifest(self) -> dict[str, str]:
        with suppress(PipelineError):  # A damaged one is made again.
            owners = saved.load(self.path / MANIFEST, dict[str, str]) or {}
            inside = self.path.resolve()
            return {
                n: o
                for n, o in owners.items()
                if (inside / n).parent.resolve().is_relative_to(inside)
            }
        return {}

    def _record(self, owners: dict[str, str]) -> None:
        write_bytes(self.path / MANIFEST, json.dumps(owners, indent=0, sort_keys=True).encode())

    def _is_ours(self, name: str, is_recorded: bool) -> bool:
        path = self.path / name
        is_digest = name.startswith("digest")
        if openings := _OPENINGS.get(
            "index.html" if path.suffix == ".html" and not is_digest else name
        ):
            with suppress(OSError), path.open("rb") as file:
                return is_recorded or file.read(300).lstrip().startswith(openings)
        if is_digest and path.suffix in (".md", ".html", ".xml"):
            with suppress(OSError):
                return is_recorded or b"Made by blog-pipeline." in path.read_bytes()
        if path.suffix == ".json":  # The user may have saved their own over ours.
            with suppress(PipelineError):
                return saved.is_tree(saved.read_json(path))
        return is_recorded
