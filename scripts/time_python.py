#!/usr/bin/env python3
"""Time the Python package: the cost of a call, decoding ids, and the pentominoes beside xcover.

It needs polycensus and xcover in this Python. The sides take turns on one thread, and must agree.
xcover is compiled before it is timed. Each figure is a median, with its range.
"""

import importlib
import os
import tempfile
import time
from collections.abc import Callable
from functools import partial

from turns import median_with_range, print_table, ratio_with_range

TURNS = 5
CALLS = 10_000

os.environ["RAYON_NUM_THREADS"] = "1"
pc = importlib.import_module("polycensus")
xcover = importlib.import_module("xcover")


def timed(work: Callable[[], object]) -> tuple[float, object]:
    start = time.perf_counter()
    answer = work()
    return time.perf_counter() - start, answer


def time_calls() -> None:
    problem = pc.cover.Problem([["a"]])
    rows = []
    for name, call in {
        "pell.count of one cell": partial(pc.pell.count, "X"),
        "pell.solve of 6x6": partial(pc.pell.solve, "..XX../.XX.../..XO../..XXO./OOO.X./O....O"),
        "cover.count of one item": partial(pc.cover.count, problem),
        "sliding.is_solvable": partial(pc.sliding.is_solvable, "1 2/3 0"),
    }.items():
        microseconds = []
        for _ in range(TURNS):
            start = time.perf_counter()
            for _ in range(CALLS):
                call()
            microseconds.append((time.perf_counter() - start) / CALLS * 1e6)
        rows.append([name, median_with_range(microseconds)])
    print_table([["Call", "Microseconds"], *rows])


def time_decoding(folder: str) -> None:
    run = pc.run("pell", folder, progress=False)
    every_id = run.table("variants").to_table(columns=["tiling_id"])[0].to_numpy()
    ids = every_id[:: len(every_id) // 1_000_000][:1_000_000]
    rows = []
    for decode in (run.boards, run.arrays):
        seconds = [timed(partial(decode, ids))[0] for _ in range(TURNS)]
        rows.append([decode.__name__, median_with_range(seconds)])
    print_table([["A million scattered tilings", "Seconds"], *rows])


def pentomino_options(folder: str) -> list[list[str]]:
    run = pc.run("packing", folder, puzzle="pentomino-6x10", max_swap=0, progress=False)
    options = []
    for row in run.table("placements").to_table().to_pylist():
        cells = [f"c{cell}" for cell in range(60) if row["cells"] >> cell & 1]
        options.append([row["piece"], *cells])
    return options


def time_pentominoes(folder: str) -> None:
    options = pentomino_options(folder)
    list(xcover.covers(options[:100]))
    sides: dict[str, Callable[[], int]] = {
        "xcover.covers": lambda: len(list(xcover.covers(options))),
        "cover.covers": lambda: len(list(pc.cover.covers(options))),
        "packing.solve": lambda: len(pc.packing.solve("pentomino-6x10")),
        "packing.count": partial(pc.packing.count, "pentomino-6x10"),
    }
    seconds: dict[str, list[float]] = {name: [] for name in sides}
    answers = set()
    for _ in range(TURNS):
        for name, work in sides.items():
            taken, answer = timed(work)
            seconds[name].append(taken)
            answers.add(answer)
    if len(answers) > 1:
        raise SystemExit(f"the sides disagree: {answers}")
    rows = []
    for name, times in seconds.items():
        ratio = ratio_with_range(seconds["xcover.covers"], times)
        rows.append([name, median_with_range(times), ratio])
    print_table([[f"The {answers.pop()} packings of 6x10", "Seconds", "Ratio"], *rows])


def main() -> None:
    time_calls()
    with tempfile.TemporaryDirectory() as folder:
        time_decoding(folder)
        time_pentominoes(folder)


if __name__ == "__main__":
    main()
