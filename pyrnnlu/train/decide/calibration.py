"""When to refuse, and how sure to sound: measured through the C core on sentences that training never saw."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import product
from operator import eq

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from pyrnnlu._core import lib
from pyrnnlu.engine import Engine
from pyrnnlu.format.decision import WEIGHED, Verifier, shipped_verifier
from pyrnnlu.model import Model
from pyrnnlu.train.pack.sections import Search
from pyrnnlu.train.rows import Row, evidence_of, verify
from pyrnnlu.train.schema import Schema

# The share of real commands that refusal may cost a full corpus; more where it has sentences to refuse.
TOLERATED_LOSS, LOSS_WITH_NEGATIVES = 0.005, 0.015
THRESHOLDS = (0.1, 0.65)  # of confidence
LEAST_WITH_NEGATIVES = 0.5  # where people say other things too, a command must be likelier than not
TRUSTED_COVERAGE = (0.5, 0.9)  # between these, a corpus's own held-out rows take over from the shipped weights
LEAST_SHIPPED = 0.1  # their share that always stays
HIGH_CEILING = 10  # bits
BY_THE_NETWORK = {"network": 4.0}  # the evidence is a quarter of its score
BY_STRANGE_WORDS = {"strange_early": -1.0, "strangest": -1.0}  # a corpus shows nearly all of a command's words
RULES = [lib.RNNLU_REASON_NEGATED, lib.RNNLU_REASON_RETRACTED, lib.RNNLU_REASON_COMPOUND]
ENOUGH_ROWS = 30
SLOT_BONUSES = (0.0, 1.0)  # bits; more gave back the gain in slot F1
ROWS_FOR_A_BONUS, BONUS_EVIDENCE = 400, 3  # it must gain more than so many sentences


def choose_slot_bonus(model_with: Callable[[float], bytes], held_out: Sequence[Row]) -> float:
    """Where people label slots only now and then, the likeliest tags have too few. A bonus must earn its place."""
    rows = [row for row in held_out if row.command and row.spans is not None]
    if len(rows) < ROWS_FOR_A_BONUS or not any(row.spans for row in rows):
        return 0

    wanted = [{(span.name, span.start, span.end) for span in row.spans or ()} for row in rows]

    def right(bonus: float) -> int:
        engine = Engine(model_with(bonus))
        results = (engine.parse(row.text, no_reject=True, labels=row.labels) for row in rows)
        found = ({slot[:3] for slot in result.slots if slot.text} for result in results)
        return sum(map(eq, found, wanted)) - BONUS_EVIDENCE * bool(bonus)

    return max(SLOT_BONUSES, key=right)


def fit_curve(chances: np.ndarray, right: np.ndarray) -> tuple[float, float]:
    """The sharpness and slack with which rnnlu_confidence is nearest to the truth."""

    def squared_error(curve: tuple[float, float]) -> float:
        sharpness, slack = curve
        confidences = np.minimum(chances**sharpness * 2**slack, chances ** (sharpness / 4))
        return np.square(confidences - right).sum() + 0.3 * np.log(sharpness) ** 2 + 3 * slack**2

    return min(product(np.geomspace(0.2, 4, 65).tolist(), np.linspace(0, 0.3, 13).tolist()), key=squared_error)


def calibrate_network(model: bytes, search: Search, held_out: Sequence[Row], schema: Schema) -> Search:
    """For the confidence with refusal off. `model` was written with that as the bare probability."""
    engine, rows = Engine(model), [row for row in held_out if row.command]
    results = [engine.parse(row.text, no_reject=True, labels=row.labels) for row in rows]
    right = [result.command == schema.commands[row.command].name for result, row in zip(results, rows, strict=True)]
    sharpness, slack = fit_curve(np.array([result.confidence for result in results]), np.array(right))
    return replace(search, sharpness=sharpness, slack=slack)


def fit_scores(evidence: np.ndarray, right: np.ndarray) -> np.ndarray:
    """Weights under which the odds are true, from a few sums that a few wrong rows can weigh."""
    parts: list[Mapping[str, float]] = [BY_THE_NETWORK, BY_STRANGE_WORDS, shipped_verifier().weights, {"bias": 1}]
    basis = np.array([[part.get(name, 0) for name in WEIGHED] for part in parts])
    scores, usual = evidence @ basis.T * np.log(2), np.array([1, 1, LEAST_SHIPPED, 3])

    def loss(shares: np.ndarray) -> float:
        return np.logaddexp(0, np.where(right, -1, 1) * (scores @ shares)).sum() + np.square(shares - usual).sum() / 4

    bounds = [(0.5, None), (0.5, None), (LEAST_SHIPPED, 1), (None, None)]
    weights: np.ndarray = minimize(loss, usual, bounds=bounds).x @ basis
    weights[lib.RNNLU_CEILING] = HIGH_CEILING
    return weights


def calibrate_verifier(
    model_with: Callable[[Verifier], bytes], held_out: Sequence[Row], schema: Schema, coverage: float
) -> Verifier:
    """The shipped weights expect a command's sentences to show little of what people say; a corpus shows most."""
    shipped, trust = shipped_verifier(), float(np.interp(coverage, TRUSTED_COVERAGE, (0, 1)))
    if not trust:
        return shipped
    model = Model(model_with(replace(shipped, weights=BY_THE_NETWORK, accept=0)))
    verdicts, names = verify(model, held_out, schema.names.labels), np.array([one.name for one in schema.commands])
    wanted = np.array([row.command for row in held_out])
    right, weighed = (names[verdicts["command"]] == names[wanted]) & (wanted > 0), verdicts["exact"] == 0
    evidence, is_ruled = evidence_of(verdicts), np.isin(verdicts["reason"], RULES)
    weights = fit_scores(evidence[weighed & ~is_ruled], right[weighed & ~is_ruled])

    tolerated = (wanted > 0).sum() * (TOLERATED_LOSS if wanted.all() else LOSS_WITH_NEGATIVES)
    spare = max(int(tolerated) - int((right & is_ruled).sum()), 0)
    odds = np.sort(np.append(evidence[right & weighed & ~is_ruled] @ weights, [np.inf] * (spare + 1)))[spare]
    highest = min(0.35 + len(held_out) / 2000, THRESHOLDS[1])  # a few rows miss the doubtful commands that will come
    lowest = THRESHOLDS[0] if wanted.all() else LEAST_WITH_NEGATIVES
    own = replace(shipped, accept=float(np.clip(expit(odds * np.log(2)), lowest, highest)))
    accept = float(expit((trust * own.least_odds + (1 - trust) * shipped.least_odds) * np.log(2)))
    blend = trust * weights + (1 - trust) * np.array([shipped.weights.get(name, 0) for name in WEIGHED])
    return Verifier(dict(zip(WEIGHED, blend.tolist(), strict=True)), accept, min(shipped.suggest, accept / 2))
