"""Which words a model knows: each has an embedding from the prior, a learned row, or both."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pyrnnlu._core import lib
from pyrnnlu.train.prior import Prior
from pyrnnlu.train.recipe import Recipe
from pyrnnlu.train.rows import Reader, Tokens

NIBBLE_STEP = 0.335  # of a standard deviation: the best even step for 16 levels of a normal variable
NIBBLE_ZERO = 7.5
MOST_WEIGHT = 63


@dataclass
class Lexicon:
    keys: np.ndarray  # sorted
    rows: np.ndarray  # 0: none of its own
    weights: np.ndarray  # in the sentence's mean embedding; 0: no embedding
    flags: np.ndarray
    embeddings: np.ndarray  # [word, embedding_width] nibbles
    mark_rows: np.ndarray
    row_count: int

    def find(self, keys: np.ndarray) -> np.ndarray:
        """Each key's entry, or -1."""
        places = np.minimum(np.searchsorted(self.keys, keys), len(self.keys) - 1)
        return np.where(self.keys[places] == keys, places, -1)


class Axes(NamedTuple):
    """From the prior's vectors to embeddings."""

    mean: np.ndarray
    matrix: np.ndarray

    def project(self, vectors: np.ndarray) -> np.ndarray:
        projected = (vectors - self.mean) @ self.matrix
        projected /= projected.std(1, keepdims=True) + 1e-9
        return np.clip(np.floor(projected / NIBBLE_STEP + 8), 0, 15).astype(np.uint8)


def main_axes(prior: Prior, width: int) -> Axes:
    """Those of the general words, turned so that each is equally wide; they depend on the prior alone."""
    general = prior.common[:10_000].astype(np.float64)
    axes = np.linalg.eigh(np.cov(general, rowvar=False))[1][:, ::-1][:, :width]
    turn = np.linalg.qr(np.random.default_rng(0).standard_normal((width, width)))[0][: axes.shape[1]]
    return Axes(general.mean(0), axes * np.sign(axes.sum(0)) @ turn)


def occurrences(keys: np.ndarray, among: np.ndarray) -> np.ndarray:
    among = np.sort(among)
    return np.searchsorted(among, keys, "right") - np.searchsorted(among, keys)


def rarity(words: Tokens, keys: np.ndarray) -> np.ndarray:
    """Inverse document frequency as a weight of 1 to 63."""
    in_rows = np.unique(words.row_of.astype(np.uint64) << np.uint64(32) | words.table["key"]).astype(np.uint32)
    share = np.maximum(occurrences(keys, in_rows) / len(words.rows), 0.002)
    return np.round(MOST_WEIGHT * (1 - np.log(share)) / (1 - np.log(0.002))).astype(np.uint8)


def opening_flags(words: Tokens, keys: np.ndarray) -> np.ndarray:
    """Marks the words that often begin a command, outside any slot."""
    real = np.array([row.command > 0 for row in words.rows], bool)
    firsts = words.starts[:-1][real & (np.diff(words.starts) > 0)]
    first = occurrences(keys, words.table["key"][firsts[words.tags[firsts] <= 0]])
    total = occurrences(keys, words.table["key"][real[words.row_of]])
    return np.where((first > 0) & (first >= 0.2 * total), lib.RNNLU_OPENS_SENTENCES, 0).astype(np.uint8)


def uncommon_flags(reader: Reader, prior: Prior | None, keys: np.ndarray) -> np.ndarray:
    """Marks the words that only the data has, so that a name misspelled for training is not taken for a real word."""
    common = [key[0] for key in reader.keys(prior.general[0]) if len(key) == 1] if prior else keys
    return np.where(np.isin(keys, common), 0, lib.RNNLU_NO_COMMON_WORD).astype(np.uint8)


def by_use(words: Tokens) -> tuple[np.ndarray, np.ndarray]:
    """The keys, most used first, and their uses. Made-up sentences count for little."""
    keys, inverse = np.unique(words.table["key"], return_inverse=True)
    written = np.array([row.command > 0 or row.origin >= 0 for row in words.rows], bool)
    uses = np.bincount(inverse, np.where(written[words.row_of], 1, 0.05), len(keys))
    order = np.argsort(-uses, kind="stable")
    return keys[order], uses[order]


def with_general_words(reader: Reader, prior: Prior, spelled: dict[int, str], count: int) -> dict[int, str]:
    """Adds the general words that are commonest, or closest to the data's own."""
    general, vectors = prior.general
    own, centred = prior.word_vectors(list(spelled.values())[:2000]) - (mean := vectors.mean(0)), vectors - mean
    own /= np.linalg.norm(own, axis=1, keepdims=True)
    nearness = np.concatenate([(some @ own.T).max(1) for some in np.array_split(centred, 32)])  # each fits the cache
    nearness /= np.linalg.norm(centred, axis=1)
    order = np.argsort(0.12 * np.log(200 + np.arange(len(general))) - nearness, kind="stable")
    spelled, keys = dict(spelled), reader.keys(general)
    for index in order.tolist():
        if len(spelled) < count and len(keys[index]) == 1:
            spelled.setdefault(keys[index][0], general[index])
    return spelled


def build_lexicon(
    reader: Reader, words: Tokens, prior: Prior | None, axes: Axes | None, recipe: Recipe, invented: list[int]
) -> Lexicon:
    """The `invented` keys stay unknown, like the names that they stand for."""
    used, uses = by_use(words)
    real = ~np.isin(used, invented)
    used, uses = used[real], uses[real]
    with_rows = used[uses >= (1 if len(used) < recipe.word_rows else 2)][: recipe.word_rows]
    written = words.spelled()
    spelled = {
        key: written[key]
        for key in used[: max(recipe.words, len(with_rows)) if prior else max(len(with_rows), 1)].tolist()
    }
    if prior:
        spelled = with_general_words(reader, prior, spelled, recipe.words)
    keys = np.array(sorted(spelled), np.uint32)
    embeddings, weights = np.zeros((len(keys), 0), np.uint8), np.zeros(len(keys), np.uint8)
    if prior:
        axes = axes or main_axes(prior, recipe.meaning_width)
        embeddings = axes.project(prior.word_vectors([spelled[key] for key in keys.tolist()]))
        weights = rarity(words, keys)

    marks = np.setdiff1d(words.table["marks"], [0])
    first_mark_row = lib.RNNLU_SPELLING_ROWS + recipe.spelling_rows
    mark_rows, rows = np.zeros(marks.max(initial=0) + 1, np.uint16), np.zeros(len(keys), np.uint16)
    mark_rows[marks] = first_mark_row + np.arange(len(marks))
    rows[np.searchsorted(keys, with_rows)] = first_mark_row + len(marks) + np.arange(len(with_rows))
    count = first_mark_row + len(marks) + len(with_rows)
    flags = opening_flags(words, keys) | uncommon_flags(reader, prior, keys)
    return Lexicon(keys, rows, weights, flags, embeddings, mark_rows, count)


def extend_lexicon(
    lexicon: Lexicon, words: Tokens, new: Tokens, prior: Prior | None, axes: Axes | None, most: int
) -> Lexicon:
    """Gives an embedding to the `new` words that are most used; what the model knew stays as it is."""
    spelled, used = new.spelled(), by_use(new)[0]
    added = used[lexicon.find(used) < 0][: min(most, 0xFFFF - len(lexicon.keys))]
    blank, width = np.zeros(len(added), np.uint8), lexicon.embeddings.shape[1]
    embeddings, weights = np.zeros((len(added), width), np.uint8), blank
    if prior and len(added):
        embeddings = (axes or main_axes(prior, width)).project(
            prior.word_vectors([spelled[key] for key in added.tolist()])
        )
        weights = rarity(words, added)
    order = np.argsort(np.concatenate([lexicon.keys, added]))
    keys, rows, weights, embeddings, uncommon = (
        np.concatenate(pair)[order]
        for pair in [
            (lexicon.keys, added),
            (lexicon.rows, blank),
            (lexicon.weights, weights),
            (lexicon.embeddings, embeddings),
            (lexicon.flags & lib.RNNLU_NO_COMMON_WORD, blank),
        ]
    )
    flags = opening_flags(words, keys) | uncommon
    return Lexicon(keys, rows, weights, flags, embeddings, lexicon.mark_rows, lexicon.row_count)
