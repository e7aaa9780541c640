"""Stand-ins for the text that no font on this machine can draw."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from pathlib import PurePath

from PIL import features

from pipeline.cluster.tree import Group, Tree
from pipeline.render.fonts import face_for


class Substitutes:
    """Rewrites trees for PNG and JPEG. In SVG and HTML the reader's own fonts do the drawing."""

    def __init__(self) -> None:
        self._scripts: set[str] = set()

    def _text(self, text: str) -> str:
        """Less any symbols that cannot be drawn, or empty if letters cannot."""
        missing = {character for character in text if face_for(character) is None}
        if letters := [character for character in missing if character.isalpha()]:
            self._scripts.update(map(_script, letters))
            return ""
        return "".join(c for c in text if c not in missing).strip() if missing else text

    def _word(self, word: str) -> str:
        undrawn = next((c for c in word if c.isalpha() and face_for(c) is None), None)
        return self._text(word) or (f"({_script(undrawn)} text)" if undrawn else "(symbols)")

    def _label(self, tree: Tree, leaf: int) -> str:
        label = tree.labels[leaf]
        if not tree.sources:
            return self._word(label)
        host = PurePath(tree.sources[leaf].partition("#")[0]).name
        return self._text(label) or self._text(host) or self._word(label)

    def _words(self, words: Sequence[str]) -> tuple[str, ...]:
        return tuple(filter(None, map(self._text, words)))

    def _named(self, group: Group) -> Group:
        name = self._text(group.name) or ", ".join(self._words(group.words)[:3])
        return replace(group, name=name or f"group {group.id}", phrases=self._text(group.phrases))

    def drawable(self, tree: Tree) -> Tree:
        """The tree itself, if all of it can be drawn."""
        heatmap, scatter, cells = tree.heatmap, tree.scatter, tree.cells
        texts = chain(
            tree.labels,
            (group.name + group.phrases for group in tree.groups),
            *(words[:2] for words in tree.branch_words),
            heatmap.words if heatmap else (),
            cells.labels if cells else (),
            scatter.axes if scatter else (),
        )
        if all(map(face_for, set("".join(texts)))):
            return tree
        return replace(
            tree,
            labels=tuple(self._label(tree, leaf) for leaf in range(len(tree.labels))),
            groups=tuple(map(self._named, tree.groups)),
            branch_words=tuple(self._words(words[:2]) for words in tree.branch_words),
            heatmap=heatmap and replace(heatmap, words=tuple(map(self._word, heatmap.words))),
            cells=cells and replace(cells, labels=tuple(map(self._word, cells.labels))),
            scatter=scatter
            and replace(scatter, axes=(self._word(scatter.axes[0]), self._word(scatter.axes[1]))),
        )

    def text(self, text: str) -> str:
        return " ".join(map(self._word, text.split()))

    def advice(self) -> str | None:
        if not self._scripts:
            return None
        packages = "fonts-noto-cjk fonts-noto-core" + (
            "" if features.check("raqm") else " libfribidi0"
        )
        return (
            f"No font here draws {', '.join(sorted(self._scripts))} text, so pictures label those "
            f"blogs by their host. Install the Noto fonts (Debian: apt install {packages})."
        )


def _script(letter: str) -> str:
    name = unicodedata.name(letter, "other").replace("-", " ").split()[0]
    return "CJK" if name in ("CJK", "IDEOGRAPHIC") else name.title()
