"""Each labelled sentence beside what the core answers."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, Unpack

from pyrnnlu.data.dataset import DO_NOTHING, Dataset, Example
from pyrnnlu.engine import Engine
from pyrnnlu.errors import DataError
from pyrnnlu.home import add_home_data
from pyrnnlu.options import Options
from pyrnnlu.result import Result

UNNAMED_AREA = "the speaker's area"


class Filling(NamedTuple):
    """A slot as it is compared: by its place in the sentence, or (with no place) by its value."""

    name: str
    content: str  # the words, or the value as JSON
    place: tuple[int, int] | None = None


class Answer(NamedTuple):
    command: str
    slots: frozenset[Filling] = frozenset()


@dataclass(frozen=True)
class Outcome:
    example: Example
    expected: Answer
    answered: Answer
    confidence: float = 1.0
    past_limit: bool = False

    @property
    def in_scope(self) -> bool:
        return self.expected.command != DO_NOTHING

    @property
    def refused(self) -> bool:
        return self.answered.command == DO_NOTHING

    @property
    def command_is_right(self) -> bool:
        return self.expected.command == self.answered.command


class Placed(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def start(self) -> int | None: ...
    @property
    def end(self) -> int | None: ...


def by_place(command: str, text: str, slots: Iterable[Placed]) -> Answer:
    """Constants have no place, and are left out."""
    spoken = [(slot.name, slot.start, slot.end) for slot in slots if slot.start is not None and slot.end is not None]
    return Answer(command, frozenset(Filling(name, text[start:end], (start, end)) for name, start, end in spoken))


def by_value(command: str, values: Iterable[tuple[str, Any]]) -> Answer:
    def written(value: Any) -> str:
        return json.dumps(int(value) if isinstance(value, float) and value.is_integer() else value, ensure_ascii=False)

    return Answer(command, frozenset(Filling(name, written(value)) for name, value in values))


def outcome_of(command: str, example: Example, result: Result) -> Outcome:
    if example.values is None:
        expected = by_place(command, example.text, example.spans)
        answered = by_place(result.command, example.text, result.slots)
    else:
        # A label need not repeat what the command implies, so a constant counts only if the label names it.
        counted = [slot for slot in result.slots if slot.start is not None or slot.name in example.values]
        expected = by_value(command, example.values.items())
        answered = by_value(result.command, [(slot.name, slot.value) for slot in counted])
    return Outcome(example, expected, answered, result.confidence, result.error is not None)


def move_home(engine: Engine, home: Mapping[str, Any] | None, example: Example) -> None:
    try:
        add_home_data(engine, home or {})
    except DataError as error:
        raise DataError(f"this row's home: {error.cause}", example.file, example.line) from None


def collect(engine: Engine, dataset: Dataset, **options: Unpack[Options]) -> list[Outcome]:
    """In the order of the files. A row's home replaces the engine's, which is left with none."""
    outcomes, home = [], None
    for command, example in sorted(dataset.rows(), key=lambda row: (row[1].file, row[1].line or 0)):
        if example.home != home:
            move_home(engine, home := example.home, example)
        area = options.get("area") or (None if example.values is None else UNNAMED_AREA)
        own: Options = {**options, "area": area, "labels": example.labels}
        outcomes.append(outcome_of(command.name, example, engine.parse(example.text, **own)))
    if home:
        move_home(engine, None, example)
    return outcomes
