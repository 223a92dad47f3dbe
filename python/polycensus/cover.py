"""Exact cover: choose options so that each primary item is in exactly one.

Wherever a problem is taken, it may be a `Problem`, a list of options, a 0/1 array or data frame, a path,
or text in Knuth's DLX format. A solution is the rising indices of its options.

>>> sorted(solutions([["a", "b"], ["c"], ["a"], ["b", "c"]]))
[[0, 1], [2, 3]]
"""

import itertools
import os
from collections.abc import Hashable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from . import _native
from ._board import draws, limit_or_none, seed_or_random

__all__ = ["Problem", "count", "covers", "covers_bool", "sample", "solutions", "solve"]

Options = Iterable[Iterable[Hashable]]


def _split_colour(entry: Hashable) -> tuple[Hashable, str]:
    if not isinstance(entry, str):
        return entry, ""
    item, _, colour = entry.partition(":")
    return item, colour


class Problem:
    """Items, and options that each have some of them."""

    def __init__(
        self,
        options: Options,
        primary: Iterable[Hashable] | None = None,
        secondary: Iterable[Hashable] | None = None,
        colored: bool = False,
        *,
        multiplicities: Mapping[Hashable, int | tuple[int, int]] | None = None,
    ) -> None:
        """Build a problem whose items are any hashable values.

        A secondary item is in at most one chosen option. If only one kind is listed, the other
        items are of the other kind; if neither is, all are primary. With `colored`, options may
        share a secondary item that they all write as `"item:colour"`. `multiplicities` gives a
        primary item a number of options, or the least and the most.
        """
        rows = [
            [_split_colour(entry) if colored else (entry, "") for entry in option]
            for option in options
        ]
        used = dict.fromkeys(item for row in rows for item, _ in row)
        secondary_items = dict.fromkeys(() if secondary is None else secondary)
        if primary is None:
            primary = (item for item in used if item not in secondary_items)
        primary_items = dict.fromkeys(primary)
        if secondary is None:
            secondary_items = dict.fromkeys(item for item in used if item not in primary_items)
        names = {item: f"i{number}" for number, item in enumerate(primary_items | secondary_items)}
        if len(names) < len(primary_items) + len(secondary_items):
            raise _native.InputError("an item is both primary and secondary")
        if not primary_items:
            raise _native.InputError("a problem needs a primary item")

        heading = _heading(names, primary_items, multiplicities or {})
        # The text has no way to write an empty option, which can never be chosen.
        kept = [index for index, row in enumerate(rows) if row]
        colours: dict[str, int] = {}
        lines = [_option_line(index, rows[index], names, colours) for index in kept]
        self._problem = _native.Problem("\n".join([heading, *lines]))
        self._indices = kept if len(kept) < len(rows) else None

    @classmethod
    def from_matrix(
        cls, matrix: Iterable[Iterable[Any]], secondary: Iterable[int] = ()
    ) -> "Problem":
        """Build a problem from a 0/1 matrix, with a row for each option."""
        # To iterate over a data frame gives its columns.
        array = matrix.to_numpy() if hasattr(matrix, "to_numpy") else matrix
        rows = [list(row) for row in array]
        width = len(rows[0]) if rows else 0
        options = []
        for index, row in enumerate(rows):
            if len(row) != width or any(entry not in (0, 1) for entry in row):
                raise _native.InputError(f"row {index} must have {width} entries, each 0 or 1")
            options.append([column for column, entry in enumerate(row) if entry])
        optional = set(secondary)
        primary = [column for column in range(width) if column not in optional]
        return cls(options, primary, sorted(optional))

    @classmethod
    def parse(cls, text: str) -> "Problem":
        """Read Knuth's DLX format: a line of items, and then a line for each option."""
        problem = cls.__new__(cls)
        problem._problem = _native.Problem(text)
        problem._indices = None
        return problem

    def __str__(self) -> str:
        return str(self._problem)

    def _as_given(self, solution: list[int]) -> list[int]:
        if self._indices is None:
            return solution
        return [self._indices[option] for option in solution]


def _heading(
    names: Mapping[Hashable, str],
    primary: Mapping[Hashable, None],
    multiplicities: Mapping[Hashable, int | tuple[int, int]],
) -> str:
    words = {item: names[item] for item in primary}
    for item, times in multiplicities.items():
        if item not in primary:
            raise _native.InputError(f"{item!r} has a multiplicity, and is not a primary item")
        least, most = times if isinstance(times, tuple) else (times, times)
        words[item] = f"{int(least)}:{int(most)}|{names[item]}"
    secondary = [name for item, name in names.items() if item not in primary]
    return " ".join([*words.values(), "|", *secondary] if secondary else words.values())


def _option_line(
    index: int,
    row: list[tuple[Hashable, str]],
    names: Mapping[Hashable, str],
    colours: dict[str, int],
) -> str:
    words = {}
    for item, colour in row:
        if item not in names:
            raise _native.InputError(f"option {index} has {item!r}, which is not among the items")
        if item in words:
            raise _native.InputError(f"option {index} has {item!r} twice")
        words[item] = names[item]
        if colour:
            words[item] += f":c{colours.setdefault(colour, len(colours))}"
    return " ".join(words.values())


Source = Problem | str | os.PathLike[str] | Options


def _problem(source: Source) -> Problem:
    if isinstance(source, Problem):
        return source
    if isinstance(source, str) and "\n" in source:
        return Problem.parse(source)
    if isinstance(source, str | os.PathLike):
        if not Path(source).is_file():
            raise _native.InputError(f"there is no file {source}")
        return Problem.parse(Path(source).read_text(encoding="utf-8-sig"))
    if len(getattr(source, "shape", ())) == 2:
        return Problem.from_matrix(source)
    return Problem(source)


def count(problem: Source, *, timeout: float | None = None) -> int:
    """The number of solutions, found without listing them where that is quicker."""
    return _problem(problem)._problem.count(timeout)


def solutions(problem: Source) -> Iterator[list[int]]:
    """The solutions, found as they are read, and always in the same order."""
    posed = _problem(problem)
    found = posed._problem.solutions()
    return found if posed._indices is None else map(posed._as_given, found)


def solve(problem: Source, *, limit: int | None = None) -> list[list[int]]:
    """All the solutions, or the first `limit`."""
    return list(itertools.islice(solutions(problem), limit_or_none(limit)))


def sample(
    problem: Source, count: int = 1, *, seed: int | None = None, timeout: float | None = None
) -> list[list[int]]:
    """Draw solutions, each exactly uniformly from all. Two may be the same."""
    posed = _problem(problem)
    drawn = posed._problem.sample(draws(count), seed_or_random(seed), timeout)
    return list(map(posed._as_given, drawn))


def covers(
    options: Options,
    primary: Iterable[Hashable] | None = None,
    secondary: Iterable[Hashable] | None = None,
    colored: bool = False,
) -> Iterator[list[int]]:
    """As `solutions`, with the arguments of `xcover.covers`."""
    return solutions(Problem(options, primary, secondary, colored))


def covers_bool(matrix: Iterable[Iterable[Any]]) -> Iterator[list[int]]:
    """As `solutions`, with the argument of `xcover.covers_bool`."""
    return solutions(Problem.from_matrix(matrix))
