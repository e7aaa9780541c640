"""Write a drawing as SVG."""

import base64
from collections.abc import Sequence
from io import BytesIO
from xml.etree.ElementTree import Element, SubElement, tostring

from PIL import Image

from pipeline._util.text import printable
from pipeline.render.colours import COLOURS
from pipeline.render.drawing import Bitmap, Drawing, Line, Point, Shape, Text

_FONTS = "'Fira Sans', FiraGO, Arial, Helvetica, sans-serif"


def to_svg(drawing: Drawing) -> str:
    root = Element("svg", {"role": "img", "aria-label": drawing.title, "font-family": _FONTS})
    root.attrib |= {"width": str(drawing.width), "height": str(drawing.height)}
    root.set("viewBox", f"0 0 {drawing.width} {drawing.height}")
    root.set("xmlns", "http://www.w3.org/2000/svg")
    SubElement(root, "title").text = drawing.title
    SubElement(root, "rect", width="100%", height="100%", fill=COLOURS["paper"])
    for mark in drawing.marks:
        match mark:
            case Line(points, colour, width):
                stroke = {"stroke": COLOURS[colour], "stroke-width": f"{width:g}"}
                SubElement(root, "path", stroke, d=_path(points), fill="none")
            case Shape(points, colour, opacity):
                shape = SubElement(root, "path", d=_path(points) + "z", fill=COLOURS[colour])
                if opacity < 1:
                    shape.set("opacity", f"{opacity:g}")
            case Bitmap():
                root.append(_bitmap(mark))
            case Text():
                root.append(_text(mark, COLOURS[mark.colour]))
    return tostring(root, "unicode") + "\n"


def _path(points: Sequence[Point]) -> str:
    return "M" + " ".join(f"{round(x, 1):g} {round(y, 1):g}" for x, y in points)


def _bitmap(mark: Bitmap) -> Element:
    """Stretched here, since many viewers would blur it."""
    file = BytesIO()
    mark.image.resize((mark.width, mark.height), Image.Resampling.NEAREST).save(
        file, "PNG", compress_level=1
    )
    place = {name: f"{getattr(mark, name):g}" for name in ("x", "y", "width", "height")}
    address = "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()
    return Element("image", place, href=address, style="image-rendering:pixelated")


def _text(mark: Text, colour: str) -> Element:
    x, y = f"{round(mark.x, 1):g}", f"{round(mark.y, 1):g}"
    element = Element("text", {"font-size": str(mark.size)}, x=x, y=y, fill=colour)
    element.text = printable(mark.text)
    if mark.bold:
        element.set("font-weight", "bold")
    if mark.anchor != "start":
        element.set("text-anchor", mark.anchor)
    if mark.angle:
        element.set("transform", f"rotate({-mark.angle} {x} {y})")
    return element
