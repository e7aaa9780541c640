"""The output folder holds nothing stale, and nothing of the user's is overwritten."""

import pytest

from pipeline.edition.output import MANIFEST, OutputFolder
from pipeline.errors import PipelineError
from tests.support.samples import blogs

POINTS = "x,y\n5,0\n5,1\n9,9\n9,8\n"
CLUSTER = ["cluster", "--matrix", "points.csv", "--metric", "euclidean"]


def test_a_result_replaces_its_own_files_and_no_others(project):
    folder = OutputFolder(project.output)
    folder.replace({"a": {"a.png": b"1", "a-scatter.png": b"1"}, "b": {"b.png": b"1"}})
    folder.add({"a": {"a.jpeg": b"1"}})
    project.write("output/a.svg", "the user's")
    folder.replace({"a": {"a.png": b"2"}})
    assert project.published().keys() == {MANIFEST, "a.png", "a.svg", "b.png"}
    with pytest.raises(PipelineError, match=r"a\.svg is not a file that blog-pipeline wrote"):
        folder.replace({"a": {"a.png": b"3", "a.svg": b"3"}})
    assert project.published()["a.png"] == b"2"


@pytest.mark.slow
def test_old_jpegs_and_scatter_plots_go(project):
    project.write("points.csv", POINTS)
    project.run(*CLUSTER)
    project.run("render", "--format", "jpeg")
    project.write("points.csv", POINTS.replace("\n", ",1\n").replace("y,1", "y,z"))
    project.run(*CLUSTER)
    assert not [name for name in project.published() if "scatter" in name or "jpeg" in name]
    (project.output / MANIFEST).unlink()
    project.run(*CLUSTER)


@pytest.mark.slow
@pytest.mark.parametrize("ran_before", [True, False])
def test_the_users_own_file_is_not_overwritten(project, ran_before):
    project.write("points.csv", POINTS)
    if ran_before:
        project.run(*CLUSTER, "--output", ".")
    own = project.write("points.json", '{"mine": 1}')
    assert "points.json is not a file" in project.run(*CLUSTER, "--output", ".", status=1).err
    assert own.read_text() == '{"mine": 1}'


@pytest.mark.slow
def test_a_page_never_mixes_two_runs(project):
    project.follow_files(blogs(ice=3, fire=3))
    project.run("run")
    project.run("cluster", "--as-of", "2024-02-20")
    assert "leaves out topics.json" in project.run("render").err
    page = (project.output / "index.html").read_text()
    assert "20 February 2024" in page
    assert "March" not in page
    assert 'id="words"' not in page
    project.run("cluster", "--rotate", "--as-of", "2024-02-20")
    project.run("render")
    assert 'id="words"' in (project.output / "index.html").read_text()
