"""Tables as people save them."""

import csv
import io
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline._util.table import Table
from pipeline._util.text import distinct, one_line
from pipeline.errors import PipelineError
from pipeline.render.sheets import counts_text
from pipeline.tables.read import read_table
from tests.support.samples import CASES

NAMES = ["Ice, Inc; 2", "1984", "NA", 'The "Best"']
VALUES = [[1.5, 20, 3], [4, 5.25, -6], [0, 8, 9], [7, 1, 2.5]]


def read(project, content, **told):
    return read_table(project.write("table.txt", content), **told)


@pytest.mark.parametrize("separator", ["\t", ",", ";", " "])
@pytest.mark.parametrize("header", [True, False])
@pytest.mark.parametrize("named", [True, False])
@pytest.mark.parametrize("dressing", ["plain", "titled", "excel", "quoted", "decimal commas"])
def test_every_way_of_saving_gives_the_same_table(project, separator, header, named, dressing):
    point = "," if dressing == "decimal commas" else "."
    rows = [
        [n, *(str(v).replace(".", point) for v in row)]
        for n, row in zip(NAMES, VALUES, strict=True)
    ]
    rows = [row[not named :] for row in [["Place", "a", "b", "c"]] * header + rows]
    if dressing == "titled":
        rows = [["Survey of 2024"], [], *rows[:2], [""] * 4, *rows[2:], []]
    text = io.StringIO()
    quoting = csv.QUOTE_ALL if dressing == "quoted" else csv.QUOTE_MINIMAL
    csv.writer(text, delimiter=separator, quoting=quoting).writerows(rows)
    table = read(
        project, text.getvalue().encode("utf-16" if dressing == "excel" else "utf-8-sig")
    ).table
    assert table.values.tolist() == VALUES
    assert table.labels == (NAMES if named else ["1", "2", "3", "4"])
    assert table.columns == (["a", "b", "c"] if header else ["column 1", "column 2", "column 3"])


@pytest.mark.parametrize(
    ("text", "labels", "values"),
    [
        ("x y\nr1 5 6\nr2 7 9\n", ["r1", "r2"], [[5, 6], [7, 9]]),
        (",x,y\n0,5,6\n1,7,9\n", ["0", "1"], [[5, 6], [7, 9]]),
        (",who,x,y\n1,a,5,6\n2,b,7,9\n", ["a", "b"], [[5, 6], [7, 9]]),
        ("Land,2019,2020\na,5,6\nb,7,9\n", ["a", "b"], [[5, 6], [7, 9]]),
        ("Table 1\nx y\n5 6\n7 9\n", ["1", "2"], [[5, 6], [7, 9]]),
        ("sep=;\nx;y;\n1.005,5;6;\n7;9;\n", ["1", "2"], [[1005.5, 6], [7, 9]]),
        ('x,y\n"1,005",6\n7,9\n', ["1", "2"], [[1005, 6], [7, 9]]),
        ('Blog\tx\ty\n"Open\t5\t6\nb "c"\t7\t9\n', ['"Open', 'b "c"'], [[5, 6], [7, 9]]),
        ("x,y,who\n5,6,a\n7,9,b\n", ["a", "b"], [[5, 6], [7, 9]]),
        ("who,x,y,remark\na,5,6,seen\nb,7,9,\n", ["a", "b"], [[5, 6], [7, 9]]),
        ("who,x,y,Sum\na,5,6,11\nb,7,9,16\nTotal,12,15,27\n", ["a", "b"], [[5, 6], [7, 9]]),
        ("x;y\n1 200,25;6\n7;9\n", ["1", "2"], [[1200.25, 6], [7, 9]]),
        ("Source,blog,y\na,5,6\nb,7,9\n", ["a", "b"], [[5, 6], [7, 9]]),
        ("who,id,y\na,1,6\nb,2,9\nc,3,4\n", ["a", "b", "c"], [[6], [9], [4]]),
        ("height\r5\r7\r", ["1", "2"], [[5], [7]]),
    ],
)
def test_habits_of_other_programs(project, text, labels, values):
    table = read(project, text).table
    assert (table.labels, table.values.tolist()) == (labels, values)


def test_row_numbers_are_never_silently_taken_for_data(project):
    text = "".join(f"{n},{n % 3},{n % 2}\n" for n in range(1, 8))
    reading = read(project, text)
    assert reading.table.values.shape == (7, 2)
    assert "--row-names no" in reading.notes[1]
    assert read(project, text, has_names=False).table.values.shape == (7, 3)
    assert "--row-names yes" in read(project, text.replace("4,1,0\n", "")).notes[1]


@pytest.mark.parametrize("cell", ["twelve", "", "NaN", "-inf", "1e999"])
@pytest.mark.parametrize(("line", "column"), [(1, 2), (2, 1), (2, 3), (4, 2)])
@pytest.mark.parametrize("separator", [",", "\t"])
def test_a_bad_cell_is_refused_with_its_place(project, cell, line, column, separator):
    rows = [["9", "2", "3"], ["4", "5", "6"], ["7", "1", "9"], ["2", "2", "8"]]
    rows[line - 1][column - 1] = cell
    with pytest.raises(PipelineError, match=f"table.txt: line {line}, column {column} "):
        read(project, "\n".join(map(separator.join, rows)))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("only\nwords\n", "should hold numbers"),
        ("1,2\n3,4,5\n6,7,8\n", "line 1, column 3"),
        ("1,2,3\nx,y,z\n6,7,8\n3,3,1", "line 2, column 1"),
        ("1,500\t2\n3,250\t4\n", "decimals or thousands"),
        (b"PK\x03\x04\x00\x00", "not a text file"),
        ("1,2\n" * 100_001, "limit of 100,000 rows"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_other_refusals(project, content, cause):
    with pytest.raises(PipelineError, match=cause):
        read(project, content)


@given(
    st.lists(
        st.text("=+-@'\"1a ,;<", min_size=1).map(one_line).filter(bool), min_size=2, max_size=6
    )
)
def test_labels_are_inert_in_a_spreadsheet_and_read_back(tmp_path_factory, labels):
    path = tmp_path_factory.getbasetemp() / "counts.txt"
    table = Table(distinct(labels), ["nan", "ice"], np.arange(2 * len(labels)).reshape(-1, 2))
    path.write_bytes(counts_text(table))
    assert not any(line[0] in '=+-@"' for line in path.read_text().splitlines())
    again = read_table(path).table
    assert (again.labels, again.columns) == (table.labels, table.columns)
    assert again.values.tolist() == table.values.tolist()


def test_points_get_a_scatter_plot_with_their_headers_names(project):
    project.write("blogs.csv", "length,width\n5,0\n5,1\n9,9\n9,8\n4,1\n")
    assert "--metric euclidean" in project.run("cluster", "--matrix", "blogs.csv", status=1).err
    printed = project.run("cluster", "--matrix", "blogs.csv", "--metric", "sqeuclidean").out
    assert "5 rows × 2 columns" in printed
    assert sorted(g["members"] for g in project.result("blogs-table")["groups"]) == [
        [0, 1, 4],
        [2, 3],
    ]
    picture = (project.output / "blogs-table-scatter.svg").read_text()
    assert all(text in picture for text in (">length<", ">width<", "3 points"))
    assert (project.output / "blogs-table-scatter.png").exists()


@pytest.mark.parametrize(
    ("text", "weighting"),
    [
        ("3,0;0;1\n0;2;0\n1;0;4", "tfidf"),
        ("3;4;5\n1;2;5\n5;1;2", "none"),
        ("0;0;1,5\n0;2;0\n1;0;0", "none"),
    ],
)
def test_only_counts_are_weighted(project, text, weighting):
    project.run("cluster", "--matrix", project.write("t.csv", text))
    assert project.result("t")["method"]["weighting"] == weighting


def test_tfidf_is_refused_for_measurements(project):
    path = project.write("t.csv", "0,0,1.5\n0,2,0\n1,0,0")
    assert (
        "needs counts"
        in project.run("cluster", "--matrix", path, "--weighting", "tfidf", status=1).err
    )


@pytest.mark.parametrize(
    ("name", "labels", "columns"),
    [
        ("charset-in-a-cell", ["<meta charset=koi8-r>", "café", "tea"], ["x", "y", "z"]),
        ("numbers-as-header", ["abc1", "abc2", "abc3"], ["0", "15", "30", "60"]),
        ("pandas-default-header", list("123456"), ["0", "1", "2", "3"]),
    ],
)
def test_tables_that_were_misread(name, labels, columns):
    table = read_table(CASES / f"files/{name}.csv").table
    assert (table.labels, table.columns) == (labels, columns)


def test_points_that_may_mark_thousands_are_not_guessed_at(project):
    with pytest.raises(PipelineError, match=r"'1\.200' could mark decimals or thousands"):
        read_table(CASES / "files/dots-for-thousands.csv")
    assert read(project, "a;1.200;1.000.000\nb;3;4").table.values[0].tolist() == [1200, 1e6]
    assert read(project, "a;1.200;1.5\nb;3;4").table.values[0].tolist() == [1.2, 1.5]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ["Zürich", "Málaga"]),
        ("cp1251", ["ледник", "вулкан"]),
        ("cp932", ["東京", "大阪"]),
    ],
)
def test_legacy_encodings(project, encoding, names):
    text = f"name,x,y\n{names[0]},1,2\n{names[1]},3,5\n"
    assert read(project, text.encode(encoding)).table.labels == names


CITIES = ",Ayr,New.York,=Cork\nAyr,0,9,2\nNew York,9,0,8\n=Cork,2,8,0\n"


def test_distances_are_recognised_unless_a_metric_is_given(project):
    project.write("t.csv", CITIES)
    assert "for distances" in project.run("cluster", "--matrix", "t.csv", "--height", 3).err
    assert project.result("t")["merges"] == [[0, 2, 2, 2], [1, 3, 8.5, 3]]
    rows = [line.split(",") for line in (project.output / "t-groups.csv").read_text().splitlines()]
    assert [row[0] for row in rows] == ["label", "Ayr", "New York", "'=Cork"]
    assert rows[1][1] == rows[3][1] != rows[2][1]
    project.run("cluster", "--matrix", "t.csv", "--metric", "pearson")
    assert project.result("t")["method"]["metric"] == "pearson"
    project.write("t.csv", CITIES.replace("9,0,8", "7,0,8"))
    refusal = project.run("cluster", "--matrix", "t.csv", "--metric", "precomputed", status=1).err
    assert "t.csv: the distance from Ayr to New York differs" in refusal


def test_the_heat_map_has_each_value_in_the_order_of_both_trees(project):
    project.write("t.csv", "name,a,b,c\nx,0,10,1\ny,10,0,9\nz,1,9,0\n")
    project.run("cluster", "--matrix", "t.csv", "--metric", "euclidean")
    tree, drawn = project.result("t"), project.published()
    cells, values = tree["cells"], [[0, 10, 1], [10, 0, 9], [1, 9, 0]]
    assert cells["order"][1] != 1
    for row, shades in zip(tree["order"], cells["shades"], strict=True):
        expected = [values[row][column] * 25.5 for column in cells["order"]]
        assert list(bytes.fromhex(shades)) == pytest.approx(expected, abs=0.51)
    (project.output / "t-heatmap.png").unlink()
    project.run("render")
    assert project.published() == drawn


@pytest.mark.parametrize(
    "text",
    [
        "name,wet,dry\n,kg,kg\nash,1,2\nelm,4,3\n",
        "name,wet,dry\n,(kg),(g)\nash,1,2\nelm,4,3\n",
        "wet,dry,\n1,2,ash\n4,3,elm\n",
    ],
)
def test_units_and_a_last_column_of_names_leave_the_header_alone(project, text):
    table = read_table(project.write("t.csv", text)).table
    assert (table.labels, table.columns) == (["ash", "elm"], ["wet", "dry"])
    assert table.values.tolist() == [[1, 2], [4, 3]]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["lower-triangle", "lower-triangle-zeros"])
def test_one_triangle_is_read_as_distances(project, name):
    assert "for distances" in project.run("cluster", "--matrix", CASES / f"files/{name}.csv").err
    assert project.result(name)["merges"][0] == [2, 3, 0.15, 2]


@pytest.mark.slow
def test_labels_that_differ_at_their_ends_are_drawn_apart(project):
    project.run("cluster", "--matrix", CASES / "files/long-names.csv")
    for name in ("long-names.svg", "long-names-heatmap.svg"):
        drawn = (project.output / name).read_text()
        assert all(re.search(f"…[^<]*{n}</text>", drawn) for n in range(1, 7))
