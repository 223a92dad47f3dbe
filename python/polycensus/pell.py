"""Pell puzzles: join each X to an O, with one strip of every length.

>>> solve("X.O/OXX")
[Tiling('333/221'), Tiling('233/231')]
"""

import datetime
import html
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from . import _native
from ._board import Board, limit_or_none, natural, seed_or_random

__all__ = [
    "Clues",
    "Explanation",
    "Found",
    "Passage",
    "Puzzle",
    "Step",
    "Tiling",
    "Variants",
    "count",
    "daily",
    "explain",
    "generate",
    "solutions",
    "solve",
    "variants",
]


class Clues(Board):
    """A clue board: `X`, `O` or `.` for each cell, `*` for none, and `/` between rows."""

    _kind = "clues"


class Tiling(Board):
    """A tiling: the length of each cell's strip, with `/` between rows."""

    _kind = "tiling"

    def variant(self, number: int) -> Clues:
        """The clue board of a variant.

        The strip of length L has its X on the later of its ends if bit L - 2 of `number` is set.
        """
        return Clues._trusted(_native.pell_variant(self, number))

    def clue_boards(self, masks: Iterable[int]) -> list[Clues]:
        """The clue boards whose bits are set in `[unique_mask_0, unique_mask_1, ...]`.

        It needs all the masks of the row, as integers. A row of pandas has rounded them to floats.
        """
        words = [natural("a mask", mask) for mask in masks]
        strips = len(set(self) - set("/*"))
        needed = max(1, 2 ** (strips - 1) // 64)
        if len(words) != needed:
            raise _native.InputError(f"this tiling needs {needed} masks, and not {len(words)}")
        boards = []
        for word, mask in enumerate(words):
            for bit in range(64):
                if mask >> bit & 1:
                    boards.append(self.variant(64 * word + bit))
        return boards


@dataclass(frozen=True)
class Puzzle:
    """A clue board with exactly one solution. Its grade is computed."""

    clues: Clues
    solution: Tiling
    grade: str

    def __str__(self) -> str:
        return str(self.clues)

    def _repr_svg_(self) -> str:
        return self.clues.svg()


@dataclass(frozen=True)
class Step:
    """One use of a rule. It links or parts pairs of cells, which count row by row from 0."""

    rule: str
    text: str
    links: list[list[int]]
    walls: list[list[int]]
    svg: str = field(repr=False)

    def _repr_html_(self) -> str:
        return f"<p>{html.escape(self.text)}</p>{self.svg}"


@dataclass(frozen=True)
class Passage:
    """Some steps, by their positions, in a few sentences. A what-if has one for each link too."""

    text: str
    steps: list[int]
    what_if: list[str]
    svg: str = field(repr=False)

    def _repr_html_(self) -> str:
        lines = "<br>".join(map(html.escape, [*self.what_if, self.text]))
        return f"<p>{lines}</p>{self.svg}"


@dataclass(frozen=True)
class Explanation:
    """Steps, and their `verdict`: `unique`, `multiple`, or `none` for a `reason`."""

    verdict: str
    solution: Tiling | None
    grade: str | None
    reason: str | None
    steps: list[Step]
    passages: list[Passage] = field(default_factory=list)

    def _repr_html_(self) -> str:
        return "".join(passage._repr_html_() for passage in self.passages)


@dataclass(frozen=True)
class Variants:
    """The number of solutions of each variant of a tiling, and the other tilings on its ends."""

    tiling: Tiling
    solution_counts: list[int]
    rivals: list[Tiling]

    def unique_boards(self) -> list[Clues]:
        """The clue boards that have no other solution."""
        counts = enumerate(self.solution_counts)
        return [self.tiling.variant(number) for number, count in counts if count == 1]


@dataclass(frozen=True)
class Found:
    """A row of a census. For a clue board, `variant` numbers its image on the `stored` tiling."""

    tiling_id: int
    stored: Tiling
    class_size: int
    variant: int | None


def solve(
    clues: str | Puzzle, *, limit: int | None = None, timeout: float | None = None
) -> list[Tiling]:
    """All the tilings that fit a clue board, or the first `limit`."""
    return list(map(Tiling._trusted, _native.pell_solve(str(clues), limit_or_none(limit), timeout)))


def solutions(clues: str | Puzzle) -> Iterator[Tiling]:
    """The same tilings, found as they are read."""
    return map(Tiling._trusted, _native.pell_solutions(str(clues)))


def count(clues: str | Puzzle, *, timeout: float | None = None) -> int:
    """The number of tilings that fit a clue board."""
    return _native.pell_count(str(clues), timeout)


def explain(clues: str | Puzzle, *, timeout: float | None = None) -> Explanation:
    """Solve a clue board in steps, each by the easiest rule that applies, and grade it."""
    verdict, solution, remark, raw_steps, raw_passages = _native.pell_explain(str(clues), timeout)
    steps = [Step(*step) for step in raw_steps]
    passages = [Passage(*passage) for passage in raw_passages]
    if solution is None:
        return Explanation(verdict, None, None, remark, steps, passages)
    return Explanation(verdict, Tiling._trusted(solution), remark, None, steps, passages)


def _puzzle(clues: str, solution: str, grade: str) -> Puzzle:
    return Puzzle(Clues._trusted(clues), Tiling._trusted(solution), grade)


def generate(
    board: str = "6x6",
    *,
    grade: str | None = None,
    seed: int | None = None,
    timeout: float | None = None,
) -> Puzzle:
    """Set a puzzle that is `easy`, `medium`, `hard` or `expert`. A seed always gives the same."""
    return _puzzle(*_native.pell_generate(board, grade, seed_or_random(seed), timeout))


def daily(date: datetime.date | None = None, board: str = "6x6") -> Puzzle:
    """The puzzle of a date, by default today's: easy on Monday, and expert by Sunday."""
    date = date or datetime.date.today()
    return _puzzle(*_native.pell_daily(board, date.year, date.month, date.day))


def variants(tiling: str, *, timeout: float | None = None) -> Variants:
    """Count the solutions of every variant of a tiling."""
    counts, rivals = _native.pell_variants(tiling, timeout)
    return Variants(Tiling(tiling), counts, list(map(Tiling._trusted, rivals)))
