"""Draw every picture that some trees have."""

from collections.abc import Callable, Sequence

from pipeline.model.tree import Tree
from pipeline.render import layout
from pipeline.render.clustermap import clustermap
from pipeline.render.drawing import Drawing
from pipeline.render.raster import to_raster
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
    return to_raster(lay_out(Substitutes().drawable(tree)), file_format)


def draw_pictures(
    trees: dict[str, Tree], formats: Sequence[str]
) -> tuple[dict[str, dict[str, bytes]], tuple[str, ...]]:
    """For each stem, its files by name; and any advice about missing fonts."""
    substitutes = Substitutes()
    files: dict[str, dict[str, bytes]] = {stem: {} for stem in trees}
    for stem, tree in trees.items():
        drawable = substitutes.drawable(tree) if set(formats) - {"svg"} else tree
        for name, lay_out in _layouts(stem, tree).items():
            drawing = lay_out(tree)
            for file_format in formats:
                if file_format == "svg":
                    content = to_svg(drawing).encode()
                else:
                    content = to_raster(
                        drawing if drawable is tree else lay_out(drawable), file_format
                    )
                files[stem][f"{name}.{file_format}"] = content
    advice = substitutes.advice()
    return files, (advice,) if advice else ()
