"""Everything that sits on a finished tagger: the translator's nodes and the slot heads, cut to size and packed."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
from scipy import sparse
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from pyrnnlu.model import Model
from pyrnnlu.train.augment.corpus import Corpus
from pyrnnlu.train.augment.distillation import hard_targets
from pyrnnlu.train.pack import quantize, sections
from pyrnnlu.train.pack.sections import Parts
from pyrnnlu.train.recipe import Recipe
from pyrnnlu.train.rows import Row, encode
from pyrnnlu.train.schema import MOST_SLOTS, Schema
from pyrnnlu.train.tagger.fitting import allowed_tags
from pyrnnlu.train.tagger.layers import Parameters
from pyrnnlu.train.translator.experts import Experts, TrainingSet
from pyrnnlu.train.translator.slot_heads import SlotHead

WORKERS = 2
MOST_IN_A_TABLE = 0xFFFF
MOST_IN_LEVEL_1, MOST_A_CATEGORY = 5000, 250  # it is always in memory, and the packs mend its mistakes
LEAST_WORTH = 0.05
LEAST_SLOT_SCORE = 0.12  # a sparse slot weight times its share
SLOT_WORTH = 3.0  # a slot feature has no length to be divided by, so its weight counts for more


def shares_slot_layer(schema: Schema, recipe: Recipe) -> bool:
    return recipe.compact and schema.heard_slots <= MOST_SLOTS


def with_blank_packs(parts: Parts, recipe: Recipe, shared_layer: bool) -> Parts:
    state, schema = recipe.input_width + recipe.forward_width + recipe.backward_width, parts.reader.schema
    sizes = parts.lexicon.embeddings.shape[1] + state, state, not shared_layer, recipe.compact
    return replace(parts, packs=[sections.blank_pack(node, *sizes) for node in schema.nodes])


def largest(worths: np.ndarray, count: int) -> np.ndarray:
    """Marks so many, of those that are worth keeping at all."""
    kept = worths > LEAST_WORTH
    places = np.flatnonzero(kept)
    if len(places) > count:
        kept[places[np.argsort(-worths[places], kind="stable")[count:]]] = False
    return kept


def choose_features(worths: list[np.ndarray], room: int) -> list[np.ndarray]:
    """For each table, which weights stay: the worthiest of all that fit."""
    count = max(int(room / quantize.SPARSE_BYTES), 0)
    masks = np.split(largest(np.concatenate(worths), count), np.cumsum([len(worth) for worth in worths])[:-1])
    return [mask & largest(worth, MOST_IN_A_TABLE) for mask, worth in zip(masks, worths, strict=True)]


def worth_of(head: Experts | SlotHead, recipe: Recipe) -> np.ndarray:
    """A small weight changes little, and costs time in every sentence that has its feature."""
    worth, size = head.words.worth, np.abs(head.words.weights)
    if isinstance(head, SlotHead):
        return worth * SLOT_WORTH * (size * recipe.sparse_share >= LEAST_SLOT_SCORE)
    worth = worth * (size >= recipe.least_weight)
    if head.chooses_packs:
        most = max(MOST_IN_LEVEL_1, MOST_A_CATEGORY * len(head.words.bias))
        worth *= largest(worth, most)
    return worth


class Heads:
    """Fits the given nodes on what the quantized tagger, run by the core, makes of the corpus."""

    def __init__(
        self,
        parts: Parts,
        recipe: Recipe,
        corpus: Corpus,
        held_out: np.ndarray,
        targets: sparse.csr_array,
        parameters: Parameters | None,
        nodes: Iterable[int],
        seed: int,
        kept_packs: dict[int, bytes],
    ) -> None:
        self._reader, self._recipe = parts.reader, recipe
        schema = parts.reader.schema
        self._shared_layer = parameters is not None and shares_slot_layer(schema, recipe)
        blank = with_blank_packs(parts, recipe, self._shared_layer)
        self._model, self._blank = Model(sections.write_model(blank)), blank.packs
        words = self._reader.read(corpus.rows[: corpus.head_count])
        encoding, weights = encode(self._model, self._reader, words, True), corpus.weights(held_out)
        self.training_set = data = TrainingSet(
            encoding, targets[: corpus.head_count], weights, parts.lexicon.embeddings.shape[1], corpus.distilled
        )
        nodes, allowed = list(nodes), allowed_tags(schema)
        with_slots = [index for index in nodes if schema.nodes[index].slots and not recipe.online_only]
        with threadpool_limits(1), ThreadPoolExecutor(WORKERS) as pool:
            experts = pool.map(lambda index: Experts(schema, schema.nodes[index], data, recipe, seed), nodes)
            slots = pool.map(
                lambda index: SlotHead(schema.nodes[index], allowed, words, weights > 0, encoding, parameters),
                with_slots,
            )
            self.experts = dict(
                zip(nodes, tqdm(experts, "translator", len(nodes), leave=False, disable=None), strict=True)
            )
            self._slots = dict(zip(with_slots, slots, strict=True))
            self._prune(pool, kept_packs)

    def _prune(self, pool: ThreadPoolExecutor, kept_packs: dict[int, bytes]) -> None:
        """To the recipe's size, beside the packs that are kept from an earlier model."""
        room = self._recipe.size - self._model.header.file_size - 256
        room -= sum(len(content) - len(self._blank[index]) for index, content in kept_packs.items())
        heads: list[Experts | SlotHead] = [*self.experts.values(), *self._slots.values()]
        room -= len(heads) * (8 if self._recipe.compact else 100)  # each table is also padded
        worths = [worth_of(head, self._recipe) for head in heads]
        list(pool.map(lambda head, kept: head.prune(kept), heads, choose_features(worths, room)))

    def training_set_of(self, rows: list[Row]) -> TrainingSet:
        encoding, commands = (
            encode(self._model, self._reader, self._reader.read([row._replace(spans=None) for row in rows])),
            len(self._reader.schema.commands),
        )
        return TrainingSet(
            encoding,
            hard_targets(rows, commands),
            np.ones(len(rows)),
            self._model.shared.root.tagger.embedding_width,
        )

    def packs(self, mix: np.ndarray, slot_bonus: float) -> dict[int, bytes]:
        share = self._recipe.sparse_share
        slots = {index: head.scores(self._shared_layer, share, slot_bonus) for index, head in self._slots.items()}
        return {
            index: sections.write_pack(experts.mixed(mix), slots.get(index), self._recipe.compact)
            for index, experts in self.experts.items()
        }
