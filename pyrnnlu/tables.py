"""Tables for a terminal, and for Markdown."""

from collections.abc import Sequence
from typing import NamedTuple

Cell = str | int | float | None


class Table(NamedTuple):
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]

    @property
    def numeric(self) -> list[bool]:
        """For each column, whether it is aligned to the right."""
        return [not any(isinstance(row[at], str) for row in self.rows) for at in range(len(self.columns))]

    @property
    def written_rows(self) -> list[list[str]]:
        return [[written(cell) for cell in row] for row in self.rows]

    def as_text(self) -> str:
        lines, numeric = [self.columns, *self.written_rows], self.numeric
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        layouts = [f"{'>' if right else '<'}{width}" for right, width in zip(numeric, widths, strict=True)]
        return "\n".join("  ".join(map(format, line, layouts)).rstrip() for line in lines)

    def as_markdown(self) -> str:
        rule = ["---:" if right else "---" for right in self.numeric]
        return "\n".join(f"| {' | '.join(line)} |" for line in [self.columns, rule, *self.written_rows])


def written(cell: Cell) -> str:
    if isinstance(cell, str):
        return "".join(character if character.isprintable() else " " for character in cell)
    return "-" if cell is None else f"{cell:.2f}" if isinstance(cell, float) else f"{cell:,}"
