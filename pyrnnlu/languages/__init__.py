"""Languages are data: a folder here holds one's terms, its ways to say values, and material for training."""

import re
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path
from random import Random
from typing import Any

import yaml

from pyrnnlu._core import lib
from pyrnnlu.languages.numbers import number_terms
from pyrnnlu.languages.reading import ValueReader, tokenize
from pyrnnlu.languages.speech import Bounds, Speaker, speech_of_terms
from pyrnnlu.languages.terms import Terms, constant
from pyrnnlu.languages.units import SECONDS_IN, UNITS

FOLDER = Path(__file__).parent
NUMBERS_ONLY = "und"  # BCP 47 for an undetermined language
MATERIAL = (
    *("openers", "closers", "hesitations", "requests", "articles", "negations", "reports", "statements"),
    *("chatter", "noise", "texts", "names", "nouns", "synonyms", "opposites", "mishearings", "leads", "particles"),
    *("questions", "topics", "other_acts", "reversing_prefixes"),
)


def read_yaml(path: Path) -> dict[str, Any]:
    """Every scalar stays a string, so that "on" and "no" are words."""
    return yaml.load(path.read_text(encoding="utf-8"), getattr(yaml, "CBaseLoader", yaml.BaseLoader))


class Language:
    def __init__(self, code: str, fillers: Sequence[str] = ()) -> None:
        self.code = code
        known = code.isalpha() and (FOLDER / code / "terms.yaml").is_file()
        self._folder = FOLDER / (code if known else NUMBERS_ONLY)
        self._own = read_yaml(self._folder / "terms.yaml")
        numbers = {} if "spelled" in self._own else number_terms(code, "scale" not in self._own.get("senses", {}))
        added = {"senses": {"courtesy": fillers}}
        self._terms = Terms(code, read_yaml(FOLDER / "symbols.yaml"), numbers, self._own, added)
        self.section = self._terms.section()

    def with_fillers(self, phrases: Sequence[str]) -> "Language":
        """The language in which these phrases may be passed over too, unless they are too long for a term."""
        short = [phrase for phrase in phrases if 0 < tokenize(phrase).count <= lib.RNNLU_LONGEST_TERM]
        new = [phrase for phrase in short if phrase not in self.with_sense("courtesy")]
        return Language(self.code, new) if new else self

    def phrases(self, role: int) -> list[str]:
        """The terms that have any of these RNNLU_ROLE bits, as the data spells them."""
        return self._terms.phrases(role)

    def words(self, role: str) -> set[str]:
        """The terms of one word that have a role, such as "pronoun", in lower case."""
        return {phrase.casefold() for phrase in self.phrases(constant("role", role)) if phrase.isalpha()}

    @property
    def value_phrases(self) -> list[str]:
        """The terms that can be part of a number, a time or a date."""
        return [phrase for sense, own in self._terms.with_sense.items() if sense != "courtesy" for phrase in own]

    def with_sense(self, sense: str) -> list[str]:
        """The terms that have a sense, such as "hesitation"."""
        return self._terms.with_sense.get(sense, [])

    def say(self, kind: str, random: Random, bounds: Bounds | None = None, whole: bool = False) -> str:
        """A random way to say a value. Bounds hold for every kind but times and dates."""
        return self._speaker.say(kind, random, bounds, whole)

    @cached_property
    def material(self) -> dict[str, list[str]]:
        """Model-written words and sentences for the trainer's augmentation; a list may be empty."""
        paths = {name: self._folder / "material" / f"{name}.txt" for name in MATERIAL}
        short = read_yaml(path) if (path := self._folder / "material.yaml").is_file() else {}
        return {
            name: path.read_text("utf-8").splitlines() if path.is_file() else short.get(name, [])
            for name, path in paths.items()
        }

    @cached_property
    def values(self) -> ValueReader:
        """The core's reader of this language's numbers, times and dates."""
        return ValueReader(self.section)

    @cached_property
    def _speaker(self) -> Speaker:
        speech = speech_of_terms(
            self.code, read_yaml(FOLDER / NUMBERS_ONLY / "speech.yaml"), self._own.get("senses", {})
        )
        if (path := self._folder / "speech.yaml").is_file() and self._folder.name != NUMBERS_ONLY:
            speech = {key: speech[key] | part for key, part in read_yaml(path).items()}
        return Speaker(self.code, speech, self.values)


_load = cache(Language)


def load(code: str) -> Language:
    """The language of a code such as "en" or "en-GB". One without a folder reads only numbers."""
    return _load(re.split("[-_]", code.strip().lower())[0])


@cache
def unit_names() -> dict[str, str]:
    """The key in UNITS for each way to write a unit in a project file: the key itself, or any English word for it."""
    senses = read_yaml(FOLDER / "en" / "terms.yaml")["senses"]
    times = {unit: senses["unit"][str(seconds)] for unit, seconds in SECONDS_IN.items()}
    words = {word: unit for unit, words in (senses["measure"] | times).items() for word in words}
    return {unit: unit for unit in UNITS} | words
