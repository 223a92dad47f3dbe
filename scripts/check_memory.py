#!/usr/bin/env python3
"""Run and verify every pipeline within a tight --memory, and fail if a process holds more.

POLYCENSUS=target/release/polycensus python scripts/check_memory.py [PIPELINE]...
"""

import argparse
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from resource import struct_rusage

BINARY = os.path.abspath(shutil.which(os.environ.get("POLYCENSUS", "polycensus")) or "polycensus")
LEAST_MEBIBYTES = 48
FEW_THREADS = 2
MANY_THREADS = 128
INTERRUPTED = 130

# Thousands of configurations, and millions of moves between them.
LOOSE_PUZZLE = "#####\n" * 5 + "\n##\n\n##\n#\n"


@dataclass
class Case:
    settings: list[str]
    mebibytes: int = LEAST_MEBIBYTES
    verify_mebibytes: int = LEAST_MEBIBYTES
    # A run that is cut short after so many seconds is not verified.
    run_seconds: float | None = None
    verify_seconds: float | None = None
    # A pipeline that it reads, with its settings.
    source: list[str] | None = None


# Each would hold more than its budget if it had none, or is the largest that its budget admits.
# A pipeline that is not here is run with its default settings.
CASES = {
    "pell": [Case(["board=12x3"])],
    "pell-9x5": [
        Case(["board=12x3"]),
        Case(["board=15x3"], mebibytes=72, run_seconds=3),
        Case([], mebibytes=128, run_seconds=3),
    ],
    "pell-count": [Case(["board=9x5"], verify_seconds=1)],
    "pell-puzzles": [Case(["count=200000"], source=["pell", "--set", "board=12x3"])],
    "apad": [Case([])],
    "packing": [Case(["puzzle=loose.txt"])],
    "packing-count": [Case(["puzzle=dominoes", "board=22x22"])],
    "sliding": [Case(["board=3x4"], mebibytes=280)],
    "latin": [Case(["order=6"]), Case(["order=7"], run_seconds=3)],
    "dynasty": [Case(["board=13x13"], mebibytes=56)],
}


def execute(arguments: list[str], folder: Path, kill_after: float | None = None) -> struct_rusage:
    """Run the binary in `folder`, and return what it used."""
    accepted = {0}
    if "--time-limit" in arguments:
        accepted.add(INTERRUPTED)
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen([BINARY, *arguments], cwd=folder, stdout=log, stderr=log)
        if kill_after is not None:
            time.sleep(kill_after)
            # Popen.kill would reap a process that has ended, and lose its usage.
            os.kill(process.pid, signal.SIGKILL)
            accepted.add(-signal.SIGKILL)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in accepted:
            log.seek(0)
            output = log.read().decode(errors="replace")
            sys.exit(f"{output}exit status {process.returncode} from: {' '.join(arguments)}")
    return usage


def is_within(
    command: list[str], threads: int, mebibytes: int, folder: Path, kill_after: float | None = None
) -> bool:
    arguments = [*command, "--threads", str(threads), "--memory", f"{mebibytes}MiB"]
    usage = execute(arguments, folder, kill_after)
    # macOS counts bytes, and Linux kibibytes.
    peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    seconds = usage.ru_utime + usage.ru_stime
    verdict = "ok  " if peak <= mebibytes else "OVER"
    print(f"{verdict} {peak:5.1f} MiB {seconds:5.1f} CPU s  {' '.join(arguments)}", flush=True)
    return peak <= mebibytes


def count_excesses(pipeline: str, case: Case, folder: Path) -> int:
    (folder / "loose.txt").write_text(LOOSE_PUZZLE)
    if case.source is not None:
        execute(["run", *case.source, "--out", "."], folder)
    run = ["run", pipeline, "--out", "."]
    for setting in case.settings:
        run += ["--set", setting]
    if case.run_seconds is not None:
        run += ["--time-limit", f"{case.run_seconds}s", "--skip-disk-check"]

    verdicts = []
    for threads in [FEW_THREADS, MANY_THREADS]:
        verdicts.append(is_within(run, threads, case.mebibytes, folder))
        if case.run_seconds is None:
            verify = ["verify", pipeline]
            budget = case.verify_mebibytes
            verdicts.append(is_within(verify, threads, budget, folder, case.verify_seconds))
        shutil.rmtree(folder / pipeline)
    return verdicts.count(False)


def built_in_pipelines() -> list[str]:
    listing = json.loads(subprocess.check_output([BINARY, "list", "--json"]))
    return [pipeline["name"] for pipeline in listing["pipelines"]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pipelines", nargs="*", help="the default is all that the binary lists")
    pipelines = parser.parse_args().pipelines or built_in_pipelines()

    excesses = 0
    for pipeline in pipelines:
        for case in CASES.get(pipeline, [Case([])]):
            with tempfile.TemporaryDirectory() as folder:
                excesses += count_excesses(pipeline, case, Path(folder))
    if excesses > 0:
        sys.exit(f"commands that held more than their --memory: {excesses}")


if __name__ == "__main__":
    main()
