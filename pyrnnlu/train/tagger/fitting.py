"""Training the shared tagger, on tags and commands at once."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, count
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax
from scipy import sparse
from tqdm import tqdm

from pyrnnlu.pretrained import core_count
from pyrnnlu.train.cache import cache_folder
from pyrnnlu.train.lanes import fill_lanes
from pyrnnlu.train.recipe import Recipe
from pyrnnlu.train.rows import Tokens
from pyrnnlu.train.schema import Schema
from pyrnnlu.train.tagger import network
from pyrnnlu.train.tagger.data import TaggerData
from pyrnnlu.train.tagger.layers import Parameters
from pyrnnlu.train.tagger.lexicon import NIBBLE_STEP, NIBBLE_ZERO, Lexicon
from pyrnnlu.train.tagger.network import Batch
from pyrnnlu.train.tagger.pretraining import INNER_LAYERS

STEPS, LANES, SENTENCES = 32, 16, 96  # of a batch; a longer sentence is trained on its start
COMPILED_BYTES = 64 << 20  # kept on disk: some sixty shapes
UNSEEN_PAIRING = -3.0  # for a slot that the data shows only with other commands of the category


def allowed_tags(schema: Schema) -> np.ndarray:
    """[command, tag]"""
    allowed = np.full((len(schema.commands), 1 + 2 * schema.heard_slots), network.FORBIDDEN, np.float32)
    for node in schema.nodes:
        for index in node.commands:
            if not schema.commands[index].declared:
                allowed[index, node.tags] = [0] + [UNSEEN_PAIRING, 0] * len(node.slots)
    for index, command in enumerate(schema.commands):
        allowed[index, [0, *(2 * schema.slot_ids[name] + part for name in command.slots for part in (1, 2))]] = 0
    return allowed


class Inputs:
    """The words as learned rows, and as the prior's embeddings."""

    def __init__(self, words: Tokens, lexicon: Lexicon) -> None:
        table = words.table
        self.entries = lexicon.find(table["key"])
        marks = np.where(table["marks"] < len(lexicon.mark_rows), table["marks"], 0)
        marks = marks[:, : 2 if marks[:, 2:].max(initial=0) == 0 else None]
        own = np.where(self.entries < 0, 0, lexicon.rows[self.entries])
        self.rows = np.column_stack([own, table["role_row"], table["spelling_rows"], lexicon.mark_rows[marks]]).astype(
            np.int32
        )
        self.entries[lexicon.weights[self.entries] == 0] = -1
        embeddings = (lexicon.embeddings.astype(np.float32) - NIBBLE_ZERO) * NIBBLE_STEP
        self.embeddings = np.concatenate([embeddings, np.zeros_like(embeddings[:1])])  # entry -1 is the zeros


def batches(
    words: Tokens,
    uses: np.ndarray,
    lexicon: Lexicon,
    recipe: Recipe,
    chosen: np.ndarray,
    targets: sparse.csr_array,
    random: np.random.Generator,
) -> Iterator[Batch]:
    """The chosen rows, endlessly. A word with few `uses` often stands as unknown, as words never seen will."""
    inputs, lengths = Inputs(words, lexicon), np.minimum(np.diff(words.starts), STEPS)
    commands, size = np.array([row.command for row in words.rows], np.int32), STEPS * LANES
    chosen = chosen[lengths[chosen] > 0]
    order = chain.from_iterable(random.permutation(chosen).tolist() for _ in count())
    noise_width = 2 * recipe.input_width + recipe.forward_width + recipe.backward_width

    def spread(values: np.ndarray, places: np.ndarray, fill: int, length: int = size) -> np.ndarray:
        full = np.full((length, *values.shape[1:]), fill, values.dtype)
        full[places] = values
        return full.reshape(STEPS, LANES, *values.shape[1:]) if length == size else full

    for placed in fill_lanes(lengths.tolist(), order, LANES, STEPS, SENTENCES):
        rows, lanes, firsts = np.array(placed).T
        sentence = np.repeat(np.arange(len(rows), dtype=np.int32), lengths[rows])
        step = np.arange(len(sentence)) - np.repeat(np.cumsum(lengths[rows]) - lengths[rows], lengths[rows])
        taken, places = words.starts[rows][sentence] + step, (firsts[sentence] + step) * LANES + lanes[sentence]
        chance, summed, entries = (
            random.random(len(taken)) / max(recipe.word_dropout, 1e-9),
            inputs.rows[taken],
            inputs.entries[taken],
        )
        summed[chance < 0.1 + 0.6 / (1 + uses[taken]), 0] = 0
        entries[chance < 0.03 + 0.25 / (1 + uses[taken])] = -1
        entries, real = spread(entries, places, -1), np.arange(len(rows))
        yield Batch(
            spread(summed, places, 0),
            inputs.embeddings[entries],
            entries >= 0,
            spread(sentence, places, SENTENCES),
            spread(words.tags[taken], places, -1),
            spread((firsts * LANES + lanes).astype(np.int32), real, 0, SENTENCES),
            spread(commands[rows], real, 0, SENTENCES),
            spread(targets[rows].toarray(), real, 0, SENTENCES),
            random.bit_generator.random_raw(size * noise_width // 8).view(np.uint8).reshape(STEPS, LANES, -1),
        )


def muon_layers(parameters: Parameters) -> Parameters:
    """Muon, which learns more in as many steps, is for the matrices between the rows and the scores; Adam the rest."""

    def axes(path: Any, values: Any) -> Any:
        inner = path[0].key in INNER_LAYERS and np.ndim(values) == 2 and values.size
        return optax.contrib.MuonDimensionNumbers() if inner else None

    return jax.tree.map_with_path(axes, parameters, is_leaf=lambda node: isinstance(node, optax.MaskedNode))


OPTIMIZER = optax.contrib.muon(
    1.0, ns_steps=4, beta=0.9, eps=1e-6, adam_b2=0.99, consistent_rms=0.2, muon_weight_dimension_numbers=muon_layers
)

Constraint = Callable[[Parameters], Parameters]  # from the parameters that are learned to those that the network uses


def unconstrained(parameters: Parameters) -> Parameters:
    return parameters


def step_along(
    gradients: Parameters, parameters: Parameters, moments: Any, rates: dict[str, Any], recipe: Recipe
) -> tuple[Parameters, Any]:
    """Each parameter has its own rate."""
    changes, moments = OPTIMIZER.update(gradients, moments, parameters)

    def moved(path: Any, value: Any, change: Any) -> Any:
        return value + rates[path[0].key] * (change - recipe.decay * value)

    return jax.tree.map_with_path(moved, parameters, changes), moments


@partial(jax.jit, static_argnames=("recipe", "constrain"), donate_argnums=(0, 1))
def descend(
    parameters: Parameters,
    moments: Any,
    anchor: Parameters | None,
    shares: dict[str, Any],
    batch: Batch,
    allowed: Any,
    rate: float,
    recipe: Recipe,
    constrain: Constraint,
) -> tuple[Parameters, Any]:
    gradients = jax.grad(lambda free: network.loss(constrain(free), batch, allowed, anchor, recipe))(parameters)
    return step_along(gradients, parameters, moments, {name: rate * shares.get(name, 1) for name in parameters}, recipe)


def rates_of(recipe: Recipe, steps: int) -> list[float]:
    """Up quickly, then level, then down to nothing."""
    warming = min(50, 1 + steps // 10)
    return [recipe.learning_rate * min((step + 1) / warming, 1, 1.5 * (1 - step / steps)) for step in range(steps)]


start_moments = jax.jit(OPTIMIZER.init)


def keep_compiled_programs() -> None:
    """Compiling takes longer than a small assistant's steps. A program is cut up for its number of cores."""
    if jax.config.values["jax_compilation_cache_dir"] is None:
        with suppress(OSError):
            (folder := cache_folder() / f"compiled-{core_count()}").mkdir(parents=True, exist_ok=True)
            if os.access(folder, os.W_OK):
                jax.config.update("jax_compilation_cache_max_size", COMPILED_BYTES)
                jax.config.update("jax_persistent_cache_min_compile_time_secs", 0)
                jax.config.update("jax_compilation_cache_dir", str(folder))


def train_tagger(
    data: TaggerData,
    lexicon: Lexicon,
    recipe: Recipe,
    start: Parameters,
    steps: int,
    held_out: np.ndarray,
    seed: int,
    constrain: Constraint = unconstrained,
    shares: dict[str, Any] | None = None,
) -> Parameters:
    """The parameters may have room for more commands and tags than there are. Some learn at `shares` of the rate."""
    keep_compiled_programs()
    shape, own = jax.eval_shape(constrain, start)["preferences"].shape, allowed_tags(data.reader.schema)
    allowed = np.full(shape, network.FORBIDDEN, np.float32)
    allowed[: len(own), : own.shape[1]] = own
    random, targets = np.random.default_rng(seed), data.corpus.targets(held_out)
    targets = sparse.csr_array((targets.data, targets.indices, targets.indptr), (targets.shape[0], len(allowed)))
    source = batches(data.tokens, data.uses(), lexicon, recipe, data.corpus.epoch(held_out, random), targets, random)
    parameters, shares, allowed = jax.device_put((start, shares or {}, allowed))
    moments, anchor = start_moments(parameters), jax.tree.map(jnp.array, start) if shares and recipe.anchoring else None
    for rate in tqdm(rates_of(recipe, steps), "tagger", leave=False, disable=None):
        batch = next(source)  # made while the last step still runs
        jax.block_until_ready(parameters)
        parameters, moments = descend(parameters, moments, anchor, shares, batch, allowed, rate, recipe, constrain)
    return jax.tree.map(np.asarray, constrain(parameters))
