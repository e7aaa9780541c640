"""How a caller follows long work, since the library itself shows nothing."""

from collections.abc import Iterable
from typing import Protocol, TypeVar

T = TypeVar("T")


class Progress(Protocol):
    def __call__(self, items: Iterable[T], total: int, what: str) -> Iterable[T]: ...


def unseen(items: Iterable[T], total: int, what: str) -> Iterable[T]:
    return items
