"""Every choice in training. The defaults are the ones that measure best on the dev splits."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Recipe:
    # Widths, each a multiple of 16.
    meaning_width: int = 128  # of the prior's word vectors; unused without a prior
    input_width: int = 64
    forward_width: int = 96
    backward_width: int = 48  # 0: nothing is read backwards

    # The tagger.
    cell: Literal["gru", "elman"] = "gru"
    behind: int = 0
    ahead: int = 2
    direct: bool = False  # the online tags see the window of words too, not only the state
    online_only: bool = False  # the online tags are final: no slot heads

    # The lexicon.
    words: int = 13000  # with a meaning: those of the data first, then general ones
    word_rows: int = 3000
    spelling_rows: int = 1024

    # The translator.
    single_step: bool = False  # Level 1 picks the command itself
    error_class: bool = True
    top_k: int = 3
    skip: float = 0.98  # a category this likely is the only one tried

    # Size.
    size: int = 2_000_000  # sparse weights are pruned to what is left of this
    compact: bool = False  # one slot head for all packs, no padding, only the data's scripts

    # Effort.
    passes: float = 1.0  # times the usual length of the tagger's training
    dropout: float = 0.3
    learning_rate: float = 6e-3
