"""Runs and plans pipelines."""

import os
import warnings
from collections.abc import Iterable, Mapping
from typing import Any

from . import _folders, _json, _native
from ._board import natural
from ._progress import Progress

PathLike = str | os.PathLike[str]
Each = Mapping[str, str | os.PathLike[str] | Iterable[object]]


def _job(
    pipeline: PathLike,
    out: PathLike,
    each: Each | None,
    threads: int | None,
    memory: int | str | None,
    settings: Mapping[str, object],
) -> _native.Job:
    threads = None if threads is None else natural("threads", threads)
    size = None if memory is None else str(int(memory) if isinstance(memory, float) else memory)
    job = _native.Job(os.path.expanduser(pipeline), os.path.expanduser(out), threads, size)
    for key, value in settings.items():
        job.set(key, str(value))
    for key, values in (each or {}).items():
        if key in settings:
            raise _native.InputError(f"{key} is given twice; list all its values in each")
        listed = [values] if isinstance(values, str | os.PathLike) else values
        job.each(key, [str(value) for value in listed])
    for caution in job.cautions():
        warnings.warn(caution, stacklevel=3)
    return job


def run(
    pipeline: PathLike,
    out: PathLike = "data/runs",
    *,
    each: Each | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    time_limit: float | None = None,
    stage: str | None = None,
    part: str | None = None,
    take_from: PathLike | None = None,
    skip_disk_check: bool = False,
    progress: bool | None = None,
    **settings: object,
) -> Any:
    """Do whatever a run lacks, and return its `Run`, or with `each` its `Study`.

    `pipeline` is a built-in name, a TOML file, or the folder of a run or a study. The run's folder
    is `out/NAME`. Further keywords are its settings, as in `run("pell", board="5x3")`. `each` maps
    a setting to its values: a list, a range such as `"4x1..4x30"`, or a folder of files. The other
    arguments are the flags of `polycensus run`, where `take_from` is `--from`.

    After Ctrl-C or the `time_limit`, the same call resumes. If some run of a study fails, the
    others finish before an `OSError` is raised, and `open` gives the study as it stands.
    """
    job = _job(pipeline, out, each, threads, memory, settings)
    job.narrow(stage, part, take_from, skip_disk_check)
    bars = Progress(progress)
    try:
        job.run(time_limit, bars, lambda warning: warnings.warn(warning, stacklevel=3))
    finally:
        bars.close()
    return _folders.open(job.folder())


def plan(
    pipeline: PathLike,
    out: PathLike = "data/runs",
    *,
    each: Each | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    **settings: object,
) -> dict[str, Any]:
    """Estimate `rows`, `seconds`, `disk_bytes` and `memory_bytes`, as `plan --json` does."""
    return _json.loads(_job(pipeline, out, each, threads, memory, settings).plan())
