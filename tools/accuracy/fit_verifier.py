"""Fits the verifier that ships with the package, on the dev rows of the small assistants, and writes its weights.

It first prints how each assistant fares under weights that were fitted on the others.
"""

import argparse
import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from pyrnnlu._core import lib
from pyrnnlu.files import write_atomically
from pyrnnlu.format.decision import EVIDENCE, WEIGHED, WEIGHTS_FILE, shipped_verifier
from pyrnnlu.model import Model
from pyrnnlu.tables import Table
from pyrnnlu.train.rows import Row, evidence_of, verify
from tools.accuracy.assistant_files import COLUMNS, OWN, SOURCES, Assistant, assistants_in, figures_of
from tools.accuracy.trainings import add_training_arguments, train_missing
from tools.corpus_files import add_corpora_argument

PENALTY = 2.0
FREE = (None, None)
FOR, AGAINST = (0.0, None), (None, 0.0)

# The range of each weight, in bits. The rows have few cases of some harmful slips, so those weights must be strong.
RANGES = dict.fromkeys(EVIDENCE, AGAINST) | {
    **dict.fromkeys(["network", "over_rival", "over_nothing", "in_scope", "same_act", "resolved"], FOR),
    **dict.fromkeys(["free", "length", "breadth", "untemplated", "no_act", "bias"], FREE),
    **dict.fromkeys(["template", "open_template"], (2.0, None)),
    **dict.fromkeys(["undoing", "degree", "question", "past", "stray_name", "other_thing", "asking"], (None, -3.0)),
    **dict.fromkeys(["by", "delay", "no_name", "cut_short", "no_verb", "other_verb"], (None, -4.0)),
    "negation": (None, -8.0),
    "ceiling": (3.0, 4.0),
}

# What no score can turn into an action, and what into no suggestion either.
NO_SUGGESTION = [lib.RNNLU_REASON_NEGATED, lib.RNNLU_REASON_RETRACTED]
NO_ACTION = [*NO_SUGGESTION, lib.RNNLU_REASON_COMPOUND, lib.RNNLU_REASON_DOUBTFUL_NAME]


def scores_of(inputs: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each row's odds in bits, as csrc/decide/verifier.c has them, and their slopes by each weight."""
    support = np.ones(len(weights), bool)
    support[lib.RNNLU_FIRST_OBJECTION : lib.RNNLU_BIAS] = False
    above = (inputs @ (weights * support) > weights[lib.RNNLU_CEILING])[:, None]
    slopes = inputs * np.where(above & support, 1 / 4, 1)
    slopes[:, lib.RNNLU_CEILING] = above[:, 0] * 3 / 4
    return slopes @ weights, slopes


class Trial(NamedTuple):
    """One model's readings of its assistant's dev rows."""

    assistant: Assistant
    kinds: np.ndarray
    right: np.ndarray
    inputs: np.ndarray  # see evidence_of
    exact: np.ndarray  # a template has it word for word
    may_act: np.ndarray
    may_suggest: np.ndarray

    def figures(self, weights: np.ndarray, accept: float, suggest: float) -> list[float]:
        confidence = np.where(self.exact, 1, expit(scores_of(self.inputs, weights)[0] * np.log(2)))
        acts, offers = self.may_act & (confidence >= accept), self.may_suggest & (confidence >= suggest)
        return figures_of(self.kinds, acts, offers, self.right)


def try_model(assistant: Assistant, path: Path, far_rows: list[dict[str, str]]) -> Trial:
    rows, model = assistant.rows("dev"), Model.whole(path)
    rows += far_rows * all(row["kind"] != "far" for row in rows)
    verdicts = verify(model, [Row(row["text"], 0) for row in rows], [])
    names = np.array([model.shared.text(signature.name) for signature in model.signatures])[verdicts["command"]]
    inputs = evidence_of(verdicts)
    is_real, reasons = verdicts["command"] > 0, verdicts["reason"]
    return Trial(
        assistant,
        np.array([row["kind"] for row in rows]),
        is_real & (names == [row["command"] for row in rows]),
        inputs,
        verdicts["exact"] > 0,
        is_real & ~np.isin(reasons, NO_ACTION) & (inputs[:, EVIDENCE.index("no_slot")] == 0),
        is_real & ~np.isin(reasons, NO_SUGGESTION),
    )


def fit(trials: list[Trial]) -> np.ndarray:
    """By maximum likelihood."""
    inputs = np.concatenate([trial.inputs[trial.may_suggest & ~trial.exact] for trial in trials])
    right = np.concatenate([trial.right[trial.may_suggest & ~trial.exact] for trial in trials])
    penalties = PENALTY * np.isin(WEIGHED, EVIDENCE)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores, slopes = (part * np.log(2) for part in scores_of(inputs, weights))
        total = np.logaddexp(0, np.where(right, -scores, scores)).sum() + penalties @ weights**2 / 2
        return total, (expit(scores) - right) @ slopes + penalties * weights

    return minimize(loss, np.zeros(len(WEIGHED)), jac=True, method="L-BFGS-B", bounds=list(map(RANGES.get, WEIGHED))).x


def held_out_table(trials: list[Trial], accepts: list[float], suggest: float) -> Table:
    folders = {trial.assistant.folder for trial in trials}
    weights = {folder: fit([trial for trial in trials if trial.assistant.folder != folder]) for folder in folders}
    rows = []
    for is_own, source, accept in ((own, one, at) for own in (False, True) for one in SOURCES for at in accepts):
        chosen = [t for t in trials if (t.assistant.folder.parent == OWN, t.assistant.source) == (is_own, source)]
        means = np.mean([trial.figures(weights[trial.assistant.folder], accept, suggest) for trial in chosen], 0)
        rows.append(["model-written" if is_own else "real", source, accept, *means.tolist()])
    return Table(["Sentences", "From", "Threshold", *COLUMNS], rows)


def trials_of(corpora: Path, folder: Path, seeds: list[int], jobs: int) -> list[Trial]:
    """The project's own assistants have no unrelated rows, and borrow some of the others'."""
    assistants = assistants_in(corpora / "assistants", OWN)
    runs = {one.model(folder, seed): one for seed in seeds for one in assistants}
    train_missing({one.model(folder, seed): [one.data, "--seed", seed] for seed in seeds for one in assistants}, jobs)
    far_rows = [row for row in assistants[0].rows("dev") if row["kind"] == "far"][:200]
    return [try_model(assistant, path, far_rows) for path, assistant in runs.items()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_corpora_argument(parser)
    add_training_arguments(parser, [0, 1])
    parser.add_argument("--accept", type=float, default=shipped_verifier().accept, help="the default threshold")
    parser.add_argument("--suggest", type=float, default=shipped_verifier().suggest, help="that for suggestions")
    options = parser.parse_args()
    trials = trials_of(options.corpora, options.folder, options.seeds, options.jobs)
    accepts = [round(options.accept + step, 2) for step in (-0.1, 0, 0.1)]
    print(held_out_table(trials, accepts, options.suggest).as_markdown())
    weights = dict(zip(WEIGHED, fit(trials).round(2).tolist(), strict=True))
    verifier = {"weights": weights, "accept": options.accept, "suggest": options.suggest}
    write_atomically(WEIGHTS_FILE, json.dumps(verifier, indent=1).encode() + b"\n")


if __name__ == "__main__":
    main()
