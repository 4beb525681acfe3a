"""JSON to nodes."""

from __future__ import annotations

import json
import json.scanner
import re
from bisect import bisect
from collections.abc import Callable
from typing import Any

from ..errors import DataError
from .limits import MAX_NESTING
from .nodes import Node

_SURROGATE = re.compile("[\ud800-\udfff]")
_TOO_DEEP = f"nested more than {MAX_NESTING} levels deep"


class _Pairs(list[tuple[str, object]]):
    """An object as written, so that a repeated key can be refused."""

    line: int | None = None


_DECODER = json.JSONDecoder(object_pairs_hook=_Pairs)


def parse_json_line(text: str, file: str, line: int) -> Node:
    """JSON that stands on one line of a file."""
    return _parse(_DECODER, text, file, line)


def parse_json(text: str, file: str) -> Node:
    """A whole file. Each value has the line on which its object starts."""
    line_ends = [match.start() for match in re.finditer("\n", text)]
    decoder: Any = json.JSONDecoder(object_pairs_hook=_Pairs)
    parse_object: Callable[..., tuple[_Pairs, int]] = decoder.parse_object

    def parse_placed_object(text_and_start: tuple[str, int], *arguments: object) -> tuple[_Pairs, int]:
        pairs, end = parse_object(text_and_start, *arguments)
        pairs.line = bisect(line_ends, text_and_start[1] - 1) + 1
        return pairs, end

    # Only the library's Python scanner tells where an object starts.
    decoder.parse_object = parse_placed_object
    decoder.scan_once = json.scanner.py_make_scanner(decoder)  # type: ignore[attr-defined]
    return _parse(decoder, text, file, 1)


def to_node(data: object, file: str, line: int | None = None, depth: int = 0) -> Node:
    """Decoded JSON as nodes."""
    if isinstance(data, str):
        if not data.isascii() and _SURROGATE.search(data):
            raise DataError("a \\u escape gives half of a character", file, line)
        return Node(file, line, data)
    if not isinstance(data, list | dict):
        return Node(file, line, None if data is None else str(data).lower(), bare=True)
    if depth >= MAX_NESTING:
        raise DataError(_TOO_DEEP, file, line)
    if isinstance(data, dict):
        data = _Pairs(data.items())
    if not isinstance(data, _Pairs):
        return Node(file, line, [to_node(item, file, line, depth + 1) for item in data])
    line = data.line or line
    mapping: dict[str, Node] = {}
    for key, item in data:
        if key in mapping:
            raise DataError(f"the key '{key}' is given twice", file, line)
        mapping[key] = to_node(item, file, line, depth + 1)
    return Node(file, line, mapping)


def _parse(decoder: json.JSONDecoder, text: str, file: str, line: int) -> Node:
    try:
        data = decoder.decode(text)
    except json.JSONDecodeError as error:
        found = text[error.pos : error.pos + 20].partition("\n")[0]
        cause = f"not valid JSON: {error.msg} (column {error.colno}, at {repr(found) if found else 'the end'})"
        if error.msg == "Extra data" or text.strip() in ("[", "{"):
            cause += "; a .jsonl file has one object a line, and a .json file one value in all"
        elif text[: error.pos].rstrip().endswith(",") and found.startswith(("}", "]")):
            cause += "; remove the comma before it"
        raise DataError(cause, file, line + error.lineno - 1) from None
    except RecursionError:
        raise DataError(_TOO_DEEP, file, line) from None
    except ValueError:
        raise DataError("a number has too many digits", file, line) from None
    return to_node(data, file, line)
