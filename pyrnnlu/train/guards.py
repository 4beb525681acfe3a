"""What each command's own sentences show to be safe; csrc/guards.c holds new sentences against it."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from pyrnnlu._core import lib
from pyrnnlu.data.dataset import Command
from pyrnnlu.train.rows import Row, Words
from pyrnnlu.train.schema import Schema

TURNS_MEANING = lib.RNNLU_ROLE_NEGATION | lib.RNNLU_ROLE_NARRATION | lib.RNNLU_ROLE_CONJUNCTION
SAYS_A_VALUE = lib.RNNLU_ROLE_NUMBER | lib.RNNLU_ROLE_UNIT | lib.RNNLU_ROLE_CLOCK | lib.RNNLU_ROLE_WEEKDAY | lib.RNNLU_ROLE_DAY
MANY_EXAMPLES = 20


@dataclass
class Guards:
    strict: bool = False
    forbidden: int = 0
    familiar: np.ndarray = field(default_factory=lambda: np.zeros(0, np.uint16))
    required: frozenset[str] = frozenset()
    single: frozenset[str] = frozenset()
    needs_a_slot: bool = False


def is_authored(command: Command) -> bool:
    """Whether its sentences were written to cover it, as opposed to being a sample of what people say."""
    return bool(command.templates) or (command.declared and len(command.examples) < MANY_EXAMPLES)


def outside_words(words: Words, commands: int) -> list[tuple[np.ndarray, np.ndarray]]:
    """For each command, its words outside slots, and whether each ends its sentence."""
    last = np.zeros(len(words.table), bool)
    last[words.starts[1:][np.diff(words.starts) > 0] - 1] = True
    owners = np.array([row.command for row in words.rows], np.int64)[words.row_of]
    outside = np.flatnonzero(words.tags == 0)
    outside = outside[np.argsort(owners[outside], kind="stable")]
    groups = np.split(outside, np.searchsorted(owners[outside], np.arange(1, commands)))
    return [(words.table[group], last[group]) for group in groups]


def slot_guards(command: Command, rows: list[Row]) -> Guards:
    counts = [Counter(span.name for span in row.spans or ()) for row in rows]
    in_templates = [template.required for template in command.templates]
    in_examples = [frozenset(span.name for span in example.spans) for example in command.examples]
    # A few examples that all have a slot do not show that it is needed, unless it is the only one.
    required = frozenset.intersection(*in_templates, *in_examples) if in_templates else frozenset()
    repeated = {name for count in counts for name in count if count[name] > 1}
    single = frozenset(name for name, slot in command.slots.items() if name not in repeated and (slot.kind or not slot.entity))
    return Guards(True, required=required, single=single, needs_a_slot=all(counts))


def learn_guards(schema: Schema, plain: Words, varied: Words) -> list[Guards]:
    """`plain` is the data as written; `varied` has the paraphrases and noise that training added."""
    count, all_guards = len(schema.commands), [Guards()]
    rows: list[list[Row]] = [[] for _ in range(count)]
    for row in plain.rows:
        rows[row.command].append(row)
    written, added = outside_words(plain, count), outside_words(varied, count)
    for index, command in enumerate(schema.commands[1:], 1):
        table, last = written[index]
        seen = int(np.bitwise_or.reduce(table["roles"][table["roles"] & lib.RNNLU_ROLE_FILLER == 0]))
        guards = Guards(forbidden=(lib.RNNLU_ROLE_NEGATION | lib.RNNLU_ROLE_CONJUNCTION) & ~seen)
        if is_authored(command):
            guards, extra = slot_guards(command, rows[index]), added[index][0]
            dangles = (table["roles"][last] & lib.RNNLU_ROLE_DANGLING).any()
            guards.forbidden = TURNS_MEANING | SAYS_A_VALUE | lib.RNNLU_ROLE_DANGLING * (not dangles)
            keys = np.concatenate([table["key"], extra["key"][extra["roles"] & TURNS_MEANING == 0]])
            guards.familiar = np.unique(keys.astype(np.uint16))
        all_guards.append(guards)
    return all_guards
