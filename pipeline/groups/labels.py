"""Name a group of blogs: by its subject, and in phrases as written in each of its languages."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, zip_longest

import numpy as np

from pipeline._util.arrays import Floats, Ints
from pipeline.cluster.centring import centred_by_language
from pipeline.cluster.distances import to_unit_length
from pipeline.groups import naming
from pipeline.text import names
from pipeline.text.corpus import BlogWords
from pipeline.text.meaning import Embeddings
from pipeline.text.phrases import Phrasebook, keys_of

PHRASES = 3
SPARE_PHRASES = 2
LONGEST_PHRASE = 3
STILL_FITTING = 24  # A name fits while its words are among so many of the group's best.
_GOOD_FIT = 0.25  # The cosine of a word's vector with its group's.
_POSTS_READ = 1500
FOLDER_OVERLAP = 0.5


class Namer:
    def __init__(self, weights: Floats, words: list[str], embeddings: Embeddings | None) -> None:
        self._weights, self._words, self._embeddings = weights, words, embeddings
        self._languages = embeddings.languages if embeddings else np.zeros(len(weights), np.intp)
        self._tallies = {
            n: naming.tally_of(weights[self._languages == n]) for n in set(self._languages.tolist())
        }
        if embeddings:
            self._directions = to_unit_length(embeddings.columns.copy())
            self._subjects = centred_by_language(
                embeddings.static.astype(np.float32), self._languages
            )

    def subjects(self, groups: list[Ints], given: list[str], earlier: list[str]) -> list[str]:
        """The given names, and for the other groups a subject's if one fits clearly."""
        found = self._embeddings
        if not found or found.fits is None:
            return list(given)
        fits = np.zeros((len(groups), found.fits.shape[1]))
        for place, members in enumerate(groups):
            english = members[found.is_english[members]]
            if 4 * len(english) >= len(members):
                fits[place] = found.fits[english].mean(axis=0)
        return names.distinct_names(fits, [len(members) for members in groups], given, earlier)

    def best_words(self, members: Ints) -> list[list[str]]:
        """For each of the group's languages, the commonest first."""
        spoken = Counter(self._languages[members].tolist()).most_common(PHRASES)
        return [self._in_language(members[self._languages[members] == n]) for n, _ in spoken]

    def _in_language(self, own: Ints) -> list[str]:
        """Blogs may be on one subject and share no word of it. Then each gives its own."""
        carries = self._carries(own)
        shared = self._ranked(own, carries * (carries > naming.FILLER))
        if len(shared) >= naming.WORDS_PER_BRANCH:
            return shared
        lists = (self._ranked(row, carries) for row in own[:STILL_FITTING, None])
        words = dict.fromkeys(chain(shared, *zip_longest(*lists)))
        return naming.without_variants([word for word in words if word], STILL_FITTING)

    def _carries(self, own: Ints) -> Floats:
        """For each word: 1, or less if it is filler or does not mean what these blogs write of."""
        if not self._embeddings:
            return np.ones(len(self._words))
        cosines = self._directions @ to_unit_length(self._subjects[own].sum(axis=0)[None])[0]
        doubt = self._directions.any(axis=1) * self._embeddings.trust[own].mean()
        fit = 1 - doubt * (1 - np.clip(cosines / _GOOD_FIT, 0.2, 1))
        return np.asarray(self._embeddings.substance**naming.FILLER_POWER * fit**2)

    def _ranked(self, own: Ints, carries: Floats) -> list[str]:
        language = self._languages[own[0]]
        everyone, speakers = self._tallies[language], int((self._languages == language).sum())
        if speakers == len(own):  # No other blog of its language to be set apart from.
            everyone, speakers = np.sum(list(self._tallies.values()), axis=0), len(self._weights)
        tally = naming.tally_of(self._weights[own])
        return naming.best_words(
            tally, len(own), everyone, speakers, self._words, carries, STILL_FITTING
        )


def phrases_from(best_words: list[list[str]], blogs: Sequence[BlogWords]) -> str:
    """With two languages, two phrases of each."""
    each = max(_POSTS_READ // len(blogs), 5)
    turns = zip_longest(*(blog.posts[:each] for blog in blogs))
    texts = (
        (n, text)
        for turn in turns
        for n, post in enumerate(turn)
        if post
        for text in (post.title, post.text)
    )
    book = Phrasebook(texts, (blog.language for blog in blogs), LONGEST_PHRASE)
    most = PHRASES if len(best_words) == 1 else max(4 // len(best_words), 1)
    titles = " ".join(post.title for blog in blogs for post in blog.posts[:each]).lower()

    def chosen(words: list[str]) -> list[str]:
        """What a blog is about reaches its titles, and what its sponsors say does not."""
        found = book.as_written(words[: naming.WORDS_PER_BRANCH], most + SPARE_PHRASES)
        return sorted(found, key=lambda phrase: phrase.lower().removesuffix("s") not in titles)[
            :most
        ]

    phrases = chain.from_iterable(map(chosen, best_words))
    return ", ".join({phrase.lower(): phrase for phrase in phrases}.values())


def still_fits(name: str, best_words: list[list[str]]) -> bool:
    """Whether one of a name's phrases holds one of the group's best words."""
    best = {key for words in best_words for word in words for key in keys_of(word)}
    return name not in names.all_names() and not best.isdisjoint(keys_of(name))


def folder_names(groups: Sequence[Sequence[int]], folders: Sequence[str]) -> dict[int, str]:
    """By a group's place: the folder with which it shares most blogs of both."""
    sizes, chosen = Counter(folders), {}
    for place, members in enumerate(groups):
        folder, shared = Counter(folders[member] for member in members).most_common(1)[0]
        if folder and shared > max(FOLDER_OVERLAP * max(len(members), sizes[folder]), 1):
            chosen[place] = folder
    return chosen
