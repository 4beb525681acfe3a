"""Tables and figures for the reports."""

import math
import os
import platform
import re
from collections.abc import Iterable, Sequence
from pathlib import Path


def figure(value: float) -> str:
    """Three significant digits, without an exponent."""
    return f"{value:,.{max(2 - math.floor(math.log10(abs(value) or 1)), 0)}f}"


def micro(seconds: float) -> str:
    return figure(seconds * 1e6)


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows]]
    return "\n".join([f"### {title}\n", *lines, ""]) if len(lines) > 2 else ""


def machine() -> str:
    processor = [*re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()), platform.machine()][0]
    return f"{processor}, {os.cpu_count()} cores, Python {platform.python_version()}"
