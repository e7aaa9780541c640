"""Find a font for each character, so that a picture never shows boxes."""

import os
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from io import BytesIO
from itertools import groupby
from pathlib import Path

import pymupdf_fonts
import regex
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont, features

from pipeline._util.text import shortened_apart

BUNDLED = "figo"  # FiraGO: Latin, Greek, Cyrillic and more.
_BUNDLED_BOLD = "figbo"
_PLAIN_SCRIPT = regex.compile(
    r"[\p{Latin}\p{Greek}\p{Cyrillic}\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Georgian}"
    r"\p{Armenian}\p{Ethiopic}\p{Script=Common}\p{Script=Inherited}]"
)
_MEASURING_SIZE = 64
_ODD_SIZE = 27  # A font of bitmaps, as for emoji, loads only at its own sizes.


def _folders() -> list[Path]:
    home = Path(os.path.expanduser("~"))  # noqa: PTH111 (Path raises where there is no home)
    shared = (os.environ.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share").split(":")
    return [
        *(Path(folder, "fonts") for folder in shared),
        Path(os.environ.get("XDG_DATA_HOME") or home / ".local/share", "fonts"),
        home / ".fonts",
        home / "Library/Fonts",
        Path("/Library/Fonts"),
        Path("/System/Library/Fonts"),
        Path(os.environ.get("WINDIR", "/Windows"), "Fonts"),
    ]


@cache
def _installed() -> list[str]:
    paths = (path for folder in _folders() for path in folder.rglob("*.[ot]t[fc]"))
    usable = [str(path) for path in paths if "lastresort" not in path.name.lower()]
    # Upright sans-serif first, to match the bundled font.
    return sorted(
        usable, key=lambda p: ("Sans" not in p, "Bold" in p, "Regular" not in p, len(p), p)
    )


def _open(face: str) -> BytesIO | str:
    return BytesIO(pymupdf_fonts.myfont(face)) if face in (BUNDLED, _BUNDLED_BOLD) else face


@cache
def _characters(face: str) -> frozenset[int]:
    try:
        with TTFont(_open(face), fontNumber=0, lazy=True) as font:
            has_outlines = ("glyf" in font or "CFF " in font) and "sbix" not in font
            _font(face, _ODD_SIZE)
            return frozenset(font.getBestCmap() if has_outlines else ())
    except Exception:  # Whatever is wrong with a font only means that it cannot be used.
        return frozenset()


@cache
def face_for(character: str) -> str | None:
    if not _PLAIN_SCRIPT.match(character) and not features.check("raqm"):
        return None  # Its letters would be drawn unjoined or in the wrong order.
    if ord(character) in _characters(BUNDLED):
        return BUNDLED
    if unicodedata.category(character)[0] not in "LMNP":
        return None
    return next((face for face in _installed() if ord(character) in _characters(face)), None)


@cache
def _font(face: str, size: int, engine: ImageFont.Layout | None = None) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_open(face), size, layout_engine=engine)


@cache
def glyph(character: str, size: int, bold: bool) -> tuple[Image.Image, int, int, float]:
    """For ASCII, which needs no shaping: its mask, that mask's corner, and its advance."""
    font = _font(_BUNDLED_BOLD if bold else BUNDLED, size, ImageFont.Layout.BASIC)
    left, top, right, bottom = map(int, font.getbbox(character, anchor="ls"))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), character, 255, font, "ls")
    return mask, left, top, _advance(character, bold) * size


def runs(text: str, size: int, bold: bool) -> Iterator[tuple[ImageFont.FreeTypeFont | None, str]]:
    for face, characters in groupby(text, face_for):
        face = _BUNDLED_BOLD if bold and face == BUNDLED else face
        yield _font(face, size) if face else None, "".join(characters)


@cache
def _advance(character: str, bold: bool) -> float:
    ((font, _),) = runs(character, _MEASURING_SIZE, bold)
    return font.getlength(character) / _MEASURING_SIZE if font else 1


def room_for(text: str, size: int, bold: bool = False) -> float:
    """The text's width, with slack for the wider font that a viewer of the SVG may have."""
    return sum(_advance(character, bold) for character in text) * size * (1.28 if bold else 1.16)


def fitted(text: str, room: float, size: int, bold: bool = False) -> str:
    """Shortened, if it must be."""
    shown, length = text, min(len(text), 200)
    while length > 1 and (width := room_for(shown[:201], size, bold)) > room:
        length = max(min(int(length * room / width), length - 1), 1)
        shown = text[:length].rstrip() + "…"
    return shown


def fitted_apart(labels: Iterable[str], room: float, size: int) -> list[str]:
    return shortened_apart(list(labels), lambda label: fitted(label, room, size))
