"""Fitting the hierarchy. Each node has two maximum-entropy models, whose scores are added: one on the words (sparse
features and the mean embedding) and one on the tagger's states. Fitted as one, the states would leave the words
nothing to learn, since the tagger knows its own training sentences by heart."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import log_softmax, logsumexp

from pyrnnlu.train.recipe import Recipe
from pyrnnlu.train.rows import Encoding, ranges, starts_of
from pyrnnlu.train.schema import Node, Schema
from pyrnnlu.train.translator import maxent
from pyrnnlu.train.translator.maxent import Features, Maxent

USUAL_MIX = np.array([0.6, 0.5, 0.6, 0.5, 0])  # words and states at Level 1; the same below it; DoNothing's handicap
UNCALIBRATED_MIX = np.array([0.9, 0.6, 0.9, 0.6, 0])  # the states know made-up sentences by heart, so count less
CLAIMED = 0.002  # the share of real commands that DoNothing may outscore
EMBEDDING_SCALE = 0.12  # makes the mean embedding about half as long as the sparse features
STATE_DROPOUT = 0.35  # the states of known sentences are cleaner than those of new ones
WORD_STRENGTH, STATE_STRENGTH = 30.0, 0.5


@dataclass
class TrainingSet:
    encoding: Encoding
    targets: sparse.csr_array  # [row, command]
    weights: np.ndarray  # of each row
    embedding_width: int
    distilled: range = range(0)  # the rows that the prior has labelled

    def embeddings(self, rows: np.ndarray) -> np.ndarray:
        return self.encoding.pooled[rows, : self.embedding_width] * EMBEDDING_SCALE

    def states(self, rows: np.ndarray) -> np.ndarray:
        return self.encoding.pooled[rows, self.embedding_width :]

    def features(self, rows: np.ndarray) -> Features:
        starts = self.encoding.feature_starts
        return Features(self.encoding.features[ranges(starts, rows)], starts_of(np.diff(starts)[rows]), True)


def routes(schema: Schema, node: Node) -> sparse.csr_array:
    """[command, child]: the share of a command that goes through each child."""
    below = [[index] for index in node.commands] + [schema.commands_under(schema.nodes[child]) for child in node.nodes]
    commands = np.concatenate(below)
    shares = 1 / np.bincount(commands)[commands]
    children = np.repeat(np.arange(node.width), [len(indices) for indices in below])
    return sparse.csr_array((shares.astype(np.float32), (commands, children)), (len(schema.commands), node.width))


def outsiders(data: TrainingSet, inside: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Rows for the Error class: as many as the node's own, half of them the most like its own."""
    count = max(300, int(inside.sum()))
    others = random.permutation(np.flatnonzero(~inside & (data.weights > 0)))[: 16 * count]
    if len(others) <= count:
        return others
    states = data.encoding.pooled[others]
    likeness = states @ (data.encoding.pooled[inside].mean(0) - states.mean(0))
    return np.union1d(others[np.argsort(-likeness, kind="stable")[: count // 2]], others[: count // 2])


class Experts:
    """The two models of one node."""

    def __init__(self, schema: Schema, node: Node, data: TrainingSet, recipe: Recipe, seed: int) -> None:
        shares = data.targets @ routes(schema, node)
        inside = (shares.sum(1) > 0.2) & (data.weights > 0)
        rows, random = np.flatnonzero(inside), np.random.default_rng(seed)
        if recipe.error_class and node.path:
            rows = np.union1d(rows, outsiders(data, inside, random))
        targets = shares[rows].toarray()
        targets = np.column_stack([targets, np.maximum(1 - targets.sum(1), 0) * recipe.error_class]).astype(np.float32)
        self._data, self._rows, self.is_root = data, rows, not node.path
        self.chooses_packs = self.is_root and len(node.commands) == 1
        self._targets = targets * data.weights[rows, None]
        self._iterations = recipe.iterations
        self.words = self._fit_words(None)
        states = data.states(rows)
        states = states * (random.random(states.shape, np.float32) >= STATE_DROPOUT) / (1 - STATE_DROPOUT)
        self.states = maxent.fit(states, None, self._targets, STATE_STRENGTH, iterations=40)

    def _fit_words(self, start: Maxent | None) -> Maxent:
        inputs = self._data.embeddings(self._rows), self._data.features(self._rows)
        # A sentence that the prior has labelled is made of random words, which are no features worth keeping.
        selecting, iterations = ~np.isin(self._rows, self._data.distilled), self._iterations * (5 if start else 8) // 8
        return maxent.fit(
            *inputs, self._targets, WORD_STRENGTH, rarity=1, start=start, selecting=selecting, iterations=iterations
        )

    def prune(self, kept: np.ndarray) -> None:
        if not kept.all():
            self.words = self._fit_words(self.words.keeping(kept))

    def scores(self, data: TrainingSet, features: Features) -> np.ndarray:
        """[expert, row, child]"""
        rows = np.arange(len(data.weights))
        return np.stack([self.words.scores(data.embeddings(rows), features), self.states.scores(data.states(rows))])

    def mixed(self, mix: np.ndarray) -> Maxent:
        """One model over the whole sentence vector."""
        words, states = (
            model.times(weight)
            for model, weight in zip((self.words, self.states), mix[:2] if self.is_root else mix[2:4], strict=True)
        )
        words.dense, words.bias = (
            np.concatenate([words.dense * EMBEDDING_SCALE, states.dense]),
            words.bias + states.bias,
        )
        words.bias[0] -= mix[4] * self.is_root
        return words


def command_scores(schema: Schema, scores: list[np.ndarray]) -> np.ndarray:
    """[row, command] log-probabilities from each node's scores, with nothing skipped."""
    totals = np.full((len(scores[0]), len(schema.commands)), -1e4)
    reached = {0: np.zeros((len(totals), 1))}
    for index, node in enumerate(schema.nodes):
        chances = reached[index] + log_softmax(scores[index], axis=1)
        totals[:, node.commands] = np.logaddexp(totals[:, node.commands], chances[:, : len(node.commands)])
        reached |= {child: chances[:, [len(node.commands) + at]] for at, child in enumerate(node.nodes)}
    return totals


def learn_mix(schema: Schema, experts: list[Experts], held_out: TrainingSet) -> np.ndarray:
    """The weights of the two kinds of model under which unseen sentences are likeliest, and DoNothing's handicap."""
    features = held_out.features(np.arange(len(held_out.weights)))
    scores = [expert.scores(held_out, features) for expert in experts]
    rows, commands = held_out.targets.nonzero()
    rows, commands = rows[commands > 0], commands[commands > 0]

    def totals_with(mix: np.ndarray) -> np.ndarray:
        return command_scores(
            schema, [np.tensordot(mix[2:4] if index else mix[:2], both, 1) for index, both in enumerate(scores)]
        )

    def loss(mix: np.ndarray) -> float:
        totals = totals_with(mix)[rows]
        chances = totals[np.arange(len(rows)), commands] - logsumexp(totals[:, 1:], axis=1)
        # A wrong label costs only so much, and a few rows move the mix only so far.
        return -np.logaddexp(chances, -9).sum() + 40 * np.square(mix - USUAL_MIX[:4]).sum()

    mix = minimize(
        loss, USUAL_MIX[:4], method="L-BFGS-B", bounds=[(0.05, 2)] * 4, options={"maxiter": 15, "eps": 1e-3}
    ).x
    # The made-up negatives are the only rows rich in rare words, so DoNothing would claim every unusual command.
    totals = totals_with(mix)[rows]
    lead = (totals[:, 0] - totals[:, 1:].max(1))[totals[:, 1:].argmax(1) + 1 == commands]
    return np.append(mix, max(np.quantile(lead, 1 - CLAIMED - 1 / len(lead)), 0) if len(lead) > 2 else 0)
