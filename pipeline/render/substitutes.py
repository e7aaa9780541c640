"""Stand-ins for the text that no font on this machine can draw."""

import unicodedata
from dataclasses import replace
from pathlib import PurePath

from PIL import features

from pipeline.render.fonts import face_for
from pipeline.tree import Tree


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

    def drawable(self, tree: Tree) -> Tree:
        groups = [
            replace(
                group,
                name=self._text(group.name)
                or ", ".join(list(filter(None, map(self._text, group.words)))[:3])
                or f"group {group.id}",
            )
            for group in tree.groups
        ]
        tree = replace(
            tree,
            labels=[self._label(tree, leaf) for leaf in range(len(tree.labels))],
            groups=groups,
            branch_words=[list(filter(None, map(self._text, w[:2]))) for w in tree.branch_words],
        )
        if tree.heatmap:
            tree.heatmap = {**tree.heatmap, "words": list(map(self._word, tree.heatmap["words"]))}
        if tree.scatter:
            tree.scatter = {**tree.scatter, "axes": list(map(self._word, tree.scatter["axes"]))}
        return tree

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
