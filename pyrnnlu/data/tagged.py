"""Sentences with a tag for each word: CoNLL files, and folders of seq.in, seq.out and label."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from pathlib import Path

from .builder import Builder
from .examples import TAG, from_tags
from .files import read_lines
from .messages import Place

SEQUENCE_FILES = ("seq.in", "seq.out", "label")

_ONLY_COMMAND = "sentence"  # of data without intents; not the file's name, which differs between train and test
_NO_LABEL = ("<NOTABLE>", "_", "-")
_METADATA = re.compile(r"#\s*([\w.-]+)\s*[:=]\s*(.*)")


@dataclass
class _Sentence:
    rows: list[tuple[int, list[str]]] = field(default_factory=list)  # line, columns
    intent: str | None = None


def read_conll(path: Path, builder: Builder) -> None:
    file, sentences = str(path), [sentence for sentence in _sentences(read_lines(path)) if sentence.rows]
    for sentence in sentences:
        if len(sentence.rows) > 1 and len(sentence.rows[-1][1]) == 1 and not sentence.intent:
            sentence.intent = sentence.rows.pop()[1][0]
    if not sentences:
        return
    has_intents, width = any(sentence.intent for sentence in sentences), len(sentences[0].rows[0][1])
    for sentence in sentences:
        for line, columns in sentence.rows:
            if len(columns) != width or width < 2:
                expected = f"{width} columns, as on the first line" if width > 1 else "a word and its tag"
                raise Place(file, line).error(f"expected {expected}, but found '{' '.join(columns)}'")
    kept = [column for column in range(width) if not _is_bookkeeping(sentences, column, width)]
    for sentence in sentences:
        place = Place(file, sentence.rows[0][0])
        if has_intents and not sentence.intent:
            raise place.error("this sentence has no intent, though others have")
        rows = [[columns[column] for column in kept] for _, columns in sentence.rows]
        example = from_tags([row[0] for row in rows], [row[-1] for row in rows], place)
        if len(kept) > 2:
            labels = tuple(tuple("O" if label in _NO_LABEL else label for label in row[1:-1]) for row in rows)
            example = replace(example, labels=labels)
        builder.add_example(sentence.intent or _ONLY_COMMAND, None, example)


def _sentences(lines: list[str]) -> Iterator[_Sentence]:
    sentence = _Sentence()
    for number, line in enumerate(lines, 1):
        columns = line.split()
        if not columns or columns[0] == "-DOCSTART-":
            yield sentence
            sentence = _Sentence()
        elif not sentence.rows and (metadata := _METADATA.fullmatch(line.strip())):
            if metadata[1].lower() in ("intent", "command"):
                sentence.intent = metadata[2]
        elif not columns[0].startswith("#") or columns[-1] == "O" or TAG.fullmatch(columns[-1]) or sentence.rows:
            sentence.rows.append((number, columns))
    yield sentence


def _is_bookkeeping(sentences: list[_Sentence], column: int, width: int) -> bool:
    """A first column that numbers the words, or a side column that repeats the intent and would give it away."""
    rows = ((sentence, index, row[1]) for sentence in sentences for index, row in enumerate(sentence.rows, 1))
    if column == 0:
        return width > 2 and all(columns[0] == str(index) for _, index, columns in rows)
    return 1 < column < width - 1 and all(columns[column] == sentence.intent for sentence, _, columns in rows)


def read_sequences(folder: Path, builder: Builder) -> None:
    """Line N of each file speaks of one sentence. Either of seq.out and label may be absent."""
    names = [name for name in SEQUENCE_FILES if (folder / name).exists()]
    if len(names) < 2:
        raise Place(str(folder)).error("seq.in needs seq.out, label or both beside it")
    if len(names) < len(SEQUENCE_FILES):
        builder.warn(Place(str(folder)), f"only {' and '.join(names)} are here")
    for number, lines in enumerate(zip_longest(*(read_lines(folder / name) for name in names), fillvalue=""), 1):
        row = {name: line.strip() for name, line in zip(names, lines, strict=True)}
        if not any(row.values()):
            continue
        for name, line in row.items():
            if not line:
                raise Place(str(folder / name), number).error(
                    "this line is empty or missing, unlike in the other files"
                )
        words = row["seq.in"].split()
        tags = row["seq.out"].split() if "seq.out" in row else ["O"] * len(words)
        if len(tags) != len(words):
            raise Place(str(folder / "seq.out"), number).error(f"{len(tags)} tags for {len(words)} words in seq.in")
        example = from_tags(words, tags, Place(str(folder / "seq.in"), number))
        builder.add_example(row.get("label", _ONLY_COMMAND), None, example)
