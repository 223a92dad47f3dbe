#!/usr/bin/env python3
"""Holds random shards of a 9x5 or 15x3 census of witnesses to a plain C++ program.

The program is benches/baselines/pell_part.cpp, which must have been compiled.
"""

import argparse
import json
import random
import subprocess
import sys
from pathlib import Path

STRIPS = 9
MIDDLE_CELLS = 9


def mirrored(pattern: int, across: bool, down: bool) -> int:
    """The image of a set of the nine middle cells."""
    image = 0
    for cell in range(MIDDLE_CELLS):
        row, column = divmod(cell, 3)
        if pattern >> cell & 1:
            image |= 1 << 3 * (2 - row if down else row) + (2 - column if across else column)
    return image


def orbits() -> list[tuple[int, ...]]:
    """The patterns of ends that each shard has, in the order of the shards."""
    flips = [(across, down) for across in (False, True) for down in (False, True)]
    found = set()
    for pattern in range(1 << MIDDLE_CELLS):
        found.add(tuple(sorted({mirrored(pattern, across, down) for across, down in flips})))
    return sorted(found)


def agrees(run: Path, program: Path, shard: int) -> bool:
    receipt_path = run / "checkpoints" / "receipts" / "variants" / f"{shard:05}.json"
    receipt = json.loads(receipt_path.read_text())["receipt"]
    width, height = receipt["manifest"]["settings"]["board"].split("x")
    orbit = orbits()[shard]
    # The run lists the first pattern of an orbit, so this lists the last.
    command = [str(program), width, height, str(STRIPS), str(orbit[-1])]
    plain = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)

    tilings = plain.pop("tilings")
    expected = {}
    for name, histogram in plain.items():
        expected[name] = {value: count * len(orbit) for value, count in histogram.items()}
    is_equal: bool = receipt["tally"]["histograms"] == expected
    sets = sum(plain["endpoint_sets_by_tilings"].values())
    verdict = "agrees" if is_equal else "DIFFERS"
    print(f"shard {shard} {verdict}: {tilings} tilings on {sets} endpoint sets", flush=True)
    return is_equal


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path, help="the run's folder")
    parser.add_argument("program", type=Path, help="the compiled pell_part")
    parser.add_argument("--shards", type=int, default=8, help="how many to check, of 168")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    shards = list(range(len(orbits())))
    random.Random(arguments.seed).shuffle(shards)
    program = arguments.program.resolve()
    verdicts = [agrees(arguments.run, program, shard) for shard in shards[: arguments.shards]]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
