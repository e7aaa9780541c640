"""The one recipe for the rows of a tree."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from pipeline.cluster.distances import squared_norms, standardised
from pipeline.groups import weighting
from pipeline.groups.blending import blended
from pipeline.groups.tuning import USUAL, Tuning
from pipeline.text.matrix import HANDFUL

if TYPE_CHECKING:
    from pipeline._util.arrays import Floats, Ints, Numbers
    from pipeline.text.meaning import Meanings

TFIDF = Tuning(neighbours=4, blend_rounds=2)


@dataclass(frozen=True)
class Rows:
    points: Floats  # What is clustered.
    plain: Floats | None = None  # If the points are blended: centred unit rows from before that.
    languages: Ints | None = None
    tuning: Tuning = USUAL
    subjects: Floats | None = None  # As in `Joined`.
    thinness: float = 0  # From 0 for full texts to 1 for bare titles.

    def with_plain(self, plain: Floats, chosen: Ints | slice = slice(None)) -> Rows:
        """Other rows, perhaps for fewer blogs, blended in the same way."""
        languages, tuning = None if self.languages is None else self.languages[chosen], self.tuning
        rounds = tuning.blend_rounds * (len(plain) > HANDFUL)
        points = (
            blended(plain, tuning.neighbours, rounds, languages, tuning.across_languages)
            if rounds
            else plain
        )
        return replace(self, points=points, plain=plain, languages=languages)


def weighted_rows(
    counts: Numbers,
    scheme: str,
    metric: str,
    meanings: Meanings | None = None,
    tuning: Tuning = USUAL,
) -> Rows:
    if scheme == "none":
        return Rows(np.asarray(counts, dtype=np.float64))
    weights = weighting.tfidf(counts)
    if len(weights) <= HANDFUL:  # The mean of so few is mostly each row itself.
        return Rows(weights, standardised(weights) if metric == "pearson" else None)
    usual_length = max(np.median(counts.sum(axis=1, dtype=np.float64)), 1)
    bounds = np.log([tuning.thin_words, tuning.full_words])
    thinness = float(np.interp(np.log(usual_length), bounds, [1, 0]))
    if scheme == "meaning":
        from pipeline.text.meaning import joined

        assert meanings
        weights, languages, subjects = joined(weights, thinness, meanings, tuning)
        rows = Rows(weights, None, languages, tuning, subjects, thinness)
    else:
        rows = Rows(weights, tuning=TFIDF, thinness=thinness)
        weights = _less_the_mean(weights) if metric == "pearson" else weights
    return rows.with_plain(standardised(weights, in_place=True)) if metric == "pearson" else rows


def _less_the_mean(weights: Floats) -> Floats:
    rows: Floats = weights - weights.mean(axis=0)
    typical = squared_norms(rows - rows.mean(axis=1, keepdims=True)) < 1e-18
    rows[typical] = weights[typical]  # Nothing would be left of a row that is the mean.
    return rows
