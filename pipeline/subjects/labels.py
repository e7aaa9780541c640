"""Name subjects as groups are named, and find their phrases."""

import numpy as np
from scipy import sparse

from pipeline._util.arrays import Flags, Vectors
from pipeline._util.text import distinct
from pipeline.subjects.features import PostRows
from pipeline.text import names
from pipeline.text.phrases import Phrasebook, keys_of

PHRASES = 5
_DOUBT = 0.77  # Posts that were chosen for being alike fit any name better than a group's do.
_POSTS_READ = 60


def phrases_of(rows: PostRows, is_member: Vectors, fit: Vectors) -> list[str]:
    """Around the words that several of its blogs use much more than other posts do."""
    own = np.flatnonzero(is_member)
    terms = rows.terms[own]
    is_of_blog = sparse.csr_array((np.ones(len(own)), (rows.blog[own], np.arange(len(own)))))
    used, blogs = np.unique((is_of_blog @ terms).indices, return_counts=True)
    gain = np.asarray(terms.mean(axis=0) - rows.mean_terms)[used]
    scores = np.zeros(terms.shape[1])
    scores[used] = (gain * np.sqrt(blogs - 0.9)).round(6)
    best = np.flatnonzero(scores > 0)
    best = best[np.argsort(-scores[best], kind="stable")[: 8 * PHRASES]]
    words = rows.term_words[best]
    words = words[
        np.argsort(-scores[best] * rows.corpus.lexicon.substance(words) ** 3, kind="stable")
    ]
    read = own[np.argsort(-fit[own], kind="stable")[:_POSTS_READ]].tolist()
    texts = (
        (int(rows.blog[n]), t) for n in read for t in (rows.posts[n].title, rows.posts[n].text)
    )
    book = Phrasebook(texts, (rows.corpus.blogs[rows.blog[n]].language for n in read), longest=3)
    return book.as_written(rows.corpus.spellings(words), PHRASES)


def are_nameless(rows: PostRows, members: Vectors) -> Flags:
    """For each column of `members`: whether it is in English, and yet no name fits it clearly."""
    best = rows.name_fits(members).max(axis=1)
    return np.asarray((best > 0) & (best * _DOUBT < names.LEAST_FIT))


def names_of(
    rows: PostRows, members: Vectors, phrases: list[list[str]], given: list[str], earlier: list[str]
) -> list[str]:
    """A name lasts while it fits at all, so that a reader knows the subject again."""
    listed = names.all_names()
    fits = rows.name_fits(members)
    kept = list(given)
    for place, name in enumerate(earlier):
        if name in listed:
            still_fits = fits[place, listed.index(name)] >= 0.6 * fits[place].max()
        else:
            still_fits = not keys_of(name).isdisjoint(keys_of(" ".join(phrases[place])))
        if still_fits and name.casefold() not in map(str.casefold, kept):
            kept[place] = given[place] or name
    sizes = members.sum(axis=0).tolist()
    chosen = names.distinct_names(fits * _DOUBT, sizes, kept, earlier, names.LEAST_FIT)
    return distinct(
        n or ", ".join(own[:3]) or "Other" for n, own in zip(chosen, phrases, strict=True)
    )
