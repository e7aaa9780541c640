"""The library, as a script uses it."""

import dataclasses
import re
import subprocess
import sys

import pytest

from pipeline import PipelineError
from tests.support.folder import ROOT
from tests.support.samples import blogs, rss


def test_a_report_is_a_frozen_value_and_nothing_is_printed_or_written(project, capfd):
    project.follow_files(blogs(ice=3, fire=2) | {"broken.xml": "no feed"})
    with project.open() as opened:
        assert [failure.source for failure in opened.fetch().failures] == ["broken.xml"]
        report = opened.report()
    assert [group.blogs for group in report.groups] == [
        ("ice0", "ice1", "ice2"),
        ("fire0", "fire1"),
    ]
    assert hash(report.blog_tree) and hash(report.news)
    with pytest.raises(dataclasses.FrozenInstanceError):
        report.groups[0].name = "mine"
    assert capfd.readouterr() == ("", "")
    assert not project.output.exists()


def test_show_finds_a_blog_by_part_of_its_title(project):
    project.follow_files(
        {f"{n}.xml": rss(title) for n, title in enumerate(["Café Ice", "Ice", "Lava"])}
    )
    opened = project.open()
    opened.fetch()
    assert [opened.show(part).label for part in ("CAFE", "ice", "av")] == [
        "Café Ice",
        "Ice",
        "Lava",
    ]
    with pytest.raises(PipelineError, match=r"fits 2 blogs.*\n  Café Ice  0.xml\n  Ice  1.xml"):
        opened.show("ic")


@pytest.mark.slow
def test_the_manuals_examples_run(tmp_path):
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)
    script = [sys.executable, "-c", "\n".join(examples)]
    done = subprocess.run(script, cwd=tmp_path, capture_output=True, text=True)
    assert done.stderr == ""
    assert "Estuary Hide" in done.stdout
    assert len(examples[0].splitlines()) <= 10
