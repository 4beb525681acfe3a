"""The time of each call, measured by pytest-benchmark or handed to it by another process."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import cycle
from typing import Any

import numpy as np


@dataclass
class Timed:
    seconds: Sequence[float]
    note: str = ""
    facts: dict[str, Any] = field(default_factory=dict)

    @property
    def median(self) -> float:
        return float(np.median(self.seconds))

    @property
    def p99(self) -> float:
        return float(np.percentile(self.seconds, 99))

    @property
    def mean(self) -> float:
        return float(np.mean(self.seconds))


Results = dict[str, dict[str, Timed]]  # by group, then by name


class Timer:
    """For one measurement. Each method times it and files it under a group and a name."""

    def __init__(self, benchmark: Any, results: Results, rounds: int) -> None:
        self._benchmark, self._results, self.rounds = benchmark, results, rounds

    def each(
        self,
        group: str,
        name: str,
        call: Callable[[Any], object],
        items: Sequence[Any],
        *,
        rounds: int | None = None,
        warm_up: int | None = None,
        prepare: Callable[[Any], Any] = lambda item: item,
        note: str = "",
        **facts: Any,
    ) -> Timed:
        """Each call(prepare(item)), without the preparing, after `warm_up` calls: by default, one for each item."""
        turns = cycle(items)
        self._benchmark.group = group
        self._benchmark.pedantic(
            call,
            setup=lambda: ((prepare(next(turns)),), {}),
            rounds=(rounds or self.rounds) * len(items),
            warmup_rounds=len(items) if warm_up is None else warm_up,
        )
        return self._file(group, name, Timed(list(self._benchmark.stats.stats.data), note, facts))

    def outside(self, group: str, name: str, job: Callable[[], Timed], **facts: Any) -> Timed:
        """For a job that times its own calls; they take the place of the job's time."""
        self._benchmark.group = group
        timed = self._benchmark.pedantic(job)
        self._benchmark.stats.stats.data[:] = timed.seconds
        timed.facts |= facts
        return self._file(group, name, timed)

    def _file(self, group: str, name: str, timed: Timed) -> Timed:
        self._benchmark.extra_info = timed.facts
        # A shared machine has slow spells that last for seconds, so each measurement keeps its calmest heat.
        best = self._results.setdefault(group, {})
        best[name] = min(best.get(name, timed), timed, key=lambda heat: heat.median)
        return timed
