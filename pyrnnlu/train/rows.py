"""Training sentences, and the arrays that the core's own tokenizer and features make of them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from pyrnnlu._core import ffi, lib
from pyrnnlu.data.dataset import Span
from pyrnnlu.errors import DataError
from pyrnnlu.format.phrases import phrase_table
from pyrnnlu.languages import Language
from pyrnnlu.model import Model, allocate, status_text
from pyrnnlu.names import Name, as_value, filled_block
from pyrnnlu.options import label_ranges
from pyrnnlu.train.schema import Schema

Piece = tuple[str, str | None]  # some text, and the slot that it fills


class Row(NamedTuple):
    text: str
    command: int
    spans: tuple[Span, ...] | None = ()  # None: its tags are not known
    origin: int = -1  # the written example that it was made from
    labels: tuple[tuple[str, ...], ...] = ()


def join(pieces: Iterable[Piece], command: int, origin: int = -1) -> Row:
    text, spans = "", []
    for words, slot in pieces:
        if slot:
            spans.append(Span(slot, len(text), len(text) + len(words)))
        text += words
    return Row(text, command, tuple(spans), origin)


def cut(text: str, spans: Iterable[Span]) -> list[Piece]:
    pieces: list[Piece] = []
    end = 0
    for span in sorted(spans, key=lambda span: span.start):
        pieces += [(text[end : span.start], None), (text[span.start : span.end], span.name)]
        end = span.end
    return [*pieces, (text[end:], None)]


def dtype_of(struct: str) -> np.dtype:
    """The NumPy form of a C struct of unsigned fields."""

    def unsigned(kind: Any) -> Any:
        return (unsigned(kind.item), kind.length) if kind.kind == "array" else f"u{ffi.sizeof(kind)}"

    names, fields = zip(*ffi.typeof(struct).fields, strict=True)
    layout = {"formats": [unsigned(field.type) for field in fields], "offsets": [field.offset for field in fields]}
    return np.dtype({"names": names, "itemsize": ffi.sizeof(struct), **layout})  # type: ignore[call-overload]


def starts_of(counts: Any) -> np.ndarray:
    return np.concatenate([[0], np.cumsum(counts, dtype=np.int64)])


def ranges(starts: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    """The indices of all items of the chosen groups."""
    counts = starts[chosen + 1] - starts[chosen]
    return np.repeat(starts[chosen] - starts_of(counts)[:-1], counts) + np.arange(counts.sum())


def pointer(kind: str, array: np.ndarray | None) -> Any:
    return ffi.NULL if array is None else ffi.cast(f"{kind} *", array.ctypes.data)


class Texts:
    """Rows as a py_texts."""

    def __init__(self, rows: Sequence[Row], labels: list[str]) -> None:
        encoded = [row.text.encode(errors="replace") for row in rows]
        ids = {label: index for index, label in enumerate(labels)}
        marked = [list(label_ranges(row.text, row.labels, ids.get)) if row.labels else [] for row in rows]
        self.bytes, self.starts = b"".join(encoded), starts_of([len(text) for text in encoded]).astype(np.uint32)
        self._labels = ffi.new("rnnlu_label[]", [label for row in marked for label in row])
        self._label_starts = starts_of([len(row) for row in marked]).astype(np.uint32)
        self._bytes = ffi.from_buffer(self.bytes)
        starts, label_starts = pointer("uint32_t", self.starts), pointer("uint32_t", self._label_starts)
        self.core = ffi.new("py_texts *", (self._bytes, starts, self._labels, label_starts, len(rows)))


@dataclass
class Tokens:
    """The words of some rows, one after the other. A row that is too long has none."""

    rows: Sequence[Row]
    starts: np.ndarray  # of each row's words, and the end
    table: np.ndarray  # of py_word
    tags: np.ndarray  # model-wide; -1 where they are not known

    @property
    def row_of(self) -> np.ndarray:
        return np.repeat(np.arange(len(self.rows)), np.diff(self.starts))

    def spelled(self) -> dict[int, str]:
        """A way that each key is written."""
        keys, firsts = np.unique(self.table["key"], return_index=True)
        places = zip(self.row_of[firsts], self.table["start"][firsts], self.table["end"][firsts], strict=True)
        texts = [self.rows[row].text.encode(errors="replace")[start:end].decode().lower() for row, start, end in places]
        return dict(zip(keys.tolist(), texts, strict=True))


class Reader:
    """What a model does to text before its networks."""

    def __init__(self, schema: Schema, language: Language, folds: bytes, spelling_rows: int) -> None:
        self.schema, self.language, self.folds, self.spelling_rows = schema, language, folds, spelling_rows
        self._folds, self._language = (
            ffi.from_buffer("rnnlu_fold[]", folds),
            ffi.from_buffer("uint8_t[]", language.section),
        )
        self._core = ffi.new("rnnlu_reader *", (self._folds, len(self._folds), (self._language, len(self._language))))
        self.names, self.stand_ins = self._block("values"), self._block("stand_ins")
        self._blocks = [ffi.from_buffer("rnnlu_names *", block) for block in (self.stand_ins, self.names)]
        self._core.names = self._blocks
        self.phrases = phrase_table(language.code, folds)

    def _block(self, which: str) -> bytes:
        schema, sentence = self.schema, ffi.new("rnnlu_sentence *")
        listed = [
            (Name(name, spoken, value.value, ()), schema.attribute_ids(value.attributes)[: lib.RNNLU_ATTRIBUTES])
            for name, entity in schema.entities.items()
            for value in getattr(entity, which)
            for spoken in value.spoken
        ]
        size = sum(name.room + 16 * len(name.spoken) * (not name.spoken.isalpha()) // 4 for name, _ in listed) + 32
        memory, block = filled_block(size, lambda block: all(self._insert(block, sentence, *one) for one in listed))
        return ffi.unpack(memory, block.used)

    def _insert(self, block: Any, sentence: Any, name: Name, attributes: list[int]) -> bool:
        keep: list[Any] = []
        text, value = name.spoken.encode(errors="replace"), ffi.new("rnnlu_value *", as_value(name.value, keep))
        status = lib.RNNLU_TOO_LONG
        if lib.rnnlu_read(self._core, text, len(text), ffi.NULL, 0, sentence):
            entity, ids = (
                self.schema.names.entities.index(name.entity),
                ffi.new(f"uint8_t[{lib.RNNLU_ATTRIBUTES}]", attributes),
            )
            status = lib.rnnlu_names_insert(block, self._core, sentence, entity, value, ids)
        if status == lib.RNNLU_TOO_LONG:
            raise DataError(f"the value {name.spoken[:40]!r} of the entity {name.entity}: {status_text(status)}")
        return status != lib.RNNLU_NO_ROOM

    def read(self, rows: Sequence[Row]) -> Tokens:
        texts, counts = Texts(rows, self.schema.names.labels), np.zeros(len(rows), np.int32)
        table = np.empty(len(texts.bytes), dtype_of("py_word"))  # only the pages that are filled cost anything
        lib.py_read_words(
            self._core, texts.core, self.spelling_rows, pointer("int32_t", counts), pointer("py_word", table)
        )
        starts = starts_of(np.maximum(counts, 0))
        words = Tokens(rows, starts, table[: starts[-1]].copy(), np.zeros(starts[-1], np.int32))
        self._tag(words, texts.starts.astype(np.int64))
        return words

    def acts(self, words: Tokens) -> np.ndarray:
        """[row, act]: whether each row shows each act outside its slots."""
        texts, acts = Texts(words.rows, []), np.zeros(len(words.rows), np.uint32)
        phrases = ffi.from_buffer("rnnlu_phrase[]", self.phrases)
        tags, scratch = pointer("int32_t", words.tags), allocate("rnnlu_stream *")
        lib.py_read_acts(self._core, texts.core, tags, phrases, len(phrases), scratch, pointer("uint32_t", acts))
        return acts[:, None] >> np.arange(lib.RNNLU_ACTS) & 1 > 0

    def keys(self, texts: Sequence[str]) -> list[tuple[int, ...]]:
        words = self.read([Row(text, 0) for text in texts])
        keys, starts = words.table["key"].tolist(), words.starts.tolist()
        return [tuple(keys[start:end]) for start, end in zip(starts, starts[1:], strict=False)]

    def _tag(self, words: Tokens, offsets: np.ndarray) -> None:
        spans, row_of = [], words.row_of
        for row, offset in zip(words.rows, offsets.tolist(), strict=False):
            plain = row.text.isascii()
            for span in row.spans or ():
                edges = (span.start, span.end)
                start, end = edges if plain else (len(row.text[:at].encode(errors="replace")) for at in edges)
                spans.append((offset + start, offset + end, self.schema.slot_ids[span.name]))
        starts, ends, slots = np.array(spans, np.int64).reshape(-1, 3).T
        firsts = np.searchsorted(offsets[row_of] + words.table["end"], starts, "right")
        counts = np.maximum(np.searchsorted(offsets[row_of] + words.table["start"], ends) - firsts, 0)
        place = np.arange(counts.sum()) - np.repeat(starts_of(counts)[:-1], counts)
        words.tags[np.repeat(firsts, counts) + place] = np.repeat(2 * slots + 1, counts) + (place > 0)
        words.tags[np.array([row.spans is None for row in words.rows], bool)[row_of]] = -1


@dataclass
class Encoding:
    """What a quantized tagger gives the translator, and if asked, the slot heads."""

    pooled: np.ndarray  # [row, embedding + state] in -1..1
    features: np.ndarray
    feature_starts: np.ndarray
    states: np.ndarray | None  # [word, state] as the core's bytes
    slot_features: np.ndarray | None


def as_real(activations: np.ndarray) -> np.ndarray:
    real = np.multiply(activations, 1 / 64, dtype=np.float32)
    real -= 1
    return real


def verify(model: Model, rows: Sequence[Row], labels: list[str]) -> np.ndarray:
    """A py_verdict for each row, read as one command."""
    verdicts, texts = np.zeros(len(rows), dtype_of("py_verdict")), Texts(rows, labels)
    lib.py_verify(model.new_stream(), texts.core, pointer("py_verdict", verdicts))
    return verdicts


def evidence_of(verdicts: np.ndarray) -> np.ndarray:
    """[row, evidence], then a 1 for the bias and a 0 for the ceiling."""
    return np.column_stack([verdicts["evidence"].astype(np.int16) / lib.RNNLU_ONE, np.tile([1, 0], (len(verdicts), 1))])


def encode(model: Model, reader: Reader, words: Tokens, for_slots: bool = False) -> Encoding:
    tagger, rows, count = model.shared.root.tagger, len(words.rows), len(words.table)
    state = tagger.input_width + tagger.forward_width + tagger.backward_width
    pooled, counts = np.zeros((rows, tagger.embedding_width + state), np.uint8), np.zeros(rows, np.uint32)
    features = np.zeros(count * lib.RNNLU_SENTENCE_FEATURES + rows, np.uint32)
    states = np.zeros((count, state), np.uint8) if for_slots else None
    slot_features = np.zeros((count, lib.RNNLU_SLOT_FEATURES), np.uint32) if for_slots else None
    stream, texts = model.new_stream(), Texts(words.rows, reader.schema.names.labels)
    stream.options.names = ffi.from_buffer("rnnlu_names *", reader.stand_ins)
    outputs = [pointer("uint8_t", pooled), pointer("uint32_t", features), pointer("uint32_t", counts)]
    outputs += [pointer("uint8_t", states), pointer("uint32_t", slot_features)]
    lib.py_encode(stream, texts.core, ffi.new("py_encoding *", outputs))
    return Encoding(as_real(pooled), features[: counts.sum()], starts_of(counts), states, slot_features)
