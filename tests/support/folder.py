"""A user's folder, in which tests run the real commands."""

import io
import json
import subprocess
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

from pipeline import open_project
from pipeline.cli.main import main

ROOT = Path(__file__).parents[2]
PIPELINE = [sys.executable, "-m", "pipeline"]


class Printed(NamedTuple):
    out: str
    err: str

    @property
    def text(self):
        return self.out + self.err


class Folder:
    def __init__(self, folder):
        self.folder = folder
        self.output = folder / "output"

    def open(self, **settings):
        return open_project(self.folder, **settings)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def follow(self, *lines):
        self.write("feeds.txt", "".join(f"{line}\n" for line in lines))

    def follow_files(self, feeds):
        for name, content in feeds.items():
            self.write(name, content)
        self.follow(*feeds)

    def run(self, *arguments, status=0):
        out, err = io.StringIO(), io.StringIO()
        with chdir(self.folder), redirect_stdout(out), redirect_stderr(err):
            try:
                result = main([str(argument) for argument in arguments])
            except SystemExit as stop:
                result = stop.code
        printed = Printed(out.getvalue(), err.getvalue())
        assert result == status, printed.text
        return printed

    def start(self, *arguments, **options):
        """As a process of its own."""
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        command = [*PIPELINE, *map(str, arguments)]
        return subprocess.Popen(command, cwd=self.folder, **(pipes | options))

    def status(self):
        return {feed["source"]: feed for feed in json.loads(self.run("status", "--json").out)}

    def show(self, source, *flags):
        return json.loads(self.run("show", source, "--json", *flags).out)

    def result(self, name):
        return json.loads((self.output / f"{name}.json").read_text("utf-8"))

    def published(self):
        return {
            str(path.relative_to(self.output)): path.read_bytes()
            for path in self.output.rglob("*")
            if path.is_file()
        }


def groups_of(tree):
    """Each group's id, with its members' labels."""
    return {g["id"]: {tree["labels"][leaf] for leaf in g["members"]} for g in tree["groups"]}


def branches(merges):
    """Each branch's leaves, with its height: all that a tree is, whatever its numbering."""
    under = [frozenset([leaf]) for leaf in range(len(merges) + 1)]
    for first, second, *_ in merges:
        under.append(under[int(first)] | under[int(second)])
    return {
        leaves: merge[2] for leaves, merge in zip(under[len(merges) + 1 :], merges, strict=True)
    }
