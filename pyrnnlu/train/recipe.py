"""Every choice in training. The defaults are the ones that measure best on the dev splits."""

from dataclasses import astuple, dataclass, replace
from typing import Any, Literal

from pyrnnlu._core import lib

FEW_ROWS = 2000

# What people really say varies more than templates do, so more of it is hidden while training. The tagger learns few
# rows by heart, and is trusted less. With many, sparse weights use the bytes better than rare general words do.
# A compact network is held back enough by its size.
FOR_FEW_ROWS = {"dropout": 0.3, "sentence_dropout": 0.5, "word_dropout": 1.6, "decay": 0.2, "sparse_share": 0.5}
FOR_MANY_ROWS = {"dropout": 0.2, "sentence_dropout": 0.45, "word_dropout": 1.8, "decay": 0.2}
FOR_MANY_ROWS |= {"least_weight": 0.7, "words": 9750}
FOR_COMPACT = {"dropout": 0.1, "word_dropout": 1.25, "decay": 0.1, "passes": 2.0}
FOR_NO_SCOPE = {"anchoring": 0.0}
FOR_HARD_SLOTS = {"adaptation": 0.6, "online_weight": 1.0}
FOR_MADE_UP_ROWS, MADE_UP_PASSES = {"iterations": 26}, 0.7
PRETRAINED_DROPOUT = 0.15  # at most: more would only move it away from what it has learned


@dataclass(frozen=True)
class Recipe:
    # Widths, each a multiple of 16.
    meaning_width: int = 128  # of the prior's embeddings; unused without a prior
    input_width: int = 64
    forward_width: int = 96
    backward_width: int = 48  # 0: nothing is read backwards

    # The tagger.
    cell: Literal["gru", "elman"] = "gru"
    behind: int = 0
    ahead: int = 2
    direct: bool = False  # the online tags see the window of words too, not only the state
    sparse_share: float = 0.3  # the weight of sparse features in a slot head, beside the states
    online_weight: float = 0.3  # of the online tags in training, beside the final ones
    online_only: bool = False  # the online tags are final: no slot heads

    # Where the language has a pretrained tagger for this shape and prior.
    pretrained: bool = True
    adaptation: float = 0.3  # the share of the learning rate at which that goes on learning
    anchoring: float = 0.06  # the cost of moving its pooled states, which the scope classifier reads

    # The lexicon.
    words: int = 13000  # with an embedding: those of the data first, then general ones
    word_rows: int = 3000
    spelling_rows: int = 1024
    common_words: int = 256  # at most; their products with the cells' weights are stored, which only saves time

    # The translator.
    single_step: bool = False  # Level 1 picks the command itself
    error_class: bool = True
    top_k: int = 3
    skip: float = 0.98  # a category this likely is the only one tried

    # Size.
    least_weight: float = 0.2  # of a translator's sparse features: a smaller one is not worth its time
    size: int = 2_000_000  # sparse weights are pruned to what is left of this
    compact: bool = False  # one slot head for all packs, no padding, only the data's scripts

    # Effort.
    passes: float = 1.0  # times the usual length of the tagger's training
    iterations: int = 40  # of fitting the translator to the words
    dropout: float = 0.35  # of each word's input and states
    sentence_dropout: float = 0.35  # of the states that the command is read from
    word_dropout: float = 1.2  # times the usual rate at which known words stand as unknown
    augment: bool = True  # swap slot values between sentences, and learn from the prior's labels
    learning_rate: float = 1e-2
    decay: float = 0.08

    chosen: tuple[str, ...] = ()  # the fields that --set gave, even if at their defaults

    def unless_chosen(self, **values: Any) -> "Recipe":
        """With these values in the fields that the user left alone."""
        return replace(self, **{name: value for name, value in values.items() if name not in self.chosen})

    @property
    def window(self) -> int:
        return self.behind + 1 + self.ahead

    @property
    def gates(self) -> int:
        return 3 if self.cell == "gru" else 1

    def __post_init__(self) -> None:
        widths = self.meaning_width, self.input_width, self.forward_width, self.backward_width
        if (
            any(width % 16 for width in widths)
            or min(widths[:3]) < 16
            or max(self.meaning_width, sum(widths[1:])) > 1024
        ):
            raise ValueError("widths are multiples of 16, and at most 1024 in all")
        if self.cell not in ("gru", "elman"):
            raise ValueError("the cell is gru or elman")
        if (
            any(value < 0 for value in astuple(self) if isinstance(value, int | float))
            or max(self.dropout, self.sentence_dropout) >= 1
            or not self.top_k
        ):
            raise ValueError("no number is negative, dropout is below 1, and top_k is at least 1")
        if (
            self.window > 16
            or self.window * self.input_width + self.forward_width > 3072
            or self.common_words > lib.RNNLU_MOST_COMMON
            or self.word_rows + self.spelling_rows > 50_000
            or self.words > 60_000
        ):
            raise ValueError(
                "the most is a window of 16 words and 3072 inputs, 50,000 rows, 60,000 words and 4,096 common"
            )


def for_a_corpus(recipe: Recipe, rows: int, compact: bool, shows_slots_fully: bool = False) -> Recipe:
    """With the defaults for sampled sentences, in the fields that were not set."""
    usual = Recipe()
    own: dict[str, Any] = FOR_FEW_ROWS if rows < FEW_ROWS else FOR_COMPACT if compact else FOR_MANY_ROWS
    if own is FOR_MANY_ROWS and shows_slots_fully:  # a wide tagger then learns them as well from nothing
        own = own | {"pretrained": False}
    return recipe.unless_chosen(**{name: own[name] for name in own if getattr(recipe, name) == getattr(usual, name)})


def for_pretrained(recipe: Recipe, spelling_rows: int, has_scope: bool, has_hard_slots: bool) -> Recipe:
    """With the defaults for a pretrained tagger that has so many spelling rows. It knows requests, but no slots:
    it must move further to learn them from sampled sentences, or from a large grammar. Only a scope classifier needs
    it anchored.
    """
    made_up: dict[str, Any] = FOR_MADE_UP_ROWS | {"passes": recipe.passes * MADE_UP_PASSES}
    own = (FOR_HARD_SLOTS if has_hard_slots else made_up if has_scope else {}) | ({} if has_scope else FOR_NO_SCOPE)
    dropout = min(recipe.dropout, PRETRAINED_DROPOUT)
    return recipe.unless_chosen(spelling_rows=spelling_rows or recipe.spelling_rows, dropout=dropout, **own)
