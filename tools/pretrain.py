"""Pretrains the taggers that a language lacks on its request bank, one for each usual shape, into the package.

Each learns to name each sentence's request, to give the prior's vector of the sentence, and to find the values.
"""

import argparse
from dataclasses import replace
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from scipy import sparse
from tqdm import tqdm

from pyrnnlu import languages
from pyrnnlu._core import lib
from pyrnnlu.data.dataset import Command, Dataset, SlotType
from pyrnnlu.files import write_atomically
from pyrnnlu.languages.folds import fold_table
from pyrnnlu.languages.requests import VALUE, Group, groups_of
from pyrnnlu.train.budget import LADDER, is_compact
from pyrnnlu.train.cache import cached
from pyrnnlu.train.prior import Prior, load_prior
from pyrnnlu.train.recipe import Recipe
from pyrnnlu.train.rows import Reader, Row, Tokens, join
from pyrnnlu.train.schema import Schema
from pyrnnlu.train.tagger import fitting, network
from pyrnnlu.train.tagger.layers import Array, Parameters, apply, dense
from pyrnnlu.train.tagger.lexicon import Axes, Lexicon, main_axes, occurrences
from pyrnnlu.train.tagger.network import Batch
from pyrnnlu.train.tagger.pretraining import INNER_LAYERS, PretrainedTagger, path_of

VECTOR_WIDTH, VECTOR_WEIGHT, TAG_WEIGHT = 256, 10, 0.3  # the weights are against the request's name


def rows_of(groups: list[Group]) -> list[Row]:
    """Each row's command is its own number, by which a batch finds its vectors."""
    sentences = (VALUE.split(sentence) for group in groups for sentence in group.sentences)
    return [
        join([(text, "value" if at % 2 else None) for at, text in enumerate(pieces)], number)
        for number, pieces in enumerate(sentences)
    ]


def vectors_of(prior: Prior, texts: list[str]) -> np.ndarray:
    """The prior's, centred, cut to their main axes, and of unit length."""
    inputs = [text.encode() for text in (prior.fingerprint, "\n".join(texts))]
    kept = cached("sentences", inputs, lambda: {"vectors": prior.embed(texts, "the bank").astype(np.float16)})
    centred = kept["vectors"] - kept["vectors"].mean(0, np.float32)
    vectors = centred @ np.linalg.eigh(centred.T @ centred)[1][:, -VECTOR_WIDTH:]
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def lexicon_of(words: Tokens, prior: Prior, axes: Axes, recipe: Recipe) -> Lexicon:
    """Every word has an embedding, and none a row."""
    spelled, marks = words.spelled(), np.arange(lib.RNNLU_MARK_ENTITIES)
    embeddings, none = axes.project(prior.word_vectors(list(spelled.values()))), np.zeros(len(spelled), np.uint16)
    mark_rows = (lib.RNNLU_SPELLING_ROWS + recipe.spelling_rows + marks) * (marks > 0)
    return Lexicon(np.array(list(spelled), np.uint32), none, none + 1, none, embeddings, mark_rows, mark_rows[-1] + 1)


def loss(parameters: Parameters, batch: Batch, vectors: Array, recipe: Recipe) -> Array:
    states = network.encode(parameters, batch, recipe, recipe.dropout)[1]
    pooled = network.sentence_states(states, batch, recipe)
    naming = -(batch.targets * jax.nn.log_softmax(apply(parameters["command"], pooled))).sum()
    guesses = apply(parameters["vector"], pooled)
    cosines = (guesses * vectors).sum(1) * jax.lax.rsqrt(jnp.square(guesses).sum(1) + 1e-6)
    tagging = -network.picked(jax.nn.log_softmax(apply(parameters["final"], states)), batch.tags).sum()
    return (naming - VECTOR_WEIGHT * cosines.sum() + TAG_WEIGHT * tagging) / fitting.SENTENCES


@partial(jax.jit, static_argnames="recipe", donate_argnums=(0, 1))
def descend(parameters: Parameters, moments: Any, batch: Batch, vectors: Array, rate: float, recipe: Recipe) -> Any:
    gradients = jax.grad(loss)(parameters, batch, vectors, recipe)
    return fitting.step_along(gradients, parameters, moments, dict.fromkeys(parameters, rate), recipe)


def pretrain(language: str, prior: Prior, recipe: Recipe, steps: int) -> PretrainedTagger:
    groups, random = groups_of(language), np.random.default_rng(0)
    schema = Schema(Dataset(language, [Command("request", ("bank",), {"value": SlotType()})]))
    words = Reader(schema, languages.load(language), fold_table(), recipe.spelling_rows).read(rows_of(groups))
    axes, vectors = main_axes(prior, recipe.meaning_width), vectors_of(prior, [row.text for row in words.rows])
    lexicon, keys = lexicon_of(words, prior, axes, recipe), words.table["key"]
    owners = np.repeat(np.arange(len(groups)), [len(group.sentences) for group in groups])
    targets = sparse.eye_array(len(groups), dtype=np.float32, format="csr")[owners]
    source = fitting.batches(words, occurrences(keys, keys), lexicon, recipe, np.arange(len(owners)), targets, random)

    parameters = network.initial_parameters(recipe, recipe.meaning_width, lexicon.row_count, 1, len(groups), 0)
    parameters["vector"] = dense(random, len(parameters["command"]["weights"]), VECTOR_WIDTH)
    moments = fitting.start_moments(parameters)
    for rate in tqdm(fitting.rates_of(recipe, steps), "pretraining", leave=False, disable=None):
        batch = next(source)
        own = vectors[batch.commands] * batch.targets.sum(1, keepdims=True)
        parameters, moments = descend(jax.block_until_ready(parameters), moments, batch, own, rate, recipe)

    parameters = jax.tree.map(np.asarray, parameters)
    # What all groups share says nothing, and would only have to be learned again by the commands.
    requests = {name: values - values.mean(-1, keepdims=True) for name, values in parameters["command"].items()}
    layers = {name: parameters[name] for name in INNER_LAYERS} | {"requests": requests}
    return PretrainedTagger(prior.fingerprint, axes, layers, parameters["rows"], [group.name for group in groups])


def recipe_for(widths: tuple[int, int, int, int], is_compact: bool) -> Recipe:
    """A narrow network is held back by its size. A compact model has few spelling rows, and lacks more words."""
    dropout = (widths[1] - 16) / 320
    recipe = Recipe(*widths, dropout=dropout, sentence_dropout=dropout, word_dropout=1, decay=0.03)
    return replace(recipe, spelling_rows=0, word_dropout=1.5) if is_compact else recipe


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--language", default="en")
    parser.add_argument("--steps", type=int, default=24_000)
    options = parser.parse_args()
    prior = load_prior(None, options.language)
    assert prior
    for least, widths in LADDER[:-1]:  # the narrowest has no room for what it would learn
        recipe = recipe_for(widths, is_compact(least))
        if not (path := path_of(options.language, recipe)).exists():
            path.parent.mkdir(exist_ok=True)
            write_atomically(path, pretrain(options.language, prior, recipe, options.steps).as_bytes())


if __name__ == "__main__":
    main()
