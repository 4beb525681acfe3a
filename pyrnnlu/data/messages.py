"""What the readers' errors and warnings share: a place in a file, and suggestions."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches

from ..errors import DataError

_MOST_NAMES_LISTED = 12


@dataclass(slots=True)
class Place:
    file: str
    line: int | None = None

    def error(self, cause: str) -> DataError:
        return DataError(cause, self.file, self.line)

    def __str__(self) -> str:
        return self.file if self.line is None else f"{self.file}:{self.line}"


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """Says that `name` is not among `known`, and what may have been meant."""
    names = {each.casefold(): each for each in known}
    if close := get_close_matches(name.casefold(), names, n=1):
        return f"unknown {what} '{name}'; did you mean '{names[close[0]]}'?"
    if 0 < len(names) <= _MOST_NAMES_LISTED:
        return f"unknown {what} '{name}'; expected one of: {', '.join(names.values())}"
    return f"unknown {what} '{name}'"
