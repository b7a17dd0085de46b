"""The progress bar of a run."""

import sys
import time
import warnings
from typing import Any

from tabletop_aids.kernel.validators import check_type

_QUIET_SECONDS = 2


class Progress:
    """Counts games on a tqdm bar. If `show` is `None`, it shows once a watched run grows long."""

    def __init__(self, total: int, show: bool | None, unit: str = "games", label: str = "") -> None:
        if show is not None:
            check_type("progress", show, bool)
        self._unit, self._label = unit, label
        self._total = total
        self._done = 0
        self._bar: Any = None
        self._due = time.monotonic() + _QUIET_SECONDS if show is None and _watched() else None
        if show:
            self._open()

    def advance(self, games: int) -> None:
        self._done += games
        if self._bar is not None:
            self._bar.update(games)
        elif self._due is not None and time.monotonic() >= self._due:
            self._open()

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()

    def _open(self) -> None:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # a notebook without widgets gets a text bar
            from tqdm.auto import tqdm

        unit = f" {self._unit}"
        self._bar = tqdm(None, self._label, self._total, initial=self._done, unit=unit, leave=False)


def _watched() -> bool:
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
