"""The values of an --entity file. `pyrnnlu parse` imports this, so it imports nothing heavy."""

from __future__ import annotations

import os

from .files import read_lines


def read_values(path: str | os.PathLike[str]) -> list[str]:
    """One value a line, in order, without blank lines, repeats and spare white space."""
    values = (" ".join(line.split()) for line in read_lines(path))
    return list(dict.fromkeys(value for value in values if value))
