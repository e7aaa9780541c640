"""Every constant by which blogs are grouped. benchmarks/groups.py shows what each is worth."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Recipe:
    whitening: float = 0.5  # The power of each singular value of a block of vectors.

    # kNN smoothing.
    neighbours: int = 4
    rounds: int = 2
    own_weight: float = 1.0  # Of the row itself, which is added back afterwards.
    near_enough: float = 0.75  # A row takes less from neighbours under this share of the usual.

    # The cut, on similarities scaled by those with each blog's nearest.
    scale_neighbours: int = 2
    threshold: float = 0.6  # For a list of `usual_groups` groups.
    usual_groups: float = 6
    slope: float = 0.1  # Of the threshold, on the logarithm of the number of groups.
    joins_by_name: bool = True

    # Yesterday's groups.
    history_weight: float = 0.1  # As a share of each row, and as a bonus on scaled similarity.
    lasting_days: int = 7  # A week, so that no weekday or weekend decides.


USUAL = Recipe()
