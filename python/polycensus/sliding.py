"""Sliding puzzles. A move is the number of the tile that slides.

The goal has the tiles in order and the blank last, unless another is given.

>>> solve("1 2 3/4 5 6/0 7 8").moves
[7, 8]
"""

from collections.abc import Iterable
from dataclasses import dataclass

from . import _native
from ._board import Board, natural, seed_or_random

__all__ = ["Position", "Solution", "is_solvable", "scramble", "solve"]


class Position(Board):
    """The tiles, with 0 for the blank and `/` between rows."""

    _kind = "position"

    def rows(self) -> list[list[int]]:
        """The tiles of each row."""
        width, tiles = _native.sliding_tiles(self)
        return [tiles[start : start + width] for start in range(0, len(tiles), width)]

    def after(self, moves: Iterable[int]) -> "Position":
        """The position after these tiles slide."""
        return Position._trusted(_native.sliding_after(self, list(moves)))


@dataclass(frozen=True)
class Solution:
    """Moves that reach the goal. It is proven that no solution has fewer than `lower_bound`."""

    moves: list[int]
    lower_bound: int

    @property
    def is_shortest(self) -> bool:
        """Whether it is proven that no solution is shorter."""
        return len(self.moves) == self.lower_bound


def is_solvable(position: str, goal: str | None = None) -> bool:
    """Whether any moves reach the goal."""
    return _native.sliding_is_solvable(position, goal)


def solve(
    position: str, goal: str | None = None, *, quick: bool = False, timeout: float | None = None
) -> Solution | None:
    """A shortest solution of a board up to 4x4, or None if there is no solution.

    At the `timeout` it gives the best so far. With `quick` it gives any solution, up to 100x100.
    """
    found = _native.sliding_solve(position, goal, quick, timeout)
    return None if found is None else Solution(*found)


def scramble(width: int = 4, height: int = 4, *, seed: int | None = None) -> Position:
    """A position that can be solved, each as likely as any other."""
    sides = natural("width", width), natural("height", height)
    return Position._trusted(_native.sliding_scramble(*sides, seed_or_random(seed)))
