"""Latin squares, mutually orthogonal sets of them, and Corner Place puzzles.

>>> count("1 2 3/. . ./. . .")
2
"""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass

from . import _native
from ._board import Board, limit_or_none, natural, seed_or_random

__all__ = [
    "Check",
    "Explanation",
    "Grid",
    "Puzzle",
    "check",
    "construct",
    "count",
    "explain",
    "generate",
    "solutions",
    "solve",
]


class Grid(Board):
    """One or more squares laid over each other, with `.` for a symbol that is unknown."""

    _kind = "grid"


@dataclass(frozen=True)
class Check:
    """Whether a grid is full, Latin and orthogonal, and a sentence for each clash."""

    is_complete: bool
    is_latin: bool
    is_orthogonal: bool
    clashes: list[str]

    def __bool__(self) -> bool:
        return self.is_latin and self.is_orthogonal


@dataclass(frozen=True)
class Explanation:
    """Steps in words, the `grid` after them, and the `verdict`: `unique`, `multiple` or `none`."""

    verdict: str
    grade: str | None
    steps: list[str]
    grid: Grid


@dataclass(frozen=True)
class Puzzle:
    """Clues with exactly one completion. Its grade is computed."""

    clues: Grid
    solution: Grid
    grade: str

    def __str__(self) -> str:
        return str(self.clues)

    def _repr_svg_(self) -> str:
        return self.clues.svg()


def check(grid: str) -> Check:
    """Say whether a grid's squares are Latin and orthogonal."""
    return Check(*_native.latin_check(grid))


def solutions(grid: str | Puzzle) -> Iterator[Grid]:
    """The ways to fill in a grid, found as they are read."""
    return map(Grid._trusted, _native.latin_complete(str(grid)))


def solve(grid: str | Puzzle, *, limit: int | None = None) -> list[Grid]:
    """All the ways to fill in a grid, or the first `limit`."""
    return list(itertools.islice(solutions(grid), limit_or_none(limit)))


def count(grid: str | Puzzle, *, timeout: float | None = None) -> int:
    """The number of ways to fill in a grid."""
    return _native.latin_count(str(grid), timeout)


def explain(grid: str | Puzzle, *, timeout: float | None = None) -> Explanation:
    """Fill in a grid a symbol at a time, each by the easiest rule that applies, and grade it."""
    verdict, grade, steps, after = _native.latin_explain(str(grid), timeout)
    return Explanation(verdict, grade, steps, Grid._trusted(after))


def generate(
    order: int = 5,
    *,
    grade: str | None = None,
    seed: int | None = None,
    timeout: float | None = None,
) -> Puzzle:
    """Set a Corner Place puzzle of order 4 or 5. A seed always gives the same."""
    order = natural("order", order)
    clues, solution, found = _native.latin_generate(order, grade, seed_or_random(seed), timeout)
    return Puzzle(Grid._trusted(clues), Grid._trusted(solution), found)


def construct(order: int) -> Grid:
    """A complete set of mutually orthogonal squares, for a prime power up to 32."""
    return Grid._trusted(_native.latin_construct(natural("order", order)))
