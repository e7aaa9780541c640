"""Split text into words: as written, in lower case and NFC, in any script.

Between the words stand two kinds of token that are not counted: `STOP` where a sentence ends, and
names with digits or hyphens, such as GPT-4, 10.5.6 and Wal-Mart, kept whole behind `NAME`.
"""

import re
import unicodedata
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path

import regex

MAX_WORD_LENGTH = 40
STOP = "."
NAME = "#"

_PIECE = re.compile(r"(?s).{1,50000}\S{0,2000}")  # Bounds the memory that a huge post takes.
_QUOTED_MARKUP = re.compile(
    r"</\w+>|<(?:br|hr|li|ul|ol|em|td|tr|div)\s?/?>|<\w+\s+[\w:-]+=[^<>]{0,500}>|&#?\w{1,8};"
)
# WordPress shortcodes and TeX, which reach feeds unexpanded. "[sic]" is neither.
_UNEXPANDED = re.compile(
    r"\[/[a-z][\w-]*\]|\[[a-z][\w-]* [^\[\]=]{0,80}=[^\[\]]{0,2000}\]|\[[a-z]+_\w+ ?/?\]"
    r"|\[([a-z]+)\](?=[^\[]{0,5000}\[/\1\])"
    r"|\\(?:begin|end|cite[pt]?|(?:eq)?ref|label|math[a-z]+|operatorname)\{[^{}]{0,80}\}"
    r"|\\(?<![:\\]\\)[a-z]{2,}(?![\w.]*\\[A-Z])|\\(?<=[$^_{]\\)[A-Z][a-z]+"
)
_INVISIBLE = regex.compile(r"[\xad\u200d-\u200f\u2060\ufeff\u0640\p{Variation_Selector}]")
_ADDRESS = re.compile(
    r"(?<![a-z0-9])(?:[a-z]{2,10}://|www\.|mailto:)(?:[!-~]|[\xc0-\u06ff])*"
    r"|(?<![\w.+-])[\w.+-]{1,64}@[\w-]+\.[\w.-]+"
    r"|(?<![\w.-])(?:[\w-]{1,63}\.){1,5}(?:[a-z]{2,10}/[!-~]*"
    r"|(?:com|org|net|edu|gov|info|io|co|uk|html?|php|jpe?g|png|gif)\b[!-~]*)",
    re.ASCII,
)
UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
_SPACED = rf"[[\p{{L}}\p{{Nd}}]--{UNSPACED}][[\p{{L}}\p{{M}}\p{{Nd}}]--{UNSPACED}]*"
_RUN = regex.compile(
    rf"({UNSPACED}[{UNSPACED}\p{{M}}]*)|\b[cf](?:\+\+|#)|{_SPACED}(?:['\u200c·]{_SPACED})*",
    regex.VERSION1,
)
_ELIDED = re.compile(r"(?:[cdjlmnst]|\w*qu|un|(?:a|da|de|ne|su|co|que)ll|quest)'(?=\w\w|[aàeèy]$)")
_CLITIC = re.compile(r"'(?:s|ll|ve|re|d|m)$")
_TWO_SYLLABLES = re.compile(r"[a-z][aeiou]-[a-z][aeiou]")  # Neither half of "wi-fi" is a word.
_JOINED = regex.compile(
    r"[\p{Latin}\d]+(?:(?:[-&]|(?<=\d)[.,](?=\d))[\p{Latin}\d]+)+|\b\d\d+[a-z]{0,3}\b"
)
_JOINER = re.compile(r"[-&\d]")
_ENDS = (".", "!", "?", "…", "。", "！", "？", ".)", '."', ".”")
# Line breaks are not stored, but a rule or an address ends a line, and a bullet starts one.
_LINE_END = re.compile(r"[-–—|·»_=~]{2,}$|[-–—|·»]$|::$|https?://")
_BULLET = regex.compile(r"[•\p{Other_Symbol}\p{Block=Arrows}]")
# The usual letters of Latin, Greek, Cyrillic, Armenian, Hebrew and Arabic need no closer look.
PLAIN = (
    "[a-zA-ZÀ-ÖØ-öø-ľŁ-ňŊ-ɏΆΈ-ΊΌΎ-ΡΣ-ώЀ-ҁҊ-\u052f\u0531-\u0556\u0561-\u0586\u05d0-\u05ea"
    "\u0621-\u063f\u0641-\u064a\u067e-\u06d3]"
)
_PLAIN_WORD = re.compile(f"{PLAIN}+")
# Any number of plain words, each with its space, and then whatever comes up to the next space.
_PLAIN_THEN_CHUNK = re.compile(rf"\s*((?:{PLAIN}{{2,{MAX_WORD_LENGTH}}} )*)(\S*)")
_WORD_OF_ONE = regex.compile(r"[\p{Han}\p{Hangul}]")


@cache
def rules_version() -> str:
    """Changes whenever this file does, so cached words can never outlive their rules."""
    return sha256(Path(__file__).read_bytes()).hexdigest()[:8]


def without_unexpanded_markup(text: str) -> str:
    return _UNEXPANDED.sub(" ", text) if "[" in text or "\\" in text else text


def split_post(title: str, text: str) -> str:
    return f"{_tokens(title)}\n{_tokens(text)}"


def is_word(token: str) -> bool:
    return token[0] not in (STOP, NAME)


def is_plain(text: str) -> bool:
    """Whether it is only letters that need no closer look, as most words are."""
    return bool(_PLAIN_WORD.fullmatch(text))


def split(text: str) -> str:
    """The words in order, with a space between them."""
    return " ".join(filter(is_word, _tokens(text).split()))


def _tokens(text: str) -> str:
    pieces: list[str] = []
    for found in _PIECE.finditer(text):
        # Python lowers Turkish İ to an i with a second dot.
        piece = without_unexpanded_markup(found[0]).replace("İ", "i").lower()
        if "<" in piece or "&" in piece:
            piece = _QUOTED_MARKUP.sub(" ", piece)
        for plain, chunk in _PLAIN_THEN_CHUNK.findall(piece):
            pieces += plain[:-1], _split_chunk(chunk)
    return " ".join(filter(None, pieces))


@lru_cache(maxsize=50_000)
def _split_chunk(chunk: str) -> str:
    """The tokens of a stretch with no white space. Most stretches recur, hence the cache."""
    if is_plain(bare := chunk.strip(',;:()"')) or not chunk:
        return bare if 1 < len(bare) <= MAX_WORD_LENGTH else ""
    # "U.S." and "Mr." end no sentence.
    is_end = chunk.endswith(_ENDS) and not (
        len(chunk) < 5 and chunk[-1] == "." and len(chunk.replace(".", "")) < 3
    )
    before = STOP if chunk[0] >= "•" and _BULLET.match(chunk) else ""
    after = STOP if is_end or _LINE_END.match(chunk) else ""
    return " ".join(filter(None, (before, _words_and_names(chunk), after)))


def _words_and_names(chunk: str) -> str:
    chunk = chunk if chunk.isascii() else chunk.strip("“”…").replace("’", "'")
    if chunk.isascii():
        bare = chunk.strip('.,:;!?()"').removesuffix("'s")
        if bare.isalpha() or _TWO_SYLLABLES.fullmatch(bare):
            return bare if 1 < len(bare) <= MAX_WORD_LENGTH else ""
        if bare.replace("-", "a").isalpha():
            return " ".join([*filter(_is_long_enough, bare.split("-")), *_names(bare)])
    else:
        chunk = unicodedata.normalize("NFC", _INVISIBLE.sub("", chunk))
    if "." in chunk or ":" in chunk:
        chunk = _ADDRESS.sub(" ", chunk)
    words: list[str] = []
    for run in _RUN.finditer(chunk):
        words += _break_unspaced(run[1]) if run[1] else [_without_clitics(run[0])]
    return " ".join([*filter(_is_long_enough, words), *_names(chunk)])


def _names(chunk: str) -> list[str]:
    """Without hyphens, so that Wal-Mart meets Walmart."""
    if not _JOINER.search(chunk):
        return []
    names = (name.replace("-", "").replace(",", "") for name in _JOINED.findall(chunk))
    return [NAME + name for name in names if len(name) <= MAX_WORD_LENGTH]


def _break_unspaced(run: str) -> list[str]:
    from icu4py.breakers import WordBreaker

    return list(WordBreaker(run, "en"))  # ICU picks its dictionary by script, not by locale.


def _without_clitics(word: str) -> str:
    if "'" not in word:
        return word
    if word.endswith("n't"):
        return ""
    word = _CLITIC.sub("", word)
    elided = _ELIDED.match(word)
    return word[elided.end() :] if elided else word


def _is_long_enough(word: str) -> bool:
    if len(word) == 1:
        return bool(_WORD_OF_ONE.match(word))
    if not 1 < len(word) <= MAX_WORD_LENGTH:
        return False
    # "3d" and "5g" are words; "10th" and "300px" are numbers.
    return word[0].isalpha() or (len(word) == 2 and word[0].isdigit() and word[1].isalpha())
