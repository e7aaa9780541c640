"""Marks at coordinates: what a layout yields, and all that the PNG and SVG writers know."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from PIL import Image

Point = tuple[float, float]


class Line(NamedTuple):
    points: Sequence[Point]
    colour: str
    width: float = 1


class Shape(NamedTuple):
    points: Sequence[Point]
    colour: str
    opacity: float = 1


class Text(NamedTuple):
    x: float
    y: float  # The baseline.
    text: str
    size: int = 13
    colour: str = "ink"
    bold: bool = False
    anchor: Literal["start", "middle", "end"] = "start"
    angle: int = 0  # Degrees anticlockwise about (x, y).


class Bitmap(NamedTuple):
    x: float
    y: float
    width: int
    height: int
    image: "Image.Image"  # Stretched to that size, with sharp edges.


@dataclass
class Drawing:
    title: str
    width: int
    height: int
    marks: list[Line | Shape | Text | Bitmap] = field(default_factory=list)
    has_slopes: bool = False  # Whether smoothing is worth its memory.


def box(x: float, y: float, width: float, height: float, colour: str, opacity: float = 1) -> Shape:
    corners = [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]
    return Shape(corners, colour, opacity)


def ticks(low: float, high: float, most: int = 6) -> list[tuple[float, str]]:
    """Round values between two ends, each with its label."""
    power = math.floor(math.log10((high - low) / most))
    step = next(s for s in (n * 10.0**power for n in (1, 2, 5, 10)) if (high - low) / s <= most)
    values = [n * step for n in range(math.ceil(low / step), math.floor(high / step + 1e-9) + 1)]
    decimals = max(-math.floor(math.log10(step) + 1e-9), 0)
    largest = max(abs(low), abs(high))
    if decimals > 5 or largest >= 1e9:
        digits = min(max(math.ceil(math.log10(largest / step)), 0) + 1, 15)
        return [(value, f"{value:.{digits}g}") for value in values]
    return [(value, f"{value:,.{decimals}f}") for value in values]
