"""The sizes of the public structs on an Arm target, worked out from their headers without a compiler."""

import re
from typing import Any

from cffi import FFI

from pyrnnlu._build import declarations, in_include_order
from pyrnnlu.export import config, sources


def _round_up(size: int, alignment: int) -> int:
    return -(-size // alignment) * alignment


class Layout:
    def __init__(self, limits: dict[str, int], pointer_bytes: int) -> None:
        headers = in_include_order([sources.ROOT / name for name in sources.names("csrc/include/*.h")])
        defines = re.findall(r"^#define RNNLU_MAX_\w+ \d+$", config.header(limits), re.M)
        self._pointer_bytes, self._ffi = pointer_bytes, FFI()
        self._ffi.cdef("\n".join([*defines, *map(declarations, headers)]))

    def size(self, name: str) -> int:
        return self._measure(self._ffi.typeof(name))[0]

    def _measure(self, item: Any) -> tuple[int, int]:
        """Size and alignment. Arm aligns every plain type to its size."""
        if item.kind == "array":
            size, alignment = self._measure(item.item)
            return size * item.length, alignment
        if item.kind not in ("struct", "union"):
            is_address = item.kind in ("pointer", "function") or item.cname in ("size_t", "uintptr_t")
            size = self._pointer_bytes if is_address else self._ffi.sizeof(item)
            return size, size
        end, widest = 0, 1
        for _, field in item.fields:
            size, alignment = self._measure(field.type)
            end = max(end, size) if item.kind == "union" else _round_up(end, alignment) + size
            widest = max(widest, alignment)
        return _round_up(end, widest), widest
