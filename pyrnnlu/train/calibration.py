"""When to refuse, and how sure to sound: measured through the C core on sentences that training never saw."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from pyrnnlu.engine import Engine
from pyrnnlu.train.pack import Search
from pyrnnlu.train.rows import Row
from pyrnnlu.train.schema import Schema
from pyrnnlu.train.slot_heads import SlotMix

# The share of real commands that refusal may cost; more where the data itself has sentences to refuse.
TOLERATED_LOSS, LOSS_WITH_NEGATIVES = 0.003, 0.011
THRESHOLDS = (0.1, 0.55)  # of confidence
ENOUGH_ROWS, ENOUGH_SLOTS = 30, 300


def answers(engine: Engine, rows: Sequence[Row], schema: Schema, no_reject: bool) -> tuple[np.ndarray, np.ndarray]:
    """Whether each command is right, and its confidence."""
    results = [engine.parse(row.text, no_reject=no_reject, labels=row.labels) for row in rows]
    right = [result.command == schema.commands[row.command].name for result, row in zip(results, rows, strict=True)]
    return np.array(right), np.array([result.confidence for result in results])


def choose_slot_mix(model_with: Callable[[SlotMix], bytes], usual: SlotMix, held_out: Sequence[Row]) -> SlotMix:
    """The mix with the best slot F1, if there are enough slots to tell."""
    wanted = {(at, span.name, span.start, span.end) for at, row in enumerate(held_out) for span in row.spans or ()}
    if len(wanted) < ENOUGH_SLOTS:
        return usual

    def slot_f1(mix: SlotMix) -> float:
        engine = Engine(model_with(mix))
        results = (engine.parse(row.text, no_reject=True, labels=row.labels) for row in held_out)
        found = {(at, *slot[:3]) for at, result in enumerate(results) for slot in result.slots if slot.text}
        return 2 * len(found & wanted) / (len(found) + len(wanted))

    return max((SlotMix(usual.sparse * times, online) for times in (1, 0.4, 2) for online in (0, 0.4)), key=slot_f1)


def calibrate(model: bytes, search: Search, held_out: Sequence[Row], schema: Schema) -> Search:
    """`model` was written with no threshold and a sharpness of 1."""
    rows = [row for row in held_out if row.command]
    if len(rows) < ENOUGH_ROWS:
        return search
    engine = Engine(model)
    right, chances = answers(engine, rows, schema, True)
    powers = np.geomspace(0.25, 4, 65)
    squared_errors = np.square(chances ** powers[:, None] - right).sum(1) + np.square(np.log(powers))

    kept, kept_chances = answers(engine, rows, schema, False)
    tolerated = len(rows) * (LOSS_WITH_NEGATIVES if len(rows) < len(held_out) else TOLERATED_LOSS)
    spare = max(int(tolerated) - int(right.sum() - kept.sum()), 0)
    accept = np.sort(np.append(kept_chances[kept], [1.0] * (spare + 1)))[spare]
    sharpness = float(powers[squared_errors.argmin()])
    highest = min(0.35 + len(rows) / 2000, THRESHOLDS[1])  # a few rows miss the doubtful commands that will come
    return replace(
        search, accept=float(np.clip(accept**sharpness, THRESHOLDS[0], highest) ** (1 / sharpness)), sharpness=sharpness
    )
