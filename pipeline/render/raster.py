"""Paint a drawing with Pillow, at twice its size so that it stays sharp on a dense screen."""

import cmath
import math
from io import BytesIO
from itertools import accumulate, chain, islice, repeat
from typing import Any

from PIL import Image, ImageColor, ImageDraw

from pipeline.render import fonts
from pipeline.render.colours import COLOURS
from pipeline.render.drawing import Bitmap, Drawing, Line, Shape, Text

DENSITY = 2
_SMOOTHING = 2
_MOST_SHADES = 16_000  # A picture with more, as a dense scatter plot has, keeps them all.
_ANCHOR_SHARE = {"start": 0.0, "middle": 0.5, "end": 1.0}


def painted(drawing: Drawing) -> Image.Image:
    smoothing = _SMOOTHING if drawing.has_slopes else 1
    scale = DENSITY * smoothing
    image = Image.new("RGB", (drawing.width * scale, drawing.height * scale), COLOURS["paper"])
    pen = ImageDraw.Draw(image, "RGBA")
    for mark in drawing.marks:
        match mark:
            case Line(points, colour, thickness):
                path = [(round(x * scale), round(y * scale)) for x, y in points]
                pen.line(path, COLOURS[colour], round(thickness * scale), joint="curve")
            case Shape(points, colour, opacity):
                fill = (*ImageColor.getrgb(COLOURS[colour]), round(255 * opacity))
                corners = [(x * scale, y * scale) for x, y in points]
                if len(points) == 3 and smoothing == 1:
                    _paint_smooth(image, corners, colour, opacity)
                else:
                    pen.polygon(corners, fill)
            case Bitmap(x, y, width, height, cells):
                stretched = cells.resize((width * scale, height * scale), Image.Resampling.NEAREST)
                image.paste(stretched, (round(x * scale), round(y * scale)))
            case Text():
                _write(image, mark, scale)
    return image.reduce(smoothing) if smoothing > 1 else image


def encoded(image: Image.Image, file_format: str) -> bytes:
    file = BytesIO()
    if file_format == "jpeg":
        image.save(file, "JPEG", quality=90, subsampling=0)
    else:
        _with_palette(image).save(file, "PNG", compress_level=2)
    return file.getvalue()


def _with_palette(image: Image.Image) -> Image.Image:
    """It compresses in a quarter of the time, to half the size.

    Pillow's own choice of a palette is slow, and tints the paper. This one has our colours, and
    then the commonest of each few neighbouring shades.
    """
    sample = image.resize((-(-image.width // 2), -(-image.height // 2)), Image.Resampling.NEAREST)
    found: Any = sample.getcolors(_MOST_SHADES)
    if found is None:
        return image
    commonest = (colour for _, colour in sorted(found, reverse=True))
    shades: dict[tuple[int, int, int], tuple[int, ...]] = {}
    for colour in chain(map(ImageColor.getrgb, COLOURS.values()), commonest):
        shades.setdefault((colour[0] >> 3, colour[1] >> 3, colour[2] >> 3), colour)
    palette = Image.new("P", (1, 1))
    # From dark to light, so that a program that ignores the palette still sees the picture.
    entries = sorted(islice(chain(shades.values(), repeat((0, 0, 0))), 256), key=sum)
    palette.putpalette(list(chain.from_iterable(entries)))
    return image.quantize(palette=palette, dither=Image.Dither.NONE)


def _paint_smooth(
    image: Image.Image, corners: list[tuple[float, float]], colour: str, opacity: float
) -> None:
    """Pillow's polygons have jagged edges, so this one is painted large and reduced."""
    xs, ys = zip(*corners, strict=True)
    left, top = math.floor(min(xs)), math.floor(min(ys))
    mask = Image.new("L", (4 * (math.ceil(max(xs)) - left + 1), 4 * (math.ceil(max(ys)) - top + 1)))
    ImageDraw.Draw(mask).polygon(
        [(4 * (x - left), 4 * (y - top)) for x, y in corners], round(255 * opacity)
    )
    image.paste(COLOURS[colour], (left, top), mask.reduce(4))


def _write(image: Image.Image, mark: Text, scale: int) -> None:
    size = mark.size * scale
    glyphs = [fonts.glyph(c, size, mark.bold) for c in mark.text] if mark.text.isascii() else []
    shaped = () if glyphs else fonts.runs(mark.text, size, mark.bold)
    runs = [(font, run) for font, run in shaped if font]
    is_plain = len(runs) == 1 and mark.anchor == "start" and not mark.angle  # No need to measure.
    lengths = [advance for *_, advance in glyphs]
    lengths += [0 if is_plain else font.getlength(run) for font, run in runs]
    x, y, width = round(mark.x * scale), round(mark.y * scale), sum(lengths)
    before = width * _ANCHOR_SHARE[mark.anchor]
    canvas = Image.new("L", (math.ceil(width) + 2 * size, 3 * size)) if mark.angle else image
    position, baseline = (size, 2 * size) if mark.angle else (x - before, y)
    pen = ImageDraw.Draw(canvas)
    ink = 255 if mark.angle else ImageColor.getrgb(COLOURS[mark.colour])
    starts = list(accumulate(lengths, initial=position))
    for (mask, left, top, _), start in zip(glyphs, starts, strict=False):
        pen.bitmap((round(start) + left, baseline + top), mask, ink)
    for (font, run), start in zip(runs, starts, strict=False):
        pen.text((start, baseline), run, ink, font, "ls")
    if mark.angle:
        turned = canvas.rotate(mark.angle, Image.Resampling.BICUBIC, expand=True)
        # The strip turned about its middle, so this is where that now lies from the anchor.
        middle = complex(canvas.width / 2 - size - before, -size / 2)
        middle *= cmath.rect(1, -math.radians(mark.angle))
        corner = (x + middle.real - turned.width / 2, y + middle.imag - turned.height / 2)
        image.paste(COLOURS[mark.colour], (round(corner[0]), round(corner[1])), turned)
