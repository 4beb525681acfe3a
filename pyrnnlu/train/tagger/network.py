"""The tagger in floating point: the same equations as csrc/network, and its losses.

A batch is [step, lane]: each lane holds several sentences end to end, so that little is padding.
"""

from functools import partial
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np

from pyrnnlu._core import lib
from pyrnnlu.train.recipe import Recipe
from pyrnnlu.train.tagger.layers import Array, Parameters, apply, clip, dense, run_cell, settled

FORBIDDEN = -40.0
COMMAND_WEIGHT = 2  # in the loss, against one word's tag
LARGEST_SCORE = 35.0  # of a tag, so that its odds can be taken without first finding the best


class Batch(NamedTuple):
    rows: Array  # [step, lane, slot of the sum]: rows of the embedding; 0 adds nothing
    embeddings: Array  # [step, lane, embedding_width]; zero where there is none
    has_embedding: Array
    sentence: Array  # [step, lane]: which of the batch's sentences; padding is one more
    tags: Array  # -1: not known
    firsts: Array  # [sentence]: its first word, as step * lanes + lane
    commands: Array  # [sentence]
    targets: Array  # [sentence, command]; zero for padding
    noise: Array  # [step, lane, input + state width] random bytes, for dropout


def initial_parameters(
    recipe: Recipe, embedding_width: int, rows: int, slots: int, commands: int, seed: int
) -> Parameters:
    random = np.random.default_rng(seed)
    gates, tags = recipe.gates, 1 + 2 * slots
    width, forward, backward = recipe.input_width, recipe.forward_width, recipe.backward_width
    window, state = recipe.window * width, width + forward + backward
    return {
        "rows": np.zeros((rows, width), np.float32),  # so that a row that is never trained means "unknown"
        "projection": dense(random, embedding_width, width, 0.3),
        "input": dense(random, window, gates * forward),
        "recurrent": dense(random, forward, gates * forward, 0.7),
        "back_input": dense(random, width + forward, gates * backward),
        "back_recurrent": dense(random, backward, gates * backward, 0.7),
        "online": dense(random, forward + recipe.direct * window, tags),
        "final": dense(random, state, tags),
        "preferences": np.zeros((commands, tags), np.float32),
        "command": dense(random, state, commands),
    }


def shifted(values: Array, offset: int, fill: float) -> Array:
    """values[step + offset]"""
    padding = [(-offset, offset, 0), *[(0, 0, 0)] * (values.ndim - 1)]
    return jax.lax.pad(values, jnp.asarray(fill, values.dtype), padding)


def neighbour(values: Array, sentence: Array, offset: int) -> Array:
    same = shifted(sentence, offset, -1) == sentence
    return settled(jnp.roll(settled(values), -offset, 0)) * same[..., None]


def drop(values: Array, noise: Array, rate: float) -> Array:
    return values * (noise >= round(256 * rate)) / (1 - rate) if rate else values


@jax.custom_vjp
def summed_rows(table: Array, rows: Array) -> Array:
    return sum(table[column] * (column > 0)[..., None] for column in jnp.unstack(rows, axis=2))


summed_rows.defvjp(
    lambda table, rows: (summed_rows(table, rows), (table, rows)),
    lambda kept, errors: (jnp.zeros_like(kept[0]).at[kept[1]].add(errors[:, :, None]).at[0].set(0), None),
)


def encode(parameters: Parameters, batch: Batch, recipe: Recipe, dropout: float = 0) -> tuple[Array, Array]:
    """Each word's window, and its states [input | forward | backward]."""
    rows = jnp.asarray(parameters["rows"])
    sums = rows[lib.RNNLU_UNKNOWN_ROW] + summed_rows(rows, batch.rows)
    sums += apply(parameters["projection"], batch.embeddings) * batch.has_embedding[..., None]
    clean = clip(sums, 1)
    inputs = drop(clean, batch.noise[..., : recipe.input_width], dropout)
    window = jnp.concatenate(
        settled([neighbour(inputs, batch.sentence, at) for at in range(-recipe.behind, recipe.ahead + 1)]), -1
    )
    after, before = (shifted(batch.sentence, offset, -1) == batch.sentence for offset in (-1, 1))
    forward = run_cell(False, parameters["recurrent"], apply(parameters["input"], window), after)
    states = [clean, forward]
    if recipe.backward_width:
        from_inputs = apply(parameters["back_input"], jnp.concatenate([inputs, forward], -1))
        states.append(run_cell(True, parameters["back_recurrent"], from_inputs, before))
    return window, jnp.concatenate(states, -1)


@partial(jax.custom_vjp, nondiff_argnums=(0,))
def largest_of(count: int, values: Array, groups: Array) -> Array:
    return jnp.maximum(jax.ops.segment_max(values, groups, count), -1)


largest_of.defvjp(
    lambda count, values, groups: (largest := largest_of(count, values, groups), (values == largest[groups], groups)),
    lambda _, kept, errors: (errors[kept[1]] * kept[0], None),
)


def largest_states(states: Array, batch: Batch) -> Array:
    """[sentence, state]"""
    sentences = jax.lax.collapse(batch.sentence, 0)
    return largest_of(len(batch.firsts) + 1, jax.lax.collapse(states, 0, -1), sentences)[:-1]


def sentence_states(states: Array, batch: Batch, recipe: Recipe) -> Array:
    """The largest states, with dropout."""
    noise = jax.lax.collapse(batch.noise[..., recipe.input_width :], 0, -1)[batch.firsts]
    return drop(largest_states(states, batch), noise, recipe.sentence_dropout)


def online_scores(parameters: Parameters, window: Array, states: Array, recipe: Recipe) -> Array:
    forward = states[..., recipe.input_width : recipe.input_width + recipe.forward_width]
    return apply(parameters["online"], jnp.concatenate([window, forward], -1) if recipe.direct else forward)


def path_loss(scores: Array, batch: Batch) -> Array:
    """Each word's share of -log P(tags), over the paths on which a slot goes on only after it began."""
    odds = jnp.exp(scores)
    goes_on = shifted(batch.sentence, -1, -1) == batch.sentence

    def step(inside: Array, word: tuple[Array, Array, Array]) -> tuple[Array, Array]:
        outside, begin, go_on = word
        inside = begin + inside * go_on
        total = outside + inside.sum(-1)
        return inside / total[:, None], total

    parts = odds[..., 0], odds[..., 1::2], odds[..., 2::2] * goes_on[..., None]
    totals = jax.lax.scan(step, jnp.zeros_like(parts[1][0]), parts)[1]
    return jnp.log(totals) - picked(scores, batch.tags)


def picked(scores: Array, tags: Array) -> Array:
    return (scores * (tags[..., None] == jnp.arange(scores.shape[-1]))).sum(-1)


def loss(parameters: Parameters, batch: Batch, allowed: Array, anchor: Parameters | None, recipe: Recipe) -> Array:
    """`allowed` is each command's fixed preference for each tag. The pooled states stay near the `anchor`'s."""
    window, states = encode(parameters, batch, recipe, recipe.dropout)
    noise, pooled = batch.noise[..., recipe.input_width :], sentence_states(states, batch, recipe)
    total = -COMMAND_WEIGHT * (batch.targets * jax.nn.log_softmax(apply(parameters["command"], pooled))).sum()
    if anchor:
        drift = largest_states(states, batch) - largest_states(encode(anchor, batch, recipe)[1], batch)
        total += recipe.anchoring * jnp.square(drift).sum()
    if allowed.shape[1] > 1:
        states, known = drop(states, noise, recipe.dropout), batch.tags >= 0
        scores = clip(online_scores(parameters, window, states, recipe), LARGEST_SCORE)
        online = jnp.log(jnp.exp(scores).sum(-1)) - picked(scores, batch.tags)
        total += (online * known).sum() * (1 if recipe.online_only else recipe.online_weight)
        if not recipe.online_only:
            preferences = (parameters["preferences"] + allowed)[batch.commands][batch.sentence]
            scores = clip(apply(parameters["final"], states) + preferences, LARGEST_SCORE)
            total += (path_loss(scores, batch) * known).sum()
    return total / batch.sentence.size * 8
