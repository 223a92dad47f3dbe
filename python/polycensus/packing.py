"""Packing puzzles: put pieces on a board of squares, cubes, hexagons or triangles.

Wherever a puzzle is taken, it may be a `Puzzle`, a built-in name, a path, or the text of a file.

>>> count("pentomino-3x20")
8
>>> count(Puzzle("apad").for_date("Oct 6"))
7
"""

import datetime
import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from . import _native
from ._board import draws, limit_or_none, natural, seed_or_random
from ._puzzle_text import Cells, Copies, puzzle_text

__all__ = [
    "Configuration",
    "Move",
    "Partial",
    "Puzzle",
    "Route",
    "classes",
    "count",
    "moves",
    "route",
    "sample",
    "solutions",
    "solve",
    "window_counts",
]


class Partial:
    """A puzzle with some pieces placed, or with some cells that must stay open."""

    def __init__(self, start: _native.Start) -> None:
        self._start = start

    def __str__(self) -> str:
        return str(self._start)

    def __repr__(self) -> str:
        return f"Partial({str(self)!r})"

    def svg(self) -> str:
        """Its picture, as an SVG document."""
        return self._start.svg()

    def _repr_svg_(self) -> str:
        return self.svg()


class Configuration:
    """One way to put the pieces on the board. Its text has a letter for each, and `*` for a window.

    Cells count from 0, in the order in which the puzzle draws them.
    """

    __slots__ = ("_placed",)

    def __init__(self, placed: _native.Configuration) -> None:
        self._placed = placed

    def __str__(self) -> str:
        return str(self._placed)

    def __repr__(self) -> str:
        return f"Configuration({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Configuration) and self._placed == other._placed

    def __hash__(self) -> int:
        return hash(self._placed)

    def __reduce__(self) -> tuple[Callable[[str, str], "Configuration"], tuple[str, str]]:
        return _configuration, (self._placed.puzzle(), str(self))

    @property
    def _start(self) -> _native.Start:
        return self._placed.start()

    @property
    def windows(self) -> list[int]:
        """The cells that no piece covers."""
        return self._placed.windows()

    def piece_at(self, cell: int) -> str | None:
        """The name of the piece on a cell, or None for a window."""
        return self._placed.piece_at(natural("cell", cell))

    def svg(self) -> str:
        """Its picture, as an SVG document."""
        return self._placed.svg()

    def _repr_svg_(self) -> str:
        return self.svg()


class Puzzle:
    """A board and its pieces. `str()` gives the text of its file, which `run` takes as `puzzle`."""

    def __init__(self, source: str | os.PathLike[str], *, board: str | None = None) -> None:
        """Read a built-in name, a file, a run folder or text. `board` replaces its own by a box."""
        self._puzzle = _native.Puzzle(os.fspath(source), board)
        self._start = self._puzzle.start()
        for caution in self._puzzle.cautions():
            warnings.warn(caution, stacklevel=2)

    @classmethod
    def from_cells(
        cls,
        board: Cells,
        pieces: Mapping[str, Cells] | Iterable[Cells],
        *,
        copies: Mapping[str, Copies] | None = None,
        grid: str = "square",
        rule: str = "free",
        windows: int | str | None = None,
    ) -> "Puzzle":
        """Build a puzzle from cells, each `(row, column)` or on cubes `(layer, row, column)`.

        Pieces without names are `P1`, `P2` and so on. `copies` gives a piece a number, or a range
        `(least, most)` in which `most` may be None. `rule` is `free`, `one-sided` or `fixed`.
        Hexagons are two columns apart. A triangle points up if its row and column have an even sum.

        >>> board = [(row, column) for row in range(2) for column in range(4)]
        >>> count(Puzzle.from_cells(board, {"D": [(0, 0), (0, 1)]}, copies={"D": (0, None)}))
        5
        """
        if copies is not None and not isinstance(copies, Mapping):
            raise _native.InputError('copies maps names to numbers, as in {"L": 8, "I": (0, None)}')
        if not isinstance(pieces, Mapping):
            pieces = {f"P{number}": cells for number, cells in enumerate(pieces, 1)}
        return cls(puzzle_text(board, pieces, copies or {}, grid, rule, windows))

    def __str__(self) -> str:
        return str(self._puzzle)

    def __repr__(self) -> str:
        return f"<Puzzle of {self.cells} cells>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and self._puzzle == other._puzzle

    def __hash__(self) -> int:
        return hash(self.cells)

    def __reduce__(self) -> tuple[type["Puzzle"], tuple[str]]:
        return Puzzle, (str(self),)

    @property
    def cells(self) -> int:
        """The number of cells on the board."""
        return self._puzzle.cells()

    def configuration(self, drawing: str) -> Configuration:
        """Read a drawing with every piece. A piece is known by its shape, so any letters do."""
        return Configuration(self._puzzle.configuration(drawing))

    def partial(self, drawing: str) -> Partial:
        """Read a drawing with some pieces, `*` for a cell to leave open and `.` for any other."""
        return Partial(self._puzzle.partial(drawing))

    def for_date(self, date: str | datetime.date) -> Partial:
        """The task that a calendar sets for a date, such as `Jan 4` or `today`."""
        text = date if isinstance(date, str) else date.strftime("%Y-%m-%d")
        return Partial(self._puzzle.for_date(text))

    def svg(self) -> str:
        """The empty board, as an SVG document."""
        return self._start.svg()

    def _repr_svg_(self) -> str:
        return self.svg()


@dataclass(frozen=True)
class Move:
    """The groups of pieces that a move lifts, in words, and the configuration after it."""

    lifts: list[str]
    configuration: Configuration

    def _repr_svg_(self) -> str:
        return self.configuration.svg()


@dataclass(frozen=True)
class Route:
    """A configuration, and the moves that lead on from it."""

    start: Configuration
    moves: list[Move]
    svg: str = field(repr=False)

    def _repr_svg_(self) -> str:
        return self.svg


Source = Puzzle | str | os.PathLike[str]
Start = Source | Partial | Configuration


def _puzzle(source: Source) -> Puzzle:
    return source if isinstance(source, Puzzle) else Puzzle(source)


def _configuration(puzzle: str, drawing: str) -> Configuration:
    return Configuration(_native.Puzzle(puzzle, None).configuration(drawing))


def _start(start: Start) -> _native.Start:
    if isinstance(start, Partial | Configuration):
        return start._start
    return _puzzle(start)._start


def _moves(steps: list[tuple[list[str], _native.Configuration]]) -> list[Move]:
    return [Move(lifts, Configuration(placed)) for lifts, placed in steps]


def count(start: Start, *, timeout: float | None = None) -> int:
    """The number of configurations, found without listing them where that is quicker."""
    return _start(start).count(timeout)


def classes(puzzle: Source, *, timeout: float | None = None) -> int:
    """The number of configurations up to the puzzle's turns and mirrors."""
    return _puzzle(puzzle)._puzzle.classes(timeout)


def solve(
    start: Start, *, limit: int | None = None, timeout: float | None = None
) -> list[Configuration]:
    """All the configurations, or the first `limit`. If they may be very many, use `solutions`."""
    return list(map(Configuration, _start(start).solve(limit_or_none(limit), timeout)))


def solutions(start: Start) -> Iterator[Configuration]:
    """The configurations, found as they are read."""
    return map(Configuration, _start(start).solutions())


def sample(
    start: Start, count: int = 1, *, seed: int | None = None, timeout: float | None = None
) -> list[Configuration]:
    """Draw configurations, each exactly uniformly from all. Two may be the same."""
    drawn = _start(start).sample(draws(count), seed_or_random(seed), timeout)
    return list(map(Configuration, drawn))


def window_counts(puzzle: Source, *, timeout: float | None = None) -> list[int]:
    """For each cell of a puzzle with one window, the configurations that leave it open."""
    return _puzzle(puzzle)._puzzle.window_counts(timeout)


def moves(start: Configuration, max_swap: int = 2, *, timeout: float | None = None) -> list[Move]:
    """Every move that lifts up to `max_swap` connected groups of pieces."""
    return _moves(start._placed.moves(natural("max_swap", max_swap), timeout))


def route(
    start: Configuration | Partial,
    end: Configuration | Partial,
    max_swap: int = 2,
    *,
    sparing: bool = False,
    timeout: float | None = None,
) -> Route | None:
    """The fewest moves from one end to the other, or None if no moves join them.

    For a `Partial`, such as a date, any of its solutions will do. With `sparing` the route lifts as
    few groups as it can. The ends of a large puzzle should come from `Run.puzzle`.
    """
    found = start._start.route(end._start, natural("max_swap", max_swap), sparing, timeout)
    if found is None:
        return None
    first, steps, svg = found
    return Route(Configuration(first), _moves(steps), svg)
