"""Find the secret parts of a feed's address, and keep them out of text and links."""

import re
import zlib
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from urllib.parse import quote, unquote, unquote_plus, urlsplit

MASK = "…"

_PASSWORD_NAME = r"[\w.-]*(?:pass(?:word|wd|code|phrase)?|pwd?)"
_SECRET_NAME = re.compile(
    rf"{_PASSWORD_NAME}|.*(?:token|secret|credential).*"
    r"|.*(?:key|auth|authorization|sig|signature|session|sessid|jwt|hmac)(?:[_-]\w+|id|code)?",
    re.IGNORECASE,
)
_PASSWORD_PAIR = re.compile(rf"(?<=[?&;])({_PASSWORD_NAME}=)[^&;#\s]+", re.IGNORECASE)
_PUBLIC_IDS = ("channel_id", "playlist_id")  # Long and random, yet in every visitor's address bar.
_SECRET_FOLDERS = {"private", "secret", "token", "key", "auth"}
_SYLLABLE = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")
_UNPRONOUNCEABLE = re.compile(r"[b-df-hj-np-tv-xz]{7}", re.IGNORECASE)
_ANYWHERE = 8  # A shorter secret could be part of an ordinary word, so it must stand alone.
_TELLING = 5  # A shorter value, as in key=rss, is a secret only beside its name.


def looks_random(text: str) -> bool:
    """Whether a piece of an address reads as a token, and not as a name, a slug or a date."""
    runs = re.findall(r"[A-Za-z0-9]+", text)
    letters = sum(map(len, runs))
    if not text.isascii() or letters < 8:
        return False
    if not re.search("[A-Za-z]", text):
        return max(map(len, runs)) >= 16
    syllables = _SYLLABLE.findall(text)
    is_slug = all(run.isdigit() or (run.islower() and run.isalpha()) for run in runs)
    if not is_slug and len(syllables) >= 5 and letters < 3.2 * len(syllables):
        return True
    return any(map(_is_random_run, runs))


def _is_random_run(run: str) -> bool:
    digits = sum(map(str.isdigit, run))
    if len(run) < 8 or digits == len(run):
        return False
    if len(run) >= 12 and (digits >= 5 or _UNPRONOUNCEABLE.search(run) or len(run) >= 32):
        return True
    is_hex = bool(re.fullmatch("[0-9a-f]+", run, re.IGNORECASE))
    return is_hex or len(re.findall(r"\d+", run)) >= (2 if len(run) >= 16 else 3)


@lru_cache(maxsize=20_000)
def secrets_in(address: str) -> frozenset[str]:
    """The parts that grant access, decoded. Words such as `feed` or a blog's name are not."""
    parts = urlsplit(address)
    user, password = unquote(parts.username or ""), unquote(parts.password or "")
    found = {password, user if not password or looks_random(user) else ""}
    for pair in re.split("[&;]", parts.query):
        name, _, written = pair.partition("=") if "=" in pair.rstrip("=") else ("", "", pair)
        value = unquote(written)
        if value and _SECRET_NAME.fullmatch(name):
            found.add(value if len(value) >= _TELLING else f"{name}={value}")
        elif name not in _PUBLIC_IDS:
            found.update(filter(looks_random, re.split(r"[/:,\s]", value)))
    host = parts.hostname or ""
    folders = unquote(parts.path).split("/")
    for above, folder in pairwise(folders):
        is_marked = above.lower() in _SECRET_FOLDERS
        for piece in re.split(r"[.;=:,]", folder):
            unlike_words = len(piece) >= 16 or not piece.replace("-", "").isalpha()
            if (is_marked and len(piece) > _TELLING and unlike_words) or (
                looks_random(piece) and piece.lower() not in host
            ):
                found.add(piece)
    found.update(
        label for label in host.split(".")[:-2] if len(label) >= 16 and looks_random(label)
    )
    return frozenset(found - {""})


def without_passwords(address: str) -> str:
    return _PASSWORD_PAIR.sub(rf"\1{MASK}", address)


class Secrets:
    """Masks the secrets of some addresses, in any letter case, percent-encoded or not."""

    def __init__(self, secrets: Iterable[str] = ()) -> None:
        spellings = {
            spelling
            for secret in secrets
            for spelling in (secret, quote(secret, ""), quote(quote(secret, ""), ""))
        }
        patterns = (
            re.escape(spelling)
            if len(spelling) >= _ANYWHERE
            else rf"(?:(?<![^\W_])|(?<=%[0-9a-f]{{2}})){re.escape(spelling)}(?![^\W_])"
            for spelling in sorted(spellings, key=lambda spelling: (-len(spelling), spelling))
        )
        self._pattern = re.compile("|".join(patterns), re.IGNORECASE) if spellings else None

    @property
    def fingerprint(self) -> str:
        """Changes with the secrets, and gives none of them away."""
        return f"{zlib.crc32(self._pattern.pattern.encode()) & 0xFFFF:x}" if self._pattern else ""

    def __bool__(self) -> bool:
        return self._pattern is not None

    def mask(self, text: str) -> str:
        return self._pattern.sub(MASK, text) if self._pattern else text

    def masked_link(self, link: str) -> str:
        """Less any parameter that holds a secret, and masked if one is elsewhere."""
        if not self._holds(link):
            return link
        page, _, fragment = link.partition("#")
        rest, _, query = page.partition("?")
        query = "&".join(pair for pair in query.split("&") if not self._holds(pair))
        rest += f"?{query}" if query else ""
        rest += f"#{fragment}" if fragment and not self._holds(fragment) else ""
        return self.mask(unquote(rest)) if self._holds(rest) else rest

    def public_link(self, link: str) -> str:
        """Empty if the link cannot do without a secret."""
        masked = self.masked_link(link)
        return "" if masked != link and MASK in masked else masked

    def _holds(self, text: str) -> bool:
        pattern = self._pattern
        return bool(pattern and any(pattern.search(form) for form in (text, unquote_plus(text))))
