#!/usr/bin/env python3
"""Time whole runs of any commands side by side, and print each one's ratio to the first.

Commands take turns, so that a machine that slows down slows them all, and minimums are compared.
In a command, {out} stands for a fresh folder, whose size is reported.

    python scripts/time_runs.py 'target/release/polycensus run pell --out {out}' 'other-program 6 6'
"""

import argparse
import os
import shlex
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Measurement:
    seconds: float
    cpu_seconds: float
    peak_bytes: int
    disk_bytes: int


def measure(command: str, scratch: Path) -> Measurement:
    with tempfile.TemporaryDirectory(dir=scratch) as out, tempfile.TemporaryFile() as log:
        start = time.perf_counter()
        line = command.replace("{out}", shlex.quote(out))
        process = subprocess.Popen(line, shell=True, stdout=subprocess.DEVNULL, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != 0:
            log.seek(0)
            errors = log.read().decode(errors="replace")
            sys.exit(f"{errors}exit status {process.returncode} from: {command}")
        return Measurement(
            seconds=seconds,
            cpu_seconds=usage.ru_utime + usage.ru_stime,
            peak_bytes=usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024),
            disk_bytes=sum(path.stat().st_size for path in Path(out).rglob("*") if path.is_file()),
        )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("commands", nargs="+", metavar="COMMAND", help="a shell command")
    parser.add_argument("--repeat", type=int, default=3, help="runs of each (default: 3)")
    parser.add_argument(
        "--scratch",
        type=Path,
        default=Path("."),
        help="where {out} is made; use a real disk (default: here)",
    )
    arguments = parser.parse_args()
    if arguments.repeat < 1 or not arguments.scratch.is_dir():
        parser.error("--repeat must be at least 1, and --scratch a folder")

    results: list[list[Measurement]] = [[] for _ in arguments.commands]
    for turn in range(1, arguments.repeat + 1):
        for command, runs in zip(arguments.commands, results, strict=True):
            runs.append(measure(command, arguments.scratch))
            print(f"turn {turn}: {runs[-1].seconds:.2f} s  {command}", file=sys.stderr)

    first = min(run.seconds for run in results[0])
    print("  min s   max s   CPU s  peak MiB  disk MB   ratio  command")
    for command, runs in zip(arguments.commands, results, strict=True):
        best = min(runs, key=lambda run: run.seconds)
        print(
            f"{best.seconds:7.2f} {max(run.seconds for run in runs):7.2f} {best.cpu_seconds:7.2f}"
            f" {max(run.peak_bytes for run in runs) / 2**20:9.0f} {best.disk_bytes / 1e6:8.1f}"
            f" {best.seconds / first:7.2f}  {command}"
        )


if __name__ == "__main__":
    main()
