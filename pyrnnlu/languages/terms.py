"""Compiles a terms.yaml into the section that csrc/text/language.h describes."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any

from pyrnnlu._core import ffi, lib
from pyrnnlu.errors import DataError
from pyrnnlu.languages.reading import tokenize
from pyrnnlu.languages.spelling import spell
from pyrnnlu.languages.units import UNITS

# A sense that is not here gives no role: it begins no value, and its word is often something else ("s", "to").
SENSES_OF_ROLE = {
    "filler": ("hesitation", "courtesy"),
    "number": ("number", "round", "scale"),
    "ordinal": ("ordinal",),
    "unit": ("unit",),
    "clock": ("hour", "full_hour", "half_day", "day_part"),
    "weekday": ("weekday",),
    "month": ("month",),
    "day": ("day",),
    "value_part": ("article", "sign", "point", "fraction", "offset", "date_lead", "in"),
}
ROLE_OF_SENSE = {sense: role for role, senses in SENSES_OF_ROLE.items() for sense in senses}
MODIFIERS = ("modifier_before", "modifier_after")
TERMS_A_BUCKET = 2


@dataclass
class Term:
    roles: int = 0
    senses: dict[int, int] = field(default_factory=dict)  # kind -> value


def constant(group: str, name: str) -> int:
    try:
        return getattr(lib, f"RNNLU_{group}_{name}".upper())
    except AttributeError:
        raise DataError(f"{name!r} is not a {group}") from None


def sense_value(sense: str, text: str) -> int:
    """An integer, hours as "first..last", the name of a unit, or what a modifier modifies."""
    if sense in MODIFIERS:
        return constant("modifies", text) if text in ("change", "range") else 1 << constant("type", text)
    if sense == "measure":
        if text not in UNITS:
            raise DataError(f"{text!r} is not a unit")
        return UNITS[text]
    first, dots, last = text.partition("..")
    return int(first) << 8 | int(last) if dots else int(text)


def keys_of(phrase: str) -> list[int]:
    """The keys of the phrase's first word, its first two words, and so on."""
    sentence = tokenize(phrase)
    if not 0 < sentence.count <= lib.RNNLU_LONGEST_TERM:
        raise DataError(f"the term {phrase!r} must have 1 to {lib.RNNLU_LONGEST_TERM} words")
    keys, joined = [], 0
    for count, word in enumerate(sentence.words[0 : sentence.count], 1):
        joined = (joined * word.power + word.hash) & 0xFFFFFFFF
        keys.append(lib.rnnlu_term_key(joined, count))
    return keys


def pack(declaration: str, content: object) -> bytes:
    return bytes(ffi.buffer(ffi.new(declaration, content)))


class Terms:
    def __init__(self, code: str, *files: dict[str, Any]) -> None:
        self._terms: dict[int, Term] = defaultdict(Term)
        self._roles: dict[str, int] = defaultdict(int)
        self.with_sense: dict[str, list[str]] = defaultdict(list)
        self._settings: dict[str, str] = {}
        for file in files:
            self._settings |= file.get("settings", {})
            for role, phrases in file.get("roles", {}).items():
                for phrase in phrases:
                    self._add(phrase, role)
            for sense, entry in file.get("senses", {}).items():
                for value, phrases in (entry if isinstance(entry, dict) else {"0": entry}).items():
                    for phrase in phrases:
                        self._add_sense(phrase, sense, sense_value(sense, value))
            for table in file.get("spelled", []):
                for number in range(int(table["from"]), int(table["to"]) + 1, int(table.get("step", 1))):
                    for ruleset in table["rulesets"]:
                        self._add_sense(spell(code, ruleset, number), table["sense"], number)

    def _add(self, phrase: str, role: str | None) -> list[Term]:
        """Adds the phrase as written and without its apostrophes."""
        bit = constant("role", role) if role else 0
        self._roles[phrase] |= bit
        added = []
        for spelling in dict.fromkeys([phrase, phrase.replace("'", "")]):
            *beginnings, key = keys_of(spelling)
            for beginning in beginnings:
                self._terms[beginning].roles |= lib.RNNLU_TERM_CONTINUES
            self._terms[key].roles |= bit
            added.append(self._terms[key])
        return added

    def _add_sense(self, phrase: str, sense: str, value: int) -> None:
        self.with_sense[sense].append(phrase)
        for term in self._add(phrase, ROLE_OF_SENSE.get(sense)):
            kind = constant("sense", sense)
            if sense in MODIFIERS:
                term.senses[kind] = term.senses.get(kind, 0) | value
            elif term.senses.setdefault(kind, value) != value:
                raise DataError(f"the term {phrase!r} has two values as a {sense}")

    def phrases(self, role: int) -> list[str]:
        return [phrase for phrase, roles in self._roles.items() if roles & role]

    def section(self) -> bytes:
        bucket_count = 1 << (len(self._terms) // TERMS_A_BUCKET).bit_length()
        sizes = [0] * bucket_count
        terms: list[list[int]] = []
        senses: list[dict[str, int]] = []
        places: dict[tuple[tuple[int, int], ...], int] = {(): 0}
        for key in sorted(self._terms, key=lambda key: (key % bucket_count, key)):
            chain = tuple(sorted(self._terms[key].senses.items()))
            if chain not in places:
                places[chain] = len(senses) + 1
                senses += [{"kind": kind, "value": value, "more": kind != chain[-1][0]} for kind, value in chain]
            terms.append([key, self._terms[key].roles, places[chain]])
            sizes[key % bucket_count] += 1
        header = {
            "term_count": len(terms),
            "sense_count": len(senses),
            "bucket_count": bucket_count,
            "decimal_mark": ord(self._settings["decimal_mark"]),
            "group_mark": ord(self._settings.get("group_mark", "\0")),
            "shortest_compound": int(self._settings.get("shortest_compound", 0)),
            "spoken_times": any(
                sense["kind"] in (lib.RNNLU_SENSE_HALF_DAY, lib.RNNLU_SENSE_DAY_PART) for sense in senses
            ),
        }
        section = pack("rnnlu_language_header *", header) + pack("rnnlu_term[]", terms) + pack("rnnlu_sense[]", senses)
        section += pack("uint16_t[]", [0, *accumulate(sizes)])
        return section + bytes(-len(section) % 4)
