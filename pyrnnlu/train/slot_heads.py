"""Each pack's slot head: the tagger's own final layer, plus a sparse model of the words around each word."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pyrnnlu.train import maxent
from pyrnnlu.train.layers import Parameters
from pyrnnlu.train.maxent import Features, Maxent
from pyrnnlu.train.rows import Encoding, Words, as_real, ranges, starts_of
from pyrnnlu.train.schema import Node, Schema
from pyrnnlu.train.tagger import allowed_tags


class SlotMix(NamedTuple):
    """What is added to the final layer's scores."""

    sparse: float
    online: float = 0  # helps where a slot shows by the words before it, and harms where it shows only later


@dataclass
class SlotScores:
    dense: Parameters | None  # None: the tagger's final layer serves
    sparse: Maxent
    preferences: np.ndarray  # [child, tag]


class SlotHead:
    """Without the tagger's `parameters`, as in an update, the dense part is fitted to its frozen states."""

    def __init__(
        self,
        schema: Schema,
        node: Node,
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
        self._preferences[: len(node.commands)] = allowed_tags(schema)[node.commands][:, node.tags]
        self._online: Parameters = {"weights": 0, "bias": 0}
        if parameters:
            self._dense = {name: values[..., node.tags] for name, values in parameters["final"].items()}
            online = {name: values[..., node.tags] for name, values in parameters["online"].items()}
            inputs, backward = parameters["rows"].shape[1], len(parameters["back_recurrent"]["weights"])
            if inputs + len(online["weights"]) + backward == len(self._dense["weights"]):  # it reads only the state
                self._online = online | {"weights": np.pad(online["weights"], [(inputs, backward), (0, 0)])}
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
        dense = {name: values + mix.online * self._online[name] for name, values in self._dense.items()}
        return SlotScores(None if shared_layer else dense, words, self._preferences + words.bias - words.bias[0])
