"""The tagger that a Recipe describes."""

from typing import Any

import jax
import numpy as np

from pyrnnlu._core import lib
from pyrnnlu.train.prior import Prior
from pyrnnlu.train.recipe import Recipe
from pyrnnlu.train.tagger import fitting, network
from pyrnnlu.train.tagger.data import TaggerData
from pyrnnlu.train.tagger.layers import Parameters
from pyrnnlu.train.tagger.lexicon import build_lexicon
from pyrnnlu.train.tagger.pretraining import INNER_LAYERS, PretrainedTagger

MOST_STEPS = 4300
ROUNDING = 1024, 8, 16  # of rows, slots and commands, so that an edit of the data seldom needs a new compilation


class UsualTagger:
    def __init__(
        self, data: TaggerData, recipe: Recipe, prior: Prior | None, pretrained: PretrainedTagger | None, seed: int
    ) -> None:
        self._data, self._recipe, self._pretrained, self._seed = data, recipe, pretrained, seed
        invented = [key for keys in data.reader.keys(data.corpus.invented_words) for key in keys]
        self.lexicon = build_lexicon(
            data.reader, data.counted, prior, pretrained.axes if pretrained else None, recipe, invented
        )

    def _steps(self) -> int:
        corpus = self._data.corpus
        written = sum(len(row.text.split()) for row in corpus.written)
        made_up = len(corpus.varied) + corpus.added_count  # far more alike than written sentences are
        wanted = (400 if corpus.sampled else 100) + 1.9 * written**0.68 + made_up / 65
        return round(self._recipe.passes * min(wanted, MOST_STEPS * max(1, written / 150_000) ** 0.8))

    def _shares(self, row_count: int) -> dict[str, Any]:
        """What is pretrained adapts slowly. The marks of the data's own names are new to it."""
        rows = np.full((row_count, 1), self._recipe.adaptation, np.float32)
        rows[self.lexicon.mark_rows[lib.RNNLU_MARK_ENTITIES :]] = 1
        return dict.fromkeys(INNER_LAYERS, self._recipe.adaptation) | {"rows": rows}

    def fit(self, held_out: np.ndarray, is_trial: bool = False) -> Parameters:
        """Without the written rows that are `held_out`. A trial takes half as long."""
        schema, width = self._data.reader.schema, self.lexicon.embeddings.shape[1]
        rows, slots, commands = sizes = self.lexicon.row_count, schema.heard_slots, len(schema.commands)
        more_rows, more_slots, more_commands = (size + -size % step for size, step in zip(sizes, ROUNDING, strict=True))
        start = network.initial_parameters(self._recipe, width, more_rows, more_slots, more_commands, self._seed)
        shares = {}
        if self._pretrained:
            start, shares = self._pretrained.start(start, self.lexicon), self._shares(more_rows)
        plan = start, self._steps() // (1 + is_trial), held_out, self._seed
        fitted = fitting.train_tagger(self._data, self.lexicon, self._recipe, *plan, shares=shares)
        shaped = network.initial_parameters(self._recipe, width, rows, slots, commands, 0)
        return jax.tree.map(lambda values, like: values[tuple(map(slice, like.shape))], fitted, shaped)
