"""The constants by which blogs are grouped. benchmarks/groups.py can vary them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Tuning:
    # The share of the word vectors in a row, from thin feeds to full texts.
    thin_share: float = 0.8
    full_share: float = 0.35
    thin_words: int = 100  # Sample, for the median blog.
    full_words: int = 2000
    flattening: float = 0.55  # The power to which the vectors' main directions are evened out.
    one_subject: float = 0.04  # A language whose blogs spread less, beside the main one's, has one.
    language_prior: float = 2  # A language's mean is drawn to the list's, as by so many blogs.
    across_languages: float = 1.5  # How much more a likeness across languages is taken to mean.

    # Each row is mixed with its nearest.
    neighbours: int = 4
    blend_rounds: int = 3

    # Two blogs belong together above some likeness, as a share of that with their nearest blogs.
    lowest_bar: float = 0.1
    highest_bar: float = 1.0
    usual_bar: float = 0.44
    usual_groups: float = 5
    readable_size: float = 8.5  # The bar is set as for at least one group in so many blogs,
    readable_groups: float = 7  # up to so many groups.
    bar_slope: float = 0.26  # How far the bar rises with the logarithm of the number of groups.
    bar_cost: float = 1.5  # In silhouette, for moving the bar from the usual by 1.
    crowding: int = 6  # The power of their kinship by which blogs count as one subject's crowd.
    # With the list's mean left in, vectors are this alike, as a share of that with the nearest,
    usual_sameness: float = 0.66
    sameness_weight: float = 0.95  # and what two blogs have beyond that adds so much to kinship.
    sameness_slope: float = 0.14  # On the bar's slope, since that addition lifts related subjects.

    # Yesterday's groups.
    loyalty_share: float = 0.07  # Of each row, for the columns that mark them.
    loyalty_bonus: float = 0.12  # On the likeness of two blogs that were together.
    lasting_days: int = 7  # A week, so that no weekday or weekend decides.


USUAL = Tuning()
