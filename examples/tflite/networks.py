"""Runs what `pyrnnlu export --target tflite` wrote: from a sentence to its command and each word's tag."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from pyrnnlu.export.decisions import Decision, model_tags
from pyrnnlu.export.tflite_tables import ZERO, Tables, Words, network_name

try:
    from ai_edge_litert.interpreter import Interpreter
except ModuleNotFoundError:
    from tflite_runtime.interpreter import Interpreter

BIT = 64  # scores are base-2 logarithms times this
FORBIDDEN = -128  # as a preference


class Choice(NamedTuple):
    score: float
    command: int
    node: int
    child: int


def best_tags(scores: np.ndarray) -> list[int]:
    """Viterbi over [word, tag], where a slot goes on only after it began."""
    inside, starts = np.full(scores.shape[1] // 2, -np.inf), np.zeros(scores.shape[1] // 2, int)
    endings = []  # of the best path up to each word: its last span's first tag and first word
    for at, word in enumerate(scores):
        begin, go_on = word[1::2], word[2::2] + inside
        starts, inside = np.where(begin >= go_on, at, starts), np.maximum(begin, go_on)
        slot = int(inside.argmax())
        endings.append((2 * slot + 1, starts[slot]) if inside[slot] > word[0] else (0, at))
        inside = inside - max(inside[slot], word[0])
    tags: list[int] = []
    while left := len(scores) - len(tags):
        tag, start = endings[left - 1]
        tags = [tag, *[tag + 1] * (left - 1 - start), *tags]
    return tags


class Networks:
    def __init__(self, folder: Path) -> None:
        self.tables = Tables.load(folder)
        self._tagger, self._search, self._nodes = (self.tables.hierarchy[key] for key in ("tagger", "search", "nodes"))
        self._open = cache(lambda name: Interpreter(str(folder / f"{name}.tflite")).get_signature_runner())

    def _run(self, name: str, **inputs: Any) -> dict[str, np.ndarray]:
        outputs = self._open(name)(**{key: np.asarray(x, np.float32).reshape(1, -1) for key, x in inputs.items()})
        return {key: values[0] for key, values in outputs.items()}

    def _embed(self, words: Words) -> np.ndarray:
        inputs = []
        for rows, meaning, adds in zip(words.rows, words.meanings, words.adds_meaning, strict=True):
            prior = {"meaning": meaning, "has_meaning": adds} if meaning.size else {}
            inputs.append(self._run("embedding", rows=rows, **prior)["input"])
        return np.array(inputs)

    def _read_forward(self, inputs: np.ndarray) -> tuple[np.ndarray, list[int]]:
        behind, ahead = self._tagger["behind"], self._tagger["ahead"]
        padded = np.pad(inputs, [(behind, ahead), (0, 0)], constant_values=ZERO)
        states, online = [np.full(self._tagger["forward_width"], ZERO)], []
        for at in range(len(inputs)):
            step = self._run("forward", window=padded[at : at + behind + 1 + ahead], state=states[-1])
            states.append(step["next"])
            online.append(int(step["scores"].argmax()) if "scores" in step else 0)
        return np.hstack([inputs, states[1:]]), online

    def _read_backward(self, words: np.ndarray) -> np.ndarray:
        if not self._tagger["backward_width"]:
            return words
        states = [np.full(self._tagger["backward_width"], ZERO)]
        for word in words[::-1]:
            own, forward = np.split(word, [-self._tagger["forward_width"]])
            states.append(self._run("backward", input=own, forward=forward, state=states[-1])["next"])
        return np.hstack([words, states[:0:-1]])

    def _score_children(self, node: int, vector: np.ndarray, features: list[int]) -> np.ndarray:
        """Log-probabilities. The last score, of the Error class, only lowers the others."""
        name = network_name("translator", node)
        dense = self._run(name, vector=vector)["scores"]
        scores = dense + self.tables.sparse_scores(name, features, len(dense)) / np.sqrt(len(features))
        return scores[:-1] - BIT * np.logaddexp2.reduce(scores / BIT)

    def _translate(self, vector: np.ndarray, features: list[int]) -> Choice:
        """Best first: a category that cannot win is never run."""
        waiting, tried, best = {0: 0.0}, 0, Choice(-np.inf, 0, 0, 0)
        while waiting and tried < self._search["top_k"] and max(waiting.values()) > best.score:
            node = max(waiting, key=waiting.__getitem__)
            above, children = waiting.pop(node), self._nodes[node]["children"]
            if node and above >= self._search["skip"]:
                waiting.clear()
            for place, score in enumerate(above + self._score_children(node, vector, features)):
                if "node" in children[place]:
                    waiting[children[place]["node"]] = score
                elif score > best.score:
                    best = Choice(score, children[place]["command"], node, place)
            tried += any(child.get("command") for child in children)
        return best

    def _tag(self, choice: Choice, states: np.ndarray, features: list[list[int]]) -> list[int]:
        name, slots = network_name("slots", choice.node), self._nodes[choice.node]["slots"]
        if not slots:
            return [0] * len(states)
        quarters = self.tables.arrays[f"{name}/preferences"][choice.child]
        dense = np.array([self._run(name, vector=state)["scores"] for state in states])
        sparse = np.floor([self.tables.sparse_scores(name, of_word, len(quarters)) for of_word in features])
        return model_tags(
            best_tags(dense + sparse + np.where(quarters == FORBIDDEN, -np.inf, quarters / 4 * BIT)), slots
        )

    def decide(self, words: Words) -> Decision:
        if not words.spans:
            return Decision(0, 0, 0, [], [])
        states, online = self._read_forward(self._embed(words))
        states = self._read_backward(states)
        of_sentence, of_words = self.tables.features(words, online)
        choice = self._translate(np.hstack([words.mean_meaning(), states.max(0)]), of_sentence)
        tags = online if self._tagger["online_only"] else self._tag(choice, states, of_words)
        return Decision(choice.command, choice.node, choice.child, online, tags)
