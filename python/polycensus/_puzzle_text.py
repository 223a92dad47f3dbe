"""Writes the text of a puzzle file from cells."""

import re
from collections.abc import Iterable, Mapping, Sequence

from ._board import natural
from ._native import InputError

Cells = Iterable[Sequence[int]]
Copies = int | tuple[int, int | None]

# A drawing has a character for each place in its bounding box.
MOST_PLACES = 1 << 20


def _drawing(cells: Cells, grid: str, what: str) -> str:
    parts = 3 if grid == "cube" else 2
    given = [tuple(map(int, cell)) for cell in cells]
    if not given or any(len(cell) not in (2, parts) for cell in given):
        raise InputError(f"{what} needs cells, each (row, column) or on cubes (layer, row, column)")
    places = {(0,) * (3 - len(cell)) + cell for cell in given}
    if len(places) < len(given):
        raise InputError(f"{what} has a cell twice")
    layers, rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*places, strict=True))
    if len(layers) * len(rows) * len(columns) > MOST_PLACES:
        raise InputError(f"the cells of {what} are too far apart")

    def symbol(layer: int, row: int, column: int) -> str:
        if (layer, row, column) not in places:
            return "."
        return "^v"[(row + column) % 2] if grid == "triangle" else "#"

    lines = []
    for row in rows:
        in_layers = ("".join(symbol(layer, row, column) for column in columns) for layer in layers)
        lines.append("|".join(in_layers))
    return "\n".join(lines)


def _word(text: str) -> str:
    if not re.fullmatch(r"[\w-]+", text):
        raise InputError(f"{text!r} must be one word")
    return text


def _copies(copies: Copies | None) -> str:
    if copies is None:
        return ""
    if not isinstance(copies, tuple):
        return f"*{natural('a number of copies', copies)}"
    least, most = copies
    upper = "any" if most is None else natural("the most copies", most)
    return f"*{natural('the least copies', least)}..{upper}"


def puzzle_text(
    board: Cells,
    pieces: Mapping[str, Cells],
    copies: Mapping[str, Copies],
    grid: str,
    rule: str,
    windows: int | str | None,
) -> str:
    for name in copies.keys() - pieces.keys():
        raise InputError(f"copies has {name!r}, which is not among the pieces")
    blocks = [f"grid {_word(grid)}", _drawing(board, grid, "the board")]
    if windows is not None:
        blocks.append(f"windows {_word(str(windows))}")
    for name, cells in pieces.items():
        heading = f"piece {_word(name)}{_copies(copies.get(name))}"
        if rule != "free":
            heading += f" {_word(rule)}"
        blocks.append(f"{heading}\n{_drawing(cells, grid, f'piece {name}')}")
    return "\n\n".join(blocks) + "\n"
