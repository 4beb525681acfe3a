"""The options of a parse, and their form in the core."""

from __future__ import annotations

import re
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypedDict

from pyrnnlu._core import ffi, lib
from pyrnnlu.errors import DataError
from pyrnnlu.model import Model, as_string
from pyrnnlu.names import Names

Labels = Sequence[Sequence[str]]


class Context:
    """One conversation's memory, of fixed size: what "it" refers to, for `lifetime` seconds after a command."""

    def __init__(self, lifetime: float = 60.0) -> None:
        self.lifetime = lifetime
        self._checksum: int | None = None
        self._core: Any = None

    def _memory_for(self, model: Model) -> Any:
        if self._checksum != model.header.checksum:  # another model numbers its entities differently
            self._checksum, self._core = model.header.checksum, ffi.new("rnnlu_context *")
        return self._core


class Options(TypedDict, total=False):
    allow: Iterable[str] | None  # only these categories or commands
    no_reject: bool  # always pick a real command, and never split a sentence
    area: str | None  # the room that the speaker is in
    context: Context | None
    now: float | None  # seconds, for the context's expiry; by default time.monotonic()
    labels: Labels | None  # side labels for each word of text.split()


def label_ranges(text: str, labels: Labels, find: Callable[[str], int | None]) -> Iterator[tuple[int, int, int]]:
    """rnnlu_labels, without those that `find` does not know."""
    for word, names in zip(re.finditer(r"\S+", text), labels, strict=False):
        start, end = (len(text[:at].encode(errors="replace")) for at in word.span())
        for name in [names] if isinstance(names, str) else names:
            if end <= lib.RNNLU_MAX_BYTES and (found := find(name)) is not None:
                yield start, end, found


class Settings:
    """An rnnlu_options, and everything that it points to."""

    def __init__(self, model: Model, names: Names | None, options: Options, text: str = "") -> None:
        if unknown := options.keys() - Options.__optional_keys__:
            raise TypeError(f"unknown option {unknown.pop()!r}")
        self._model, self._keep = model, list[Any]([names])
        self.core = core = ffi.new("rnnlu_options *", {"no_reject": bool(options.get("no_reject"))})
        if names:
            core.names = names.block
        if area := options.get("area"):
            core.area = as_string(area, self._keep)
        if (allow := options.get("allow")) is not None:
            core.allow = self._allowed([allow] if isinstance(allow, str) else allow)
        if labels := options.get("labels"):
            self._keep.append(ffi.new("rnnlu_label[]", list(label_ranges(text, labels, self._find_label))))
            core.labels, core.label_count = self._keep[-1], len(self._keep[-1])
        self._context = options.get("context")
        if self._context:
            now = options.get("now")
            self._keep.append(self._context._memory_for(model))
            core.context, core.now = self._keep[-1], round(1000 * (time.monotonic() if now is None else now))

    def _allowed(self, names: Iterable[str]) -> Any:
        allowed = ffi.new("uint8_t[]", lib.rnnlu_allow_bytes(self._model.core))
        self._keep.append(allowed)
        for name in names:
            if lib.rnnlu_allow(self._model.core, allowed, as_string(name, self._keep)):
                raise DataError(f"the model has no category or command {name!r}")
        return allowed

    def _find_label(self, name: str) -> int | None:
        found = ffi.new("uint16_t *")
        return None if lib.rnnlu_find_label(self._model.core, as_string(name, self._keep), found) else found[0]

    def remember(self, result: Any) -> None:
        if self._context:
            expires = self.core.now + round(1000 * min(self._context.lifetime, 1e12))
            lib.rnnlu_remember(ffi.cast("rnnlu_context *", self.core.context), result, expires)
