"""A progress bar for each stage, in a terminal or a notebook."""

import importlib.util
import sys
from typing import Any


def _is_notebook() -> bool:
    return "ipykernel" in sys.modules


class Progress:
    """Call it with each event of a run. By default it shows only where somebody is watching."""

    def __init__(self, is_shown: bool | None) -> None:
        is_watched = _is_notebook() or (sys.stderr is not None and sys.stderr.isatty())
        self._is_shown = is_watched if is_shown is None else is_shown
        self._name = ""
        self._bar: Any = None

    def __call__(self, name: str, done: int, tasks: int) -> None:
        if not self._is_shown:
            return
        if name != self._name:
            import tqdm

            self.close()
            has_widgets = _is_notebook() and importlib.util.find_spec("ipywidgets") is not None
            module = importlib.import_module("tqdm.notebook") if has_widgets else tqdm
            self._bar = module.tqdm(desc=name, total=tasks, initial=done, unit="task")
            self._name = name
        self._bar.update(done - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
