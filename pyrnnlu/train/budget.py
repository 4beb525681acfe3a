"""Widths and vocabulary for a model of a given size."""

import math
from collections.abc import Callable
from dataclasses import replace

from pyrnnlu.errors import Error
from pyrnnlu.train.recipe import Recipe

K = 1024
ENTRY_BYTES = 9  # a word's entry, and its share of the buckets
LEAST_FREE = 12 * K  # for words and sparse weights
USUAL_SPARSE = 300 * K  # left for sparse weights before any is spent on speed
LEAST_WORDS = 9750  # without a budget
COMPACT_BELOW = 1200 * K
ROW_SHARE, EMBEDDING_SHARE = 0.25, 0.35

FixedSize = Callable[[Recipe], int]  # of a model with no words and no sparse weights

# From the least size at which each is tried: embedding, input, forward and backward widths.
LADDER = [
    (COMPACT_BELOW, (128, 64, 96, 48)),
    (600 * K, (96, 48, 80, 48)),
    (280 * K, (64, 48, 64, 32)),
    (220 * K, (48, 32, 48, 32)),
    (90 * K, (32, 32, 48, 16)),
    (0, (16, 16, 32, 16)),
]
# Where a full corpus shows the slots, these widths learn them better than the ladder's do with a pretrained tagger.
FOR_FULL_SLOTS = {(32, 32, 48, 16): (32, 32, 32, 32)}


def is_compact(budget: int | None) -> bool:
    return budget is not None and budget < COMPACT_BELOW


def share_out(recipe: Recipe, free: int, has_prior: bool) -> Recipe:
    """Gives shares of the free bytes to rows and to embeddings; sparse weights get what is left when they are made."""
    rows = int(free * ROW_SHARE / recipe.input_width)
    spelling_rows = min(recipe.spelling_rows, rows // 4)
    words = min(recipe.words, int(free * EMBEDDING_SHARE / (ENTRY_BYTES + recipe.meaning_width / 2))) * has_prior
    return replace(
        recipe, spelling_rows=spelling_rows, word_rows=min(recipe.word_rows, rows - spelling_rows), words=words
    )


def with_spare_bytes(recipe: Recipe, fixed: int, has_prior: bool) -> Recipe:
    """Without a budget, a model outgrows its size only if it must, and what is spare goes to the common words."""
    entry = (ENTRY_BYTES + recipe.meaning_width // 2) * has_prior
    needed = fixed + (recipe.word_rows + recipe.spelling_rows) * recipe.input_width + USUAL_SPARSE
    if has_prior:  # the rarest general words make way first
        words = min(max((recipe.size - needed) // entry, LEAST_WORDS), recipe.words)
        recipe = recipe.unless_chosen(words=words)
    needed += recipe.words * entry
    products = 4 + 2 * recipe.gates * (recipe.window * recipe.forward_width + recipe.backward_width)
    common = min(recipe.common_words, max(recipe.size - needed, 0) // products)
    return replace(recipe, size=max(recipe.size, needed), common_words=common)


def widest(recipe: Recipe, budget: int, fixed_size: FixedSize, shows_slots_fully: bool) -> tuple[Recipe, int]:
    """The widest network that leaves a third of the budget free, or else the narrowest; and the free bytes."""
    for least, widths in LADDER:
        if budget < least:
            continue
        embedding, inputs, forward, backward = FOR_FULL_SLOTS.get(widths, widths) if shows_slots_fully else widths
        smaller = replace(recipe, size=budget, compact=is_compact(budget), common_words=0).unless_chosen(
            meaning_width=embedding,
            input_width=inputs,
            forward_width=forward,
            backward_width=backward,
            dropout=min(recipe.dropout, inputs / 200),
            sentence_dropout=min(recipe.sentence_dropout, inputs / 130),
            passes=recipe.passes * (1.3 if is_compact(budget) else 1),  # its steps are cheap
        )
        if (free := budget - fixed_size(smaller)) >= budget // 3:
            break
    return smaller, free


def plan(
    recipe: Recipe, budget: int | None, has_prior: bool, fixed_size: FixedSize, shows_slots_fully: bool = False
) -> Recipe:
    if budget is None:
        return with_spare_bytes(recipe, fixed_size(recipe), has_prior)
    smaller, free = widest(recipe, budget, fixed_size, shows_slots_fully)
    if free >= LEAST_FREE:
        return share_out(smaller, free, has_prior)
    needed = budget
    while free < LEAST_FREE:  # the profiles and the graph grow with the budget
        needed = math.ceil((needed - free + LEAST_FREE) / K) * K
        _, free = widest(recipe, needed, fixed_size, shows_slots_fully)
    raise Error(f"this data does not fit in {budget:,} bytes; it would with --budget {needed // K}K")
