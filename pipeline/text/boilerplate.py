"""Find the text that feeds repeat: footers, a platform's labels, sponsors' lines, daily formats.

It is known only by its repetition, within a feed and across feeds.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from pipeline._util.arrays import Flags, Ints

Hashes = NDArray[np.uint64]

REPEATS = 3  # Posts that must hold a sentence, or days on which a title's pattern must recur.
SHARE = 0.3  # Of a blog's posts: for a run of three words, or one word in a fixed place.
SHARED_SENTENCE = 4  # Words. Shorter sentences recur across feeds by chance.
EDGE = 8  # Words at either end of a text among which a fixed place is looked for.
PATTERN = 4  # Words in a row that make a title's pattern.
PATTERN_SHARE = 0.6  # Of a title, for it to be a recurring format.
_ODD = np.uint64(0x9E3779B97F4A7C15)  # Overflow is harmless: a hash only has to tell things apart.


@dataclass(frozen=True)
class Text:
    """One blog's words in order, with an entry in each array for each."""

    hashes: Hashes  # 0 for numbers and the names of months, which vary within a formula.
    part: NDArray[np.int32]  # Twice the post's place, plus 1 if it is in the text.
    sentence: NDArray[np.int32]  # Rises from 0, and changes with each part too.
    days: Ints  # For each post.

    @cached_property
    def sentences(self) -> tuple[Hashes, Ints, Ints]:
        """Each one's hash, number of words and part."""
        starts = np.flatnonzero(np.diff(self.sentence, prepend=-1))
        sizes = np.add.reduceat(self.hashes > 0, starts, dtype=np.intp)
        return np.add.reduceat(self.hashes, starts), sizes, self.part[starts].astype(np.intp)

    @cached_property
    def is_tail(self) -> Flags:
        """For each sentence: whether it is tacked on to a title, as a publisher's name may be."""
        part = self.sentences[2]
        is_last, is_first = np.diff(part, append=-1) != 0, np.diff(part, prepend=-1) != 0
        return np.asarray(is_last & ~is_first & (part % 2 == 0))

    @cached_property
    def may_be_shared(self) -> Flags:
        _, sizes, part = self.sentences
        return np.where(part % 2, sizes >= SHARED_SENTENCE, self.is_tail & (sizes > 0))


def word_hashes(count: int) -> Hashes:
    return np.random.default_rng(0).integers(1, 2**64, count, dtype=np.uint64)


def shareable_sentences(text: Text) -> tuple[Hashes, Hashes]:
    """Those that feeds may share, each with a hash of its post's title, by which copies agree."""
    hashes, _, part = text.sentences
    sums = np.zeros(2 * len(text.days), dtype=np.uint64)
    np.add.at(sums, part, hashes)
    titles = np.where(sums[::2] > 0, sums[::2], sums[1::2])
    wanted = text.may_be_shared
    return hashes[wanted], titles[part[wanted] // 2]


def shared_sentences(found: list[tuple[Hashes, Hashes]]) -> Hashes:
    """Those that stand under several titles, in one feed or in many. Sorted."""
    none = np.zeros(0, np.uint64)
    hashes, titles = (np.concatenate([none, *(pair[side] for pair in found)]) for side in (0, 1))
    return np.unique(hashes[_holders(hashes, titles) >= REPEATS])


def _is_among(hashes: Hashes, shared: Hashes) -> Flags:
    places = np.searchsorted(shared, hashes)
    among: Flags = (places < len(shared)) & (np.append(shared, np.uint64(0))[places] == hashes)
    return among


def repeated(text: Text, shared: Hashes) -> Flags:
    """For each word, whether it is boilerplate."""
    hashes, sizes, part = text.sentences
    recurs = (
        (_holders(hashes, part // 2) >= REPEATS) & (sizes > 0) & (text.is_tail | (part % 2 == 1))
    )
    recurs |= _is_among(hashes, shared) & text.may_be_shared
    sentence = np.cumsum(np.diff(text.sentence, prepend=-1) > 0) - 1
    flags: Flags = recurs[sentence]
    if (in_tail := flags & (text.part % 2 == 0)).any():  # The text may repeat a title's tail.
        words = text.hashes + (text.part // 2).astype(np.uint64)
        flags |= _is_among(words, np.sort(words[in_tail]))
    if len(text.days) >= REPEATS:
        enough = max(REPEATS, SHARE * len(text.days))
        in_run = _in_recurring_run(text.hashes, text.part, text.part // 2, 3, enough)
        # What a blog's titles keep saying is part of its subject, so that counts once.
        titled = np.flatnonzero(in_run & (text.part % 2 == 0))
        in_run[titled[np.unique(text.hashes[titled], return_index=True)[1]]] = False
        flags |= in_run
        flags |= _in_fixed_place(text, enough)
        flags |= _before_the_title(text, enough)
    return flags


def recurring_formats(text: Text) -> Flags:
    """For each post, whether its title is mostly a pattern that the blog fills in day after day."""
    in_title = (text.part % 2 == 0) & (text.hashes > 0)
    hashes, post, posts = text.hashes[in_title], text.part[in_title] // 2, len(text.days)
    lengths = np.bincount(post, minlength=posts)
    patterned = _in_recurring_run(hashes, post, text.days[post], PATTERN, REPEATS)
    whole = np.zeros(posts, dtype=np.uint64)
    np.add.at(whole, post, hashes)
    is_patterned = np.bincount(post, patterned, posts) >= PATTERN_SHARE * lengths
    recurs: Flags = (lengths > 0) & (is_patterned | (_holders(whole, text.days) >= REPEATS))
    return recurs


def _holders(hashes: Hashes, holder: NDArray[np.integer]) -> Ints:
    """For each entry, how many distinct holders its hash has."""
    if not len(hashes):
        return np.zeros(0, dtype=np.intp)
    # The hash's high bits beside the holder's low ones, so that one sort does it.
    keys = (hashes >> np.uint64(20) << np.uint64(20)) | (
        holder.astype(np.uint64) & np.uint64(0xFFFFF)
    )
    order = np.argsort(keys)
    keys = keys[order]
    kind = np.cumsum(np.append(False, np.diff(keys >> np.uint64(20)) != 0))
    counts = np.empty(len(keys), dtype=np.intp)
    counts[order] = np.bincount(kind[np.append(True, np.diff(keys) != 0)])[kind]
    return counts


def _in_recurring_run(
    hashes: Hashes,
    part: NDArray[np.integer],
    holder: NDArray[np.integer],
    length: int,
    enough: float,
) -> Flags:
    flags = np.zeros(len(hashes), dtype=bool)
    count = len(hashes) - length + 1
    if count > 0:
        runs = hashes[:count]
        for step in range(1, length):
            runs = runs * _ODD + hashes[step : count + step]
        starts = np.flatnonzero(_holders(runs, holder[:count]) >= enough)
        starts = starts[part[starts] == part[starts + length - 1]]
        for step in range(length):
            flags[starts + step] = True
    return flags


def _in_fixed_place(text: Text, enough: float) -> Flags:
    flags = np.zeros(len(text.part), dtype=bool)
    sizes = np.bincount(text.part)
    from_start = np.arange(len(text.part)) - (np.cumsum(sizes) - sizes)[text.part]
    for offset, reach in (from_start, 1), (sizes[text.part] - 1 - from_start, EDGE):
        near = np.flatnonzero((offset < reach) & (text.part % 2 == 1))
        places = text.hashes[near] + offset[near].astype(np.uint64) * _ODD
        flags[near[_holders(places, text.part[near] // 2) >= enough]] = True
    return flags


def _before_the_title(text: Text, enough: float) -> Flags:
    """A footer that quotes the title, as in "The post … appeared first", has no run before it."""
    flags = np.zeros(len(text.part), dtype=bool)
    pairs = text.hashes[:-1] * _ODD + text.hashes[1:]
    starts = np.searchsorted(text.part, 2 * np.arange(len(text.days)))
    openings = np.append(pairs, np.zeros(2, np.uint64))[starts]
    is_quote = pairs[1:] == openings[text.part[1:-1] // 2]
    before = np.flatnonzero(is_quote & (text.part[:-2] % 2 == 1))
    flags[before[_holders(text.hashes[before], text.part[before] // 2) >= enough]] = True
    return flags
