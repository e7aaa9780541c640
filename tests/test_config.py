"""pipeline.toml."""

import pytest

from pipeline import PipelineError
from tests.support.samples import blogs


def test_a_flag_overrules_the_file_and_the_file_the_default(project):
    project.follow_files(blogs(ice=2))
    project.write("mine.txt", "ice0.xml")
    project.write("pipeline.toml", '\ufefffeeds = "mine.txt"\r\ndays = 3\r\nwatch = "rust"\r\n')
    assert list(project.status()) == ["ice0.xml"]
    assert "2 feeds" in project.run("status", "--feeds", "feeds.txt").out
    config = project.open(timeout=5).config
    assert (config.days, config.timeout, config.watch) == (3, 5, ("rust",))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('feed = "a"', "no setting 'feed'; the nearest is 'feeds'"),
        ('stop-words = "a"', "the nearest is 'stop_words'"),
        ('days = "many"', "'days' is of the wrong kind"),
        ("days = 0", "days must be from 1"),
        ("feeds = a.opml", "line 1"),
        ('[groups]\nwatch = ["a"]', "move it above"),
        ('feeds = "https://me:SECRET@host/x.opml"', "not an address; download it first$"),
        ('feeds = "~blogs/f.txt"', "did you mean ~/blogs/f.txt"),
        ('[groups]\nMine = "A blog"', r"'Mine' under \[groups\] .* write a list of blogs"),
        ('site = "me.example"', "site must start with"),
    ],
)
def test_a_fault_is_named(project, text, cause):
    project.write("pipeline.toml", text)
    with pytest.raises(PipelineError, match=f"pipeline.toml: .*{cause}") as refusal:
        project.open()
    assert "SECRET" not in str(refusal.value)
