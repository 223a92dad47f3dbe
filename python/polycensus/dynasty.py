"""Dynasty puzzles, such as Heyawake: blocks never touch, and the other cells are connected.

>>> solve("https://puzz.link/p?heyawake/5/5/16cge00e05")
[Shading('...../.#.#./..#../.#.#./.....')]
"""

from dataclasses import dataclass, field

from . import _native
from ._board import Board, natural, seed_or_random

__all__ = [
    "Generated",
    "Ledger",
    "Puzzle",
    "Shading",
    "bound",
    "generate",
    "ledger",
    "maximum",
    "solve",
]


class Puzzle(Board):
    """A Heyawake puzzle, from a puzz.link URL or a drawing of its rooms."""

    _kind = "heyawake"


class Shading(Board):
    """A pattern, with `#` for a block and `/` between rows."""

    _kind = "shading"


@dataclass(frozen=True)
class Ledger:
    """The points that are earned and spent. `str()` gives the whole account."""

    earned: int
    spent: int
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Generated:
    """A puzzle, its only solution, and its computed grade."""

    puzzle: Puzzle
    solution: Shading
    grade: str

    def _repr_svg_(self) -> str:
        return self.puzzle.svg()


def generate(
    width: int = 8,
    height: int = 8,
    *,
    grade: str | None = None,
    counting: bool = False,
    seed: int | None = None,
    timeout: float | None = None,
) -> Generated:
    """Set a puzzle, which with `counting` needs cycle counting. A seed always gives the same."""
    sides = natural("width", width), natural("height", height)
    puzzle, solution, found = _native.dynasty_generate(
        sides, grade, counting, seed_or_random(seed), timeout
    )
    return Generated(Puzzle._trusted(puzzle), Shading._trusted(solution), found)


def solve(puzzle: str, *, timeout: float | None = None) -> list[Shading]:
    """The solutions of a puzzle: none, its only one, or two of several."""
    return list(map(Shading._trusted, _native.dynasty_solve(puzzle, timeout)))


def ledger(shading: str, region: str | None = None) -> Ledger:
    """Account for the cycles of a shading, within a region such as `R2C2-R4C4` or everywhere."""
    return Ledger(*_native.dynasty_ledger(shading, True, region))


def bound(puzzle: str, region: str | None = None) -> Ledger:
    """The points that an unsolved puzzle earns, and those that its numbers spend."""
    return Ledger(*_native.dynasty_ledger(puzzle, False, region))


def maximum(width: int, height: int, *, timeout: float | None = None) -> Shading:
    """A pattern with the most blocks that a rectangle holds."""
    sides = natural("width", width), natural("height", height)
    return Shading._trusted(_native.dynasty_maximum(*sides, timeout))
