"""English plurals, by their spelling."""

from pathlib import Path

# A lone word there would pass for the plural of another. The rest are pairs, as plural:singular.
_EXCEPTIONS = Path(__file__).with_suffix(".txt").read_text("utf-8").split()
_NOT_PLURALS = frozenset(word for word in _EXCEPTIONS if ":" not in word)
_IRREGULAR = dict(pair.split(":") for pair in _EXCEPTIONS if ":" in pair)
_PLURAL_OF = {singular: plural for plural, singular in _IRREGULAR.items()}


def singulars_of(word: str) -> list[str]:
    """What the word could be a plural of."""
    if word in _IRREGULAR:
        return [_IRREGULAR[word]]
    if len(word) < 4 or word[-1] != "s" or word[-2] == "s" or word in _NOT_PLURALS:
        return []
    if word.endswith("ies"):
        return [word[:-1], word[:-3] + "y"]
    is_sibilant = word.endswith(("sses", "xes", "ches", "shes", "oes", "uses")) and len(word) > 4
    return [word[:-1], word[:-2]] if is_sibilant else [word[:-1]]


def plurals_of(word: str) -> list[str]:
    forms = (f"{word}s", f"{word}es", f"{word[:-1]}ies", _PLURAL_OF.get(word, ""))
    return [form for form in forms if word in singulars_of(form)]


def forms_of(word: str) -> list[str]:
    """The word first."""
    return [word, *singulars_of(word), *plurals_of(word)]
