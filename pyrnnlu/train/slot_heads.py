"""Each pack's slot head: the tagger's own final layer, plus a sparse model of the words around each word."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pyrnnlu.train import maxent
from pyrnnlu.train.layers import Parameters, affine
from pyrnnlu.train.maxent import Features, Maxent
from pyrnnlu.train.rows import Encoding, Words, as_real, ranges, starts_of
from pyrnnlu.train.schema import MOST_SLOTS, Node

LEAST_SCORE = 0.1  # a weight that the mix makes smaller is not worth its time
LEAST_LEAD, SPARE_LEAD = 7.0, 2.0  # bits


class SlotMix(NamedTuple):
    """What is added to the final layer's scores."""

    sparse: float
    online: float = 0  # helps where a slot shows by the words before it, and harms where it shows only later


@dataclass
class SlotScores:
    dense: Parameters | None  # None: the tagger's final layer serves
    sparse: Maxent
    preferences: np.ndarray  # [child, tag]
    sure_outside: float = 0  # see rnnlu_pack; in bits


def columns(layer: Parameters, tags: np.ndarray) -> Parameters:
    return {name: values[..., tags] for name, values in layer.items()}


def online_on_states(parameters: Parameters) -> Parameters | None:
    """The online layer, widened to take all of a word's states; None if it reads the window too."""
    inputs, backward = parameters["rows"].shape[1], len(parameters["back_recurrent"]["weights"])
    weights = np.pad(parameters["online"]["weights"], [(inputs, backward), (0, 0)])
    return parameters["online"] | {"weights": weights} if len(weights) == len(parameters["final"]["weights"]) else None


def safe_lead(online: Parameters, in_slots: np.ndarray) -> float:
    """A lead of the online tag "no slot" that words in slots do not reach, so that the core can pass over a word."""
    scores = affine(online, as_real(in_slots[:: 1 + len(in_slots) // 20_000])) / np.log(2)
    leads = np.append(scores[:, 0] - scores[:, 1 : 1 + 2 * MOST_SLOTS].max(1), 0)
    return max(LEAST_LEAD, float(np.quantile(leads, 0.999)) + SPARE_LEAD)


class SlotHead:
    """Without the tagger's `parameters`, as in an update, the dense part is fitted to its frozen states."""

    def __init__(
        self,
        node: Node,
        allowed: np.ndarray,
        words: Words,
        chosen: np.ndarray,
        encoding: Encoding,
        parameters: Parameters | None,
    ) -> None:
        assert encoding.states is not None and encoding.slot_features is not None
        own = np.isin([row.command if row.spans is not None else -1 for row in words.rows], node.commands)
        taken = ranges(words.starts, np.flatnonzero(own & chosen))
        self._targets = (words.tags[taken, None] == node.tags).astype(np.float32)
        features = encoding.slot_features[taken]
        self._features = Features(features[features > 0], starts_of((features > 0).sum(1)), False)
        self.words = self._fit_words(None)
        self._preferences = np.zeros((node.width, len(node.tags)), np.float32)
        self._preferences[: len(node.commands)] = allowed[node.commands][:, node.tags]
        self._online: Parameters = {"weights": 0, "bias": 0}
        self._sure_outside = 0.0
        if parameters:
            self._dense = columns(parameters["final"], node.tags)
            if online := online_on_states(parameters):
                self._online = columns(online, node.tags)
                if max(node.slots) < MOST_SLOTS:  # the online tags know them all
                    self._sure_outside = safe_lead(online, encoding.states[taken[words.tags[taken] > 0]])
            self._preferences[: len(node.commands)] += parameters["preferences"][node.commands][:, node.tags]
        else:
            fitted = maxent.fit(as_real(encoding.states[taken]), None, self._targets, 1.0)
            self._dense = {"weights": fitted.dense, "bias": fitted.bias}

    def _fit_words(self, start: Maxent | None) -> Maxent:
        no_states = np.zeros((len(self._targets), 0), np.float32)
        return maxent.fit(no_states, self._features, self._targets, 5.0, start=start, iterations=15 if start else 30)

    def prune(self, kept: np.ndarray) -> None:
        if not kept.all():
            self.words = self._fit_words(self.words.keeping(kept))

    def scores(self, shared_layer: bool, mix: SlotMix) -> SlotScores:
        words = self.words.times(mix.sparse * bool(len(self.words.keys)))
        words = words.keeping(np.abs(words.weights) >= LEAST_SCORE)
        dense = {name: values + mix.online * self._online[name] for name, values in self._dense.items()}
        preferences = self._preferences + words.bias - words.bias[0]
        return SlotScores(None if shared_layer else dense, words, preferences, self._sure_outside)
