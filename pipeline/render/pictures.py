"""Write every picture that a tree has."""

from collections.abc import Callable, Sequence
from pathlib import Path

from pipeline.files import replacing, write_text
from pipeline.render import layout
from pipeline.render.drawing import Drawing
from pipeline.render.raster import write_raster
from pipeline.render.scatter import scatter
from pipeline.render.substitutes import Substitutes
from pipeline.render.svg import to_svg
from pipeline.tree import Tree


def write_pictures(
    tree: Tree, folder: Path, stem: str, formats: Sequence[str], substitutes: Substitutes
) -> list[Path]:
    layouts: dict[str, Callable[[Tree], Drawing]] = {stem: layout.dendrogram}
    if tree.heatmap:
        layouts["heatmap" if stem == "blogs" else f"{stem}-heatmap"] = layout.heatmap
    if tree.scatter:
        layouts[f"{stem}-scatter"] = scatter
    written = []
    for file_format in formats:
        shown = tree if file_format == "svg" else substitutes.drawable(tree)
        for name, lay_out in layouts.items():
            path = folder / f"{name}.{file_format}"
            if file_format == "svg":
                write_text(path, to_svg(lay_out(shown)))
            else:
                with replacing(path) as file:
                    write_raster(lay_out(shown), file, file_format)
            written.append(path)
    return written
