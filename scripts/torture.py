#!/usr/bin/env python3
"""Kill the main job at random moments, then flip random bits in its files.

Every run that was killed must end with the digests of an undisturbed one, and `verify` must name
every flipped file. It takes some minutes, and needs no packages.

    cargo build --release && python scripts/torture.py
"""

import argparse
import json
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

RUNS = ("pell", "apad")
BUDGETS = ("64MiB", "256MiB", "4GiB")
UNCHECKED = ("lock", "TABLES.md", "views.sql")


def require(holds: bool, fault: str) -> None:
    if not holds:
        sys.exit(f"FAILED: {fault}")


def digests(program: Path, out: Path) -> list[str]:
    """Those of the runs in `out`, which must verify."""
    found = []
    for run in RUNS:
        done = subprocess.run(
            [program, "verify", out / run, "--json"], capture_output=True, check=False
        )
        require(done.returncode == 0, done.stdout.decode())
        found.append(json.loads(done.stdout)["digest"])
    return found


def stage_in_hand(out: Path) -> str:
    """The stage that the logs last speak of."""
    lines = sorted(line for log in out.glob("*/logs/*") for line in log.read_text().splitlines())
    stages = re.findall(r"Z (\w+): \d+ of \d+ tasks", "\n".join(lines))
    return str(stages[-1]) if stages else "start"


def receipts(out: Path) -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in out.glob("*/checkpoints/receipts/*/*")}


def kill_until_done(program: Path, out: Path, longest: float, rng: random.Random) -> Counter[str]:
    """Returns the kills, by stage."""
    kills: Counter[str] = Counter()
    while True:
        limits = ["--threads", str(rng.randint(1, 4)), "--memory", rng.choice(BUDGETS)]
        before = receipts(out)
        with subprocess.Popen(
            [program, "run", *RUNS, "--out", out, *limits],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
        ) as process:
            time.sleep(rng.uniform(0, longest))
            process.kill()
            said = process.communicate()[1].decode()
        require("warning" not in said and process.returncode <= 0, said)
        require(before.items() <= receipts(out).items(), "a committed task was lost or repeated")
        if process.returncode == 0:
            return kills
        kills[stage_in_hand(out)] += 1


def kind_of(run: Path, path: Path) -> str:
    parts = path.relative_to(run).parts
    return f"{run.name} {parts[1] if parts[0] == 'checkpoints' else parts[0]}"


def flip_bits(program: Path, out: Path, flips: int, rng: random.Random) -> None:
    """Takes every kind of file in turn. Logs and the lock are for people, and are not checked."""
    kinds: dict[str, list[tuple[Path, Path]]] = {}
    for run in (out / name for name in RUNS):
        for path in sorted(run.rglob("*")):
            if path.is_file() and path.parent.name != "logs" and path.name not in UNCHECKED:
                kinds.setdefault(kind_of(run, path), []).append((run, path))
    for flip in range(flips):
        run, path = rng.choice(list(kinds.values())[flip % len(kinds)])
        intact = path.read_bytes()
        flipped, bit = bytearray(intact), rng.randrange(8 * len(intact))
        flipped[bit // 8] ^= 1 << bit % 8
        path.write_bytes(flipped)
        done = subprocess.run([program, "verify", run], capture_output=True, check=False)
        is_named = bytes(path) in done.stdout + done.stderr
        require(done.returncode > 0 and is_named, f"bit {bit} of {path} went unseen")
        path.write_bytes(intact)
    print(f"{flips} flipped bits in {len(kinds)} kinds of file: all caught and named")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--program", type=Path, default=Path("target/release/polycensus"))
    parser.add_argument("--kills", type=int, default=200, help="at least (default: 200)")
    parser.add_argument("--flips", type=int, default=1000, help="(default: 1000)")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if not arguments.program.is_file():
        parser.error(f"{arguments.program} is missing; run cargo build --release")
    program, rng = arguments.program.resolve(), random.Random(arguments.seed)

    with tempfile.TemporaryDirectory() as scratch:
        whole, killed = Path(scratch, "whole"), Path(scratch, "killed")
        start = time.perf_counter()
        subprocess.run([program, "run", *RUNS, "--out", whole], check=True, capture_output=True)
        seconds = time.perf_counter() - start
        expected = digests(program, whole)

        kills: Counter[str] = Counter()
        runs = 0
        while kills.total() < arguments.kills:
            kills += kill_until_done(program, killed, seconds / 8, rng)
            require(digests(program, killed) == expected, "a killed run has other rows")
            shutil.rmtree(killed)
            runs += 1
        print(f"{kills.total()} kills in {runs} runs: every digest equal; by stage {dict(kills)}")

        flip_bits(program, whole, arguments.flips, rng)
        require(digests(program, whole) == expected, "the files were not restored")


if __name__ == "__main__":
    main()
