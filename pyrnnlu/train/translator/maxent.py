"""Maximum-entropy models over dense inputs and selected sparse features, fitted by L-BFGS."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse
from scipy.optimize import minimize

LEAST_TOGETHER = 0.45


@dataclass
class Maxent:
    dense: np.ndarray  # [input, output]
    bias: np.ndarray
    keys: np.ndarray  # a selected feature is a key and an output
    outputs: np.ndarray
    weights: np.ndarray
    worth: np.ndarray  # how much each would be missed

    def times(self, factor: float) -> Maxent:
        return replace(self, dense=self.dense * factor, bias=self.bias * factor, weights=self.weights * factor)

    def keeping(self, kept: np.ndarray) -> Maxent:
        return replace(
            self, keys=self.keys[kept], outputs=self.outputs[kept], weights=self.weights[kept], worth=self.worth[kept]
        )

    def scores(self, dense: np.ndarray, features: Features | None = None) -> np.ndarray:
        scores = dense @ self.dense + self.bias
        if features is not None and len(features.keys):
            places = np.minimum(np.searchsorted(features.keys, self.keys), len(features.keys) - 1)
            shape = len(features.keys), len(self.bias)
            weights = sparse.csr_array(
                (self.weights * (features.keys[places] == self.keys), (places, self.outputs)), shape
            )
            scores += (features.matrix @ weights).toarray()
        return scores


class Features:
    """Rows of hashed features as a matrix; with `unit`, each row is scaled by the root of its count, as in the core."""

    def __init__(self, features: np.ndarray, starts: np.ndarray, unit: bool) -> None:
        self.keys, columns = np.unique(features, return_inverse=True)
        counts = np.diff(starts)
        values = np.repeat(np.maximum(counts, 1) ** (-0.5 * unit), counts).astype(np.float32)
        self.matrix = sparse.csr_array((values, columns, starts), (len(counts), len(self.keys)))
        self.uses = np.bincount(columns, minlength=len(self.keys))


def select(features: Features, targets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The pairs of a feature and an output that occur together in rows of enough weight, all told."""
    together = ((features.matrix > 0).T @ sparse.csr_array(targets) > LEAST_TOGETHER).tocoo()
    return together.row, together.col


def fit(
    dense: np.ndarray,
    features: Features | None,
    targets: np.ndarray,
    strength: float,
    *,
    rarity: float = 0,
    start: Maxent | None = None,
    selecting: np.ndarray | bool = True,
    offsets: np.ndarray | int = 0,
    iterations: int = 60,
) -> Maxent:
    """Minimizes cross-entropy + |weights|^2 / (2 strength). A row of `targets` sums to that row's weight.

    With `rarity`, a rare feature's weights are held back less than a common one's.
    With `start`, only its features are used, and otherwise those of the `selecting` rows.
    `offsets` are added to the scores.
    """
    features = features or Features(np.zeros(0, np.uint32), np.zeros(len(targets) + 1, np.int64), False)
    columns, outputs = (
        (np.searchsorted(features.keys, start.keys), start.outputs)
        if start
        else select(features, targets * np.reshape(selecting, (-1, 1)))
    )
    active, columns = np.unique(columns, return_inverse=True)
    matrix, uses = features.matrix[:, active], features.uses[active][columns]
    idf = 1 + np.log((1 + len(targets)) / (1 + np.minimum(uses, len(targets))))
    spread = (idf / (1 + np.log(1 + len(targets))) * 1.5) ** rarity
    mean, row_weights = dense.mean(0), targets.sum(1, keepdims=True)
    inputs = np.column_stack([dense - mean, np.ones(len(dense))]).astype(np.float32)
    width, size = targets.shape[1], inputs.shape[1] * targets.shape[1]
    penalty = np.concatenate([np.ones(size - width), np.full(width, 0.01), spread**-2]) / strength

    # Scaling each weight by its curvature makes L-BFGS converge in tens of steps.
    energy = [np.repeat(np.square(inputs).sum(0), width), np.asarray(matrix.power(2).sum(0))[columns]]
    scale = (0.02 * np.concatenate(energy) + penalty) ** -0.5
    table, transposed = np.zeros((len(active), width), np.float32), matrix.T.tocsr()
    places = columns * width + outputs

    def objective(scaled: np.ndarray) -> tuple[float, np.ndarray]:
        weights = scaled * scale
        table.reshape(-1)[places] = weights[size:]
        scores = inputs @ weights[:size].reshape(-1, width).astype(np.float32) + matrix @ table + offsets
        scores -= scores.max(1, keepdims=True)
        odds = np.exp(np.maximum(scores, -40))
        totals = odds.sum(1, keepdims=True)
        loss = (row_weights * np.log(totals)).sum(dtype=np.float64) - (targets * scores).sum(dtype=np.float64)
        errors = odds * (row_weights / totals) - targets
        gradient = np.concatenate([(inputs.T @ errors).ravel(), (transposed @ errors).reshape(-1)[places]])
        return loss + 0.5 * penalty @ weights**2, (gradient + penalty * weights) * scale

    first = np.zeros(len(scale))
    if start:
        first = np.concatenate([start.dense.ravel(), start.bias + mean @ start.dense, start.weights]) / scale
    found = minimize(
        objective, first, jac=True, method="L-BFGS-B", options={"maxiter": iterations, "maxcor": 6, "ftol": 1e-5}
    )
    weights = (found.x * scale).astype(np.float32)
    layer, selected = weights[:size].reshape(-1, width), weights[size:]
    worth = np.abs(selected) * np.minimum(uses, 30) ** 0.3
    return Maxent(layer[:-1], layer[-1] - mean @ layer[:-1], features.keys[active][columns], outputs, selected, worth)
