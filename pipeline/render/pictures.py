"""Draw every picture that some trees have."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor

from pipeline.cluster.tree import Tree
from pipeline.render import layout
from pipeline.render.clustermap import clustermap
from pipeline.render.drawing import Drawing
from pipeline.render.raster import encoded, painted
from pipeline.render.scatter import scatter
from pipeline.render.substitutes import Substitutes
from pipeline.render.svg import to_svg


def _layouts(stem: str, tree: Tree) -> dict[str, Callable[[Tree], Drawing]]:
    layouts: dict[str, Callable[[Tree], Drawing]] = {stem: layout.dendrogram}
    if tree.heatmap:
        layouts["heatmap" if stem == "blogs" else f"{stem}-heatmap"] = layout.heatmap
    if tree.cells:
        layouts[f"{stem}-heatmap"] = clustermap
    if tree.scatter:
        layouts[f"{stem}-scatter"] = scatter
    return layouts


def draw_picture(tree: Tree, file_format: str, heatmap: bool) -> bytes:
    lay_out = clustermap if heatmap else layout.dendrogram
    if file_format == "svg":
        return to_svg(lay_out(tree)).encode()
    return encoded(painted(lay_out(Substitutes().drawable(tree))), file_format)


def draw_chart(
    stem: str, lay_out: Callable[[Callable[[str], str]], Drawing], formats: Sequence[str]
) -> dict[str, bytes]:
    """`lay_out` is told how to make a text drawable."""
    return {
        f"{stem}.{ending}": to_svg(lay_out(str)).encode()
        if ending == "svg"
        else encoded(painted(lay_out(Substitutes().text)), ending)
        for ending in formats
    }


def draw_pictures(
    trees: dict[str, Tree], formats: Sequence[str]
) -> tuple[dict[str, dict[str, bytes]], tuple[str, ...]]:
    """For each stem, its files by name; and any advice about missing fonts."""
    substitutes = Substitutes()
    making: dict[str, dict[str, Future[bytes]]] = {stem: {} for stem in trees}
    # Pillow lets go of the lock while it compresses, so the next picture is painted meanwhile.
    with ThreadPoolExecutor(2) as pool:
        for stem, tree in trees.items():
            drawable = substitutes.drawable(tree) if set(formats) - {"svg"} else tree
            for name, lay_out in reversed(_layouts(stem, tree).items()):
                drawing = lay_out(tree)
                for file_format in formats:
                    if file_format == "svg":
                        work = pool.submit(str.encode, to_svg(drawing))
                    else:
                        image = painted(drawing if drawable is tree else lay_out(drawable))
                        work = pool.submit(encoded, image, file_format)
                    making[stem][f"{name}.{file_format}"] = work
    files = {
        stem: {
            name: own[name].result()
            for name in sorted(own, key=lambda name: name.rpartition(".")[0] != stem)
        }
        for stem, own in making.items()
    }
    advice = substitutes.advice()
    return files, (advice,) if advice else ()
