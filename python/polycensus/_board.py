"""What the puzzles' modules share: boards that are their own text, and checked numbers."""

from __future__ import annotations

import operator
import secrets
import sys
from typing import TYPE_CHECKING, ClassVar

from . import _native

if TYPE_CHECKING:
    from typing_extensions import Self


class Board(str):
    """A board in the text form that the command reads. It draws itself in Jupyter."""

    _kind: ClassVar[str]

    def __new__(cls, text: str) -> Self:
        return str.__new__(cls, _native.canonical(cls._kind, text))

    @classmethod
    def _trusted(cls, text: str) -> Self:
        return str.__new__(cls, text)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self)!r})"

    def svg(self) -> str:
        """Its picture, as an SVG document."""
        return _native.svg(self._kind, self)

    def _repr_svg_(self) -> str:
        return self.svg()


def natural(name: str, number: int) -> int:
    """The number, if the native module can take it."""
    try:
        integer = operator.index(number)
    except TypeError:
        raise _native.InputError(f"{name} must be an integer, and not {number!r}") from None
    if not 0 <= integer < 2**64:
        raise _native.InputError(f"{name} must be from 0 to 2**64 - 1, and not {number}")
    return integer


def seed_or_random(seed: int | None) -> int:
    return secrets.randbits(64) if seed is None else natural("seed", seed)


def limit_or_none(limit: int | None) -> int:
    return sys.maxsize if limit is None else natural("limit", limit)


def draws(count: int) -> int:
    """The size of a sample, which is held in memory."""
    if not 0 <= count <= 1_000_000:
        raise _native.InputError(f"a sample has from 0 to 1,000,000 draws, and not {count}")
    return count
