"""The scope classifier: whether a sentence asks for a command, or for one of the everyday requests around it.

"Anything else" is no one direction in the tagger's states, so a single class for it is easily outscored. Here it is a
class for each neighbouring request, which the pretrained tagger knows already. Only the commands are fitted.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.special import logsumexp

from pyrnnlu._core import lib
from pyrnnlu.train.augment.corpus import Corpus
from pyrnnlu.train.recipe import Recipe
from pyrnnlu.train.schema import Schema
from pyrnnlu.train.tagger.layers import Parameters, affine
from pyrnnlu.train.tagger.pretraining import PretrainedTagger
from pyrnnlu.train.translator import maxent
from pyrnnlu.train.translator.experts import TrainingSet

MOST_NEIGHBOURS, SIZE_SHARE = lib.RNNLU_OUTPUTS, 0.05
MOST_COVERAGE = 0.9  # a fuller corpus shows by itself where its commands end
STRENGTH, ITERATIONS, MOST_ROWS = 0.25, 30, 8000


@dataclass
class Scope:
    neighbours: Parameters  # from the pooled states
    commands: Parameters  # likewise; commands that mean the same share a column
    columns: list[int]  # each command's


def blank_scope(schema: Schema, corpus: Corpus, recipe: Recipe, tagger: PretrainedTagger | None) -> Scope | None:
    """One that knows nothing, of the size that it will have; None if the model is to have none."""
    if not tagger or corpus.coverage > MOST_COVERAGE:
        return None
    meanings, width = dict[str, int](), len(tagger.layers["requests"]["weights"])
    columns = [meanings.setdefault(command.meaning, len(meanings)) for command in schema.commands]
    count = min(int(recipe.size * SIZE_SHARE / width), MOST_NEIGHBOURS, len(other_requests(corpus, tagger)))
    neighbours, commands = (
        {"weights": np.zeros((width, outputs)), "bias": np.zeros(outputs)}
        for outputs in (count - count % lib.RNNLU_BLOCK, len(meanings))
    )
    return Scope(neighbours, commands, columns) if count >= lib.RNNLU_BLOCK else None


def other_requests(corpus: Corpus, tagger: PretrainedTagger) -> np.ndarray:
    """The tagger's groups that ask for none of the commands."""
    names = {corpus.bank.groups[group].name for group in corpus.other_groups}
    return np.flatnonzero([name in names for name in tagger.groups])


def thinned(weights: np.ndarray, commands: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """At most MOST_ROWS rows, evenly from each command, and weights that make up for the others."""
    order = np.argsort(commands, kind="stable")
    count = min(len(order), MOST_ROWS)
    rows = order[np.arange(count) * len(order) // count]
    return rows, weights[rows] * np.float32(len(order) / count)


def fit_scope(blank: Scope, corpus: Corpus, tagger: PretrainedTagger, data: TrainingSet) -> Scope:
    sharing = (np.ones(len(blank.columns), np.float32), (np.arange(len(blank.columns)), blank.columns))
    rows, weights = thinned(data.weights, data.targets @ np.arange(len(blank.columns)))
    states, count = data.states(rows), len(blank.neighbours["bias"])
    targets = (data.targets[rows] @ sparse.csr_array(sharing)).toarray() * weights[:, None]

    requests, others = tagger.layers["requests"], other_requests(corpus, tagger)
    centres = targets[:, 1:].T @ states / np.maximum(targets[:, 1:].sum(0), 1e-9)[:, None]
    ranks = np.argsort(np.argsort(-affine(requests, centres)[:, others], kind="stable")).min(0)
    nearest = others[np.argsort(ranks, kind="stable")[:count]]
    neighbours = {name: values[..., nearest] for name, values in requests.items()}

    offsets = np.zeros_like(targets)
    offsets[:, 0] = logsumexp(affine(neighbours, states), 1)
    fitted = maxent.fit(states, None, targets, STRENGTH, offsets=offsets, iterations=ITERATIONS)
    commands = {"weights": fitted.dense - fitted.dense[:, :1], "bias": fitted.bias - fitted.bias[0]}
    return Scope(neighbours, commands, blank.columns)
