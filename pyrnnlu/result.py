"""What a sentence means. The core writes it as JSON; fields are decoded when they are first read."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from datetime import datetime

_scan = json.JSONDecoder().scan_once  # type: ignore[attr-defined]
_new = tuple.__new__
_COMMAND, _SLOTS = '"command": ', '"slots": '  # these cannot occur inside a string, where quotes are escaped


class Slot(NamedTuple):
    name: str
    start: int | None  # code points of the text; None for a constant, as are `end` and `text`
    end: int | None
    text: str | None
    value: Any  # None if it was heard but not resolved


class Alternative(NamedTuple):
    command: str
    confidence: float


class Result:
    __slots__ = ("_fields", "_json", "_slots", "command")

    def __init__(self, line: str, command: str | None = None) -> None:
        self._json = line
        self._fields: dict[str, Any] | None = None
        self._slots: list[Slot] | None = None
        self.command: str = command or _scan(line, line.index(_COMMAND) + len(_COMMAND))[0]

    def _field(self, name: str) -> Any:
        if self._fields is None:
            self._fields = self.to_dict()
        return self._fields.get(name)

    @property
    def text(self) -> str:
        return self._field("text")

    @property
    def category(self) -> str | None:
        return self._field("category")

    @property
    def confidence(self) -> float:
        return self._field("confidence")

    @property
    def formal(self) -> str:
        return self._field("formal")

    @property
    def error(self) -> str | None:
        """Why the text was refused unread, if it is past a limit."""
        return self._field("error")

    @property
    def slots(self) -> list[Slot]:
        if self._slots is None:
            line, slots = self._json, []
            at = line.index(_SLOTS) + len(_SLOTS)
            if line[at + 1] != "]":
                for slot in _scan(line, at)[0]:
                    slots.append(_new(Slot, slot.values()))
            self._slots = slots
        return self._slots

    @property
    def values(self) -> dict[str, Any]:
        """Each slot's value by name; a list of them if the slot is repeated."""
        grouped: dict[str, list[Any]] = {}
        for slot in self.slots:
            grouped.setdefault(slot.name, []).append(slot.value)
        return {name: values[0] if len(values) == 1 else values for name, values in grouped.items()}

    @property
    def alternatives(self) -> list[Alternative]:
        return [Alternative(**other) for other in self._field("alternatives")]

    @property
    def then(self) -> list[Result]:
        """The further commands of a compound sentence."""
        return [Result(json.dumps(other, ensure_ascii=False)) for other in self._field("then")]

    def to_datetime(self, now: datetime) -> datetime | None:
        """The moment after `now` that the first time and date slots name; None if there are none."""
        from pyrnnlu.clock import to_datetime

        moments = [slot.value for slot in self.slots if isinstance(slot.value, dict)]
        time = next((value for value in moments if "hour" in value), None)
        date = next((value for value in moments if "hour" not in value), None)
        return to_datetime(now, time, date) if moments else None

    def to_json(self) -> str:
        return self._json

    def to_dict(self) -> dict[str, Any]:
        return json.loads(self._json)

    def __str__(self) -> str:
        return self.formal

    def __repr__(self) -> str:
        return f"<Result {self.formal}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and self._json == other._json

    def __hash__(self) -> int:
        return hash(self._json)
