"""The tagger in floating point: the same equations as csrc/tagger.c, and its losses.

A batch is [step, lane]: each lane holds several sentences end to end, so that little is padding.
"""

from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np

from pyrnnlu._core import lib
from pyrnnlu.train.recipe import Recipe

Parameters = dict[str, Any]
Array = Any
FORBIDDEN = -40.0


class Batch(NamedTuple):
    rows: Array  # [step, lane, slot of the sum]: rows of the embedding; 0 adds nothing
    meanings: Array  # [step, lane, meaning_width]; zero where there is none
    has_meaning: Array
    sentence: Array  # [step, lane]: which of the batch's sentences; padding is one more
    tags: Array  # -1: not known
    firsts: Array  # [sentence]: its first word, as step * lanes + lane
    commands: Array  # [sentence]
    targets: Array  # [sentence, command]; zero for padding
    noise: Array  # [step, lane, input + state width] random bytes, for dropout


def dense(random: np.random.Generator, inputs: int, outputs: int, gain: float = 1.0) -> Parameters:
    weights = random.standard_normal((inputs, outputs), np.float32) * np.float32(gain / np.sqrt(max(inputs, 1)))
    return {"weights": weights, "bias": np.zeros(outputs, np.float32)}


def apply(layer: Parameters, inputs: Array) -> Array:
    return inputs @ layer["weights"] + layer["bias"]


def initial_parameters(
    recipe: Recipe, meaning_width: int, rows: int, slots: int, commands: int, seed: int
) -> Parameters:
    random = np.random.default_rng(seed)
    gates, tags = 3 if recipe.cell == "gru" else 1, 1 + 2 * slots
    width, forward, backward = recipe.input_width, recipe.forward_width, recipe.backward_width
    window, state = (recipe.behind + 1 + recipe.ahead) * width, width + forward + backward
    return {
        "rows": np.zeros((rows, width), np.float32),  # so that a row that is never trained means "unknown"
        "meaning": dense(random, meaning_width, width, 0.3),
        "input": dense(random, window, gates * forward),
        "recurrent": dense(random, forward, gates * forward, 0.7),
        "back_input": dense(random, width + forward, gates * backward),
        "back_recurrent": dense(random, backward, gates * backward, 0.7),
        "online": dense(random, forward + recipe.direct * window, tags),
        "final": dense(random, state, tags),
        "preferences": np.zeros((commands, tags), np.float32),
        "command": dense(random, state, commands),
    }


def tanh(x: Array) -> Array:
    x = jnp.clip(x, -2, 2)
    return x - x * jnp.abs(x) / 4


def gate(x: Array) -> Array:
    return 0.5 + 0.5 * tanh(x / 2)


def run_cell(cell: str, recurrent: Parameters, from_inputs: Array, goes_on: Array, reverse: bool) -> Array:
    """`goes_on` is false where a sentence starts, in the direction of reading."""

    def step(state: Array, word: tuple[Array, Array]) -> tuple[Array, Array]:
        from_input, state = word[0], state * word[1][:, None]
        from_state = apply(recurrent, state)
        if cell == "elman":
            state = tanh(from_input + from_state)
        else:
            width = state.shape[-1]
            reset, keep = jnp.split(gate(from_input[:, : 2 * width] + from_state[:, : 2 * width]), 2, -1)
            candidate = tanh(from_input[:, 2 * width :] + reset * from_state[:, 2 * width :])
            state = candidate + keep * (state - candidate)
        return state, state

    start = jnp.zeros((from_inputs.shape[1], recurrent["weights"].shape[0]))
    return jax.lax.scan(step, start, (from_inputs, goes_on), reverse=reverse)[1]


def shifted(values: Array, offset: int, fill: float) -> Array:
    """values[step + offset]"""
    padding = [(-offset, offset, 0), *[(0, 0, 0)] * (values.ndim - 1)]
    return jax.lax.pad(values, jnp.asarray(fill, values.dtype), padding)


def neighbour(values: Array, sentence: Array, offset: int, fill: float = 0) -> Array:
    return jnp.where((shifted(sentence, offset, -1) == sentence)[..., None], shifted(values, offset, fill), fill)


def drop(values: Array, noise: Array, rate: float) -> Array:
    return values * (noise >= round(256 * rate)) / (1 - rate) if rate else values


def encode(parameters: Parameters, batch: Batch, recipe: Recipe, dropout: float = 0) -> tuple[Array, Array]:
    """Each word's window, and its states [input | forward | backward]."""
    sums = parameters["rows"].at[0].set(0)[batch.rows].sum(2) + parameters["rows"][lib.RNNLU_UNKNOWN_ROW]
    sums += apply(parameters["meaning"], batch.meanings) * batch.has_meaning[..., None]
    clean = jnp.clip(sums, -1, 1)
    inputs = drop(clean, batch.noise[..., : recipe.input_width], dropout)
    window = jnp.concatenate(
        [neighbour(inputs, batch.sentence, at) for at in range(-recipe.behind, recipe.ahead + 1)], -1
    )
    after, before = (shifted(batch.sentence, offset, -1) == batch.sentence for offset in (-1, 1))
    forward = run_cell(recipe.cell, parameters["recurrent"], apply(parameters["input"], window), after, False)
    states = [clean, forward]
    if recipe.backward_width:
        from_inputs = apply(parameters["back_input"], jnp.concatenate([inputs, forward], -1))
        states.append(run_cell(recipe.cell, parameters["back_recurrent"], from_inputs, before, True))
    return window, jnp.concatenate(states, -1)


def largest_states(states: Array, batch: Batch) -> Array:
    """[sentence, state]"""
    sentences, flat = batch.sentence.reshape(-1), states.reshape(-1, states.shape[-1])
    fixed = jax.lax.stop_gradient(flat)
    largest = jax.ops.segment_max(fixed, sentences, len(batch.firsts) + 1)
    # The gradient goes to the words that hold the largest value; this is much faster than segment_max's own.
    chosen = (fixed == largest[sentences]) * (flat - fixed)
    membership = (sentences == jnp.arange(len(batch.firsts))[:, None]).astype(flat.dtype)
    return jnp.maximum(largest[:-1], -1) + membership @ chosen


def online_scores(parameters: Parameters, window: Array, states: Array, recipe: Recipe) -> Array:
    forward = states[..., recipe.input_width : recipe.input_width + recipe.forward_width]
    return apply(parameters["online"], jnp.concatenate([window, forward], -1) if recipe.direct else forward)


def path_loss(scores: Array, batch: Batch) -> Array:
    """Each word's share of -log P(tags), over the paths on which a slot goes on only after it began."""
    scores = scores - jax.lax.stop_gradient(scores.max(-1, keepdims=True))
    odds = jnp.exp(jnp.maximum(scores, -30))
    goes_on = shifted(batch.sentence, -1, -1) == batch.sentence

    def step(inside: Array, word: tuple[Array, Array, Array]) -> tuple[Array, Array]:
        outside, begin, go_on = word
        inside = begin + inside * go_on
        total = outside + inside.sum(-1)
        return inside / total[:, None], total

    parts = odds[..., 0], odds[..., 1::2], odds[..., 2::2] * goes_on[..., None]
    totals = jax.lax.scan(step, jnp.zeros_like(parts[1][0]), parts)[1]
    return jnp.log(totals) - picked(jnp.maximum(scores, -30), batch.tags)


def picked(scores: Array, tags: Array) -> Array:
    return (scores * (tags[..., None] == jnp.arange(scores.shape[-1]))).sum(-1)


def loss(parameters: Parameters, batch: Batch, allowed: Array, recipe: Recipe) -> Array:
    """`allowed` is each command's fixed preference for each tag."""
    window, states = encode(parameters, batch, recipe, recipe.dropout)
    noise = batch.noise[..., recipe.input_width :]
    first_noise = noise.reshape(-1, noise.shape[-1])[batch.firsts]
    pooled = drop(largest_states(states, batch), first_noise, recipe.dropout)
    total = -(batch.targets * jax.nn.log_softmax(apply(parameters["command"], pooled))).sum()
    if allowed.shape[1] > 1:
        states, known = drop(states, noise, recipe.dropout), batch.tags >= 0
        online = -picked(jax.nn.log_softmax(online_scores(parameters, window, states, recipe)), batch.tags)
        total += (online * known).sum() * (1 if recipe.online_only else 0.3)
        if not recipe.online_only:
            preferences = (parameters["preferences"] + allowed)[batch.commands][batch.sentence]
            total += (path_loss(apply(parameters["final"], states) + preferences, batch) * known).sum()
    return total / batch.sentence.size * 8
