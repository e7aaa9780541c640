"""The constants by which stories are found. benchmarks/stories.py can vary them."""

from dataclasses import dataclass, replace
from typing import Self


@dataclass(frozen=True)
class Tuning:
    # A word's weight in a post, by where it first comes. In the title it is 1.
    opening_weight: float = 0.5
    body_weight: float = 0.2
    rarity_power: float = 0.75  # Below 1, so that the names in a large story still count.
    stem_length: int = 6  # Words that begin alike for so long are one term, in any language.
    padding: float = 0.4  # Added to each post's squared length: one shared word is little proof.

    # The likeness of two posts.
    vector_share: float = 0.38
    link_weight: float = 0.35
    fade_days: float = 2.0
    subject_likeness: float = 0.3  # What the vectors of two full texts share for their subject.
    full_text_terms: int = 30
    cut: float = 0.19
    chance_spreads: float = 4  # The cut is at least so far above what posts share by chance words.
    small_story_spreads: float = 9  # Chance makes pairs easily, so there a small story needs more.

    # Pieces join by their centres, which are surer than single posts.
    join: float = 0.27
    join_rounds: int = 3
    join_fade_days: float = 3.0
    large_piece: int = 14  # Smaller pieces must be more alike to join.
    related: float = 0.2  # Large stories that are this alike stand together.

    # A post is supported by another blog's that shares a link with it, or terms and a likeness.
    shared_terms: int = 2
    word_likeness: float = 0.1
    supported_share: float = 0.7  # Of a story's posts. Otherwise only the supported ones stay.

    loyalty: float = 0.1  # Yesterday's stories hold together, and apart.

    # Between blogs that post seldom and at length, a story is a subject, and takes days.
    slow_posts_a_day: float = 8
    slow_vector_share: float = 0.7
    slow_subject_likeness: float = 0.12
    slow_fade_days: float = 10.0

    def for_pace(self, posts_a_day: float, fullness: float) -> Self:
        slowness = fullness**2 * min(max(2 - posts_a_day / self.slow_posts_a_day, 0), 1)

        def between(usual: float, slow: float) -> float:
            return usual + slowness * (slow - usual)

        return replace(
            self,
            vector_share=between(self.vector_share, self.slow_vector_share),
            subject_likeness=between(self.subject_likeness, self.slow_subject_likeness),
            fade_days=between(self.fade_days, self.slow_fade_days),
        )
