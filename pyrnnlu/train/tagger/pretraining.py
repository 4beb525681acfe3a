"""Taggers that have already learned to tell the requests of a language's bank apart. tools/pretrain.py makes them."""

from __future__ import annotations

import io
import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from pyrnnlu._core import lib
from pyrnnlu.languages.requests import FOLDER
from pyrnnlu.train.prior import Prior
from pyrnnlu.train.recipe import Recipe
from pyrnnlu.train.tagger.layers import Parameters
from pyrnnlu.train.tagger.lexicon import Axes, Lexicon

INNER_LAYERS = ("projection", "input", "recurrent", "back_input", "back_recurrent")


def path_of(language: str, recipe: Recipe) -> Path:
    widths = recipe.meaning_width, recipe.input_width, recipe.forward_width, recipe.backward_width
    shape = "-".join(map(str, [recipe.cell, recipe.behind, recipe.ahead, *widths]))
    return FOLDER / language / "taggers" / f"{shape}.npz"


@dataclass
class PretrainedTagger:
    """No word has a row of its own in it, so that it treats those that the bank lacks like all others."""

    prior: str  # its fingerprint
    axes: Axes
    layers: Parameters  # the INNER_LAYERS, and "requests", from the pooled states to the bank's groups
    rows: np.ndarray  # up to the last spelling row, then one for each mark of a value
    groups: list[str]
    stamp: int = 0  # tells it from the same file of another release

    @property
    def spelling_rows(self) -> int:
        """With none, it suits a model with any number."""
        return len(self.rows) - lib.RNNLU_SPELLING_ROWS - lib.RNNLU_MARK_ENTITIES

    def start(self, parameters: Parameters, lexicon: Lexicon) -> Parameters:
        """The parameters with what it has learned."""
        rows, marks = parameters["rows"].copy(), np.flatnonzero(lexicon.mark_rows[: lib.RNNLU_MARK_ENTITIES])
        first_mark = lib.RNNLU_SPELLING_ROWS + self.spelling_rows
        rows[:first_mark], rows[lexicon.mark_rows[marks]] = self.rows[:first_mark], self.rows[first_mark + marks]
        return parameters | {name: self.layers[name] for name in INNER_LAYERS} | {"rows": rows}

    def as_bytes(self) -> bytes:
        """Each matrix is kept as bytes, with a step for each column."""
        matrices = {name: layer["weights"] for name, layer in self.layers.items()}
        arrays = {f"{name}_bias": layer["bias"] for name, layer in self.layers.items()}
        for name, matrix in (matrices | {"rows": self.rows, "axes": self.axes.matrix}).items():
            arrays[f"{name}_steps"] = steps = (np.abs(matrix).max(0) / 127).astype(np.float32)
            arrays[name] = np.round(matrix / steps).astype(np.int8)
        content = io.BytesIO()
        np.savez_compressed(content, prior=self.prior, groups="\n".join(self.groups), mean=self.axes.mean, **arrays)
        return content.getvalue()


def load_pretrained(language: str, recipe: Recipe, prior: Prior | None) -> PretrainedTagger | None:
    """The one for this language, shape and prior, if the package has it."""
    if not (recipe.pretrained and prior and language.isalpha() and (path := path_of(language, recipe)).exists()):
        return None
    content = path.read_bytes()
    stored = np.load(io.BytesIO(content))
    if str(stored["prior"]) != prior.fingerprint:
        return None

    def matrix(name: str) -> np.ndarray:
        return stored[name] * stored[f"{name}_steps"]

    layers = {name: {"weights": matrix(name), "bias": stored[f"{name}_bias"]} for name in (*INNER_LAYERS, "requests")}
    axes, groups = Axes(stored["mean"], matrix("axes")), str(stored["groups"]).splitlines()
    tagger = PretrainedTagger(prior.fingerprint, axes, layers, matrix("rows"), groups, zlib.crc32(content))
    return (
        None if "spelling_rows" in recipe.chosen and tagger.spelling_rows not in (0, recipe.spelling_rows) else tagger
    )
