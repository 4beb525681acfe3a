"""Writes what the core needs for the decision to act: each command's profile, and the verifier."""

from __future__ import annotations

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from pyrnnlu._core import ffi, lib
from pyrnnlu.format.writer import SectionWriter

WEIGHTS_FILE = Path(__file__).with_name("verifier.json")
PREFIX = "RNNLU_EVIDENCE_"
EVIDENCE = [
    name.removeprefix(PREFIX).lower()
    for name in sorted((name for name in dir(lib) if name.startswith(PREFIX)), key=lambda name: getattr(lib, name))
]
WEIGHED = [*EVIDENCE, "bias", "ceiling"]
DEFAULT_WEIGHTS = dict.fromkeys(WEIGHED, 0.0) | {"ceiling": 100.0}


@dataclass
class Profile:
    """What a command's sentences are like: see rnnlu_profile. Shares and familiarity run from 0 to 1."""

    words: list[tuple[int, float, float, bool]] = field(default_factory=list)  # entry, share, familiar, opens
    key_count: int = 0
    prototypes: list[int] = field(default_factory=list)
    acts: Sequence[tuple[float, float]] = ()  # familiar, usual
    wordings: float = 1
    has_opposite: bool = False

    def write(self, writer: SectionWriter) -> dict[str, Any]:
        always = lib.RNNLU_ALWAYS
        words = [
            (entry, round(255 * share), round(always * familiar) | lib.RNNLU_OPENS_COMMAND * opens)
            for entry, share, familiar, opens in self.words
        ]
        return {
            "words": writer.structs("rnnlu_profile_word", words),
            "prototypes": writer.structs("uint32_t", self.prototypes),
            "acts": [math.ceil(always * familiar) | round(always * usual) << 4 for familiar, usual in self.acts],
            "key_count": self.key_count,
            "breadth": round(lib.RNNLU_BIT * math.log2(max(self.wordings, 1))),
        }


@dataclass(frozen=True)
class Verifier:
    """`weights` are in bits, by the evidence's name, "bias" and "ceiling". `accept` and `suggest` are confidences."""

    weights: dict[str, float]
    accept: float
    suggest: float

    @property
    def least_odds(self) -> float:
        """The score, in bits, at which a command is accepted."""
        return math.log2(self.accept / (1 - self.accept))

    def write(self, writer: SectionWriter, graph: dict[str, Any], phrases: bytes, **fields: Any) -> int:
        """Returns the offset of an rnnlu_decision, which also has the given fields."""
        weights = [(DEFAULT_WEIGHTS | self.weights)[name] for name in WEIGHED]
        whole = [min(max(round(weight * 2**lib.RNNLU_WEIGHT_SHIFT), -32767), 32767) for weight in weights]
        decision = {
            "graph": graph,
            "phrases": writer.raw(phrases, len(phrases) // ffi.sizeof("rnnlu_phrase")),
            "weights": writer.structs("int16_t", whole),
            "accept": round(self.accept * lib.RNNLU_CERTAIN),
            "suggest": round(self.suggest * lib.RNNLU_CERTAIN),
        }
        return writer.structs("rnnlu_decision", [decision | fields])[0]


@cache
def shipped_verifier() -> Verifier:
    """The one that tools/accuracy/fit_verifier.py fitted."""
    return Verifier(**json.loads(WEIGHTS_FILE.read_bytes()))
