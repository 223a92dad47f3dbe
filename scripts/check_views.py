#!/usr/bin/env python3
"""Hold the DuckDB views of some small runs to what `polycensus export` gives, row for row.

$POLYCENSUS names the command, if it is not on PATH.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import duckdb

JOBS = [
    "pell pell-9x5 pell-count pell-puzzles sliding dynasty --set board=5x2",
    "pell --set board=7x3",
    "pell --set board=1x1",
    "latin packing --set order=4 --set puzzle=pentomino-3x20",
    "packing --set puzzle=wide.txt",
    "apad --set max_swap=0",
    "cover cover-count packing-count packing --set puzzle=choices.txt --set max_swap=0",
    "packing --set puzzle=long.txt --set max_swap=0",
    "packing --set puzzle=cubes.txt",
    "packing --set puzzle=many-cubes.txt --set max_swap=0",
    "packing --set puzzle=hexagons.txt",
]
# Two strips on two rows. The board has over 64 cells, so the masks are lists.
ROW = "#" * 40
WIDE_PUZZLE = f"{ROW}\n{ROW}\n\n{ROW}\n\n{ROW[:-1]}"
PUZZLES = {
    "wide.txt": WIDE_PUZZLE,
    "choices.txt": "###\n##.\n###\n\nwindows any\n\npieces I2*any L3*0..1",
    "long.txt": "board 66x1\n\nwindows 1\n\npieces I*any",
    "cubes.txt": "grid cube\n\n###|##.|#..|#..\n###|#..|...|...\n\npieces L4 L3 I2",
    "many-cubes.txt": "board 5x1x13\n\npieces I*any",
    "hexagons.txt": "grid hex\n\n # #\n# # #\n # #\n\npieces H3_1 H3_2",
}


def ask(folder: str, *words: str) -> Any:
    command = [os.environ.get("POLYCENSUS", "polycensus"), *words, "--json"]
    return json.loads(subprocess.run(command, cwd=folder, check=True, capture_output=True).stdout)


def agrees(folder: str, run: Path, table: str) -> bool:
    with duckdb.connect() as database:
        database.execute("SET VARIABLE run = ?", [str(run)])
        database.execute((run / "views.sql").read_text(encoding="utf-8"))
        view = database.sql(f'FROM "{table}"')
        rows = [dict(zip(view.columns, row, strict=True)) for row in view.fetchall()]
    exported = ask(folder, "export", str(run), table)["rows"]
    return sorted(map(json.dumps, rows)) == sorted(map(json.dumps, exported))


def main() -> int:
    faults = 0
    for job in JOBS:
        with tempfile.TemporaryDirectory() as folder:
            for name, text in PUZZLES.items():
                Path(folder, name).write_text(text, encoding="utf-8")
            for summary in ask(folder, "run", *job.split())["runs"]:
                run = Path(folder, summary["folder"])
                wrong = [table for table in summary["rows"] if not agrees(folder, run, table)]
                print(f"{run.name} of {job}:", f"DISAGREES on {wrong}" if wrong else "agrees")
                faults += len(wrong)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
