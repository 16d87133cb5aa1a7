"""A case's data and objective."""

import pickle
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import expit, xlogy

from cases import Case

Array = NDArray[Any]
Design = Any  # a dense array or a sparse matrix

HUBER_THRESHOLD = 1.345
WORDS_PER_ROW = 100


@dataclass
class Problem:
    case: Case
    x: Design
    y: Array
    weights: Array
    l1: Array
    scale: float = 1.0

    def residuals(self, b: Array) -> Array:
        return np.asarray(self.y[:, None] - b[0] - self.x @ b[1:])

    def objective(self, b: Array) -> Array:
        """One value for each column of b, whose first row is the intercept."""
        y, r = self.y[:, None], self.residuals(b)
        z, bend = y - r, HUBER_THRESHOLD * self.scale
        losses: dict[str, Callable[[], Array]] = {
            "square": lambda: r**2 / 2,
            "huber": lambda: np.where(abs(r) < bend, r**2 / 2, bend * (abs(r) - bend / 2)),
            "quantile": lambda: abs(r) / 2,
            "logistic": lambda: np.logaddexp(0, -y * z),
            "hinge": lambda: np.maximum(0, 1 - y * z),
            "poisson": lambda: np.exp(z) - y * z - y + xlogy(y, y),
        }
        loss = losses[self.case.loss]()
        slopes = b[1:] * deviations(self.x, self.weights)[:, None] if self.case.standardize else b[1:]
        return np.asarray(self.weights @ loss + self.l1 * abs(slopes).sum(0) + self.case.l2 / 2 * (slopes**2).sum(0))

    def design_bytes(self) -> int:
        if sparse.issparse(self.x):
            return int(self.x.data.nbytes + self.x.indices.nbytes + self.x.indptr.nbytes)
        return int(self.x.size) * (4 if self.case.storage == "float" else 8)

    def save(self, folder: Path) -> None:
        """Writes a pickle for solve.py, and raw arrays for solve.R."""
        with (folder / "problem").open("wb") as file:
            pickle.dump(self, file, protocol=5)
        arrays = {"y": self.y, "weights": self.weights, "l1": self.l1}
        if sparse.issparse(self.x):
            arrays |= {"x": self.x.data, "indices": self.x.indices, "starts": self.x.indptr}
        else:
            arrays["x"] = self.x.T
        for name, array in arrays.items():
            np.asarray(array, float).tofile(folder / name)
        fields = {name: int(value) if isinstance(value, bool) else value for name, value in asdict(self.case).items()}
        (folder / "case.csv").write_text(f"{','.join(fields)}\n{','.join(map(str, fields.values()))}\n")


def deviations(x: Array, weights: Array) -> Array:
    """The columns' weighted standard deviations."""
    shares = weights / weights.sum()
    return np.asarray(np.sqrt(np.maximum(np.einsum("i,ij,ij->j", shares, x, x) - (shares @ x) ** 2, 0)))


def dense_design(kind: str, n: int, p: int, rng: np.random.Generator) -> Array:
    """Column-major, with entries of variance 1/n."""
    x = rng.standard_normal((p, n)).T
    if kind == "ar":  # neighbouring columns correlate at 0.9
        for j in range(1, p):
            x[:, j] = 0.9 * x[:, j - 1] + np.sqrt(1 - 0.81) * x[:, j]
    elif kind == "factor":  # ten latent factors carry half of the variance
        x += (rng.standard_normal((p, 10)) @ rng.standard_normal((10, n))).T / np.sqrt(10)
        x /= np.sqrt(2)
    elif kind == "uncentred":  # means of up to ten standard deviations
        x += rng.uniform(0, 10, p)
    x /= np.sqrt(n)
    return x


def text_design(n: int, p: int, rng: np.random.Generator) -> Design:
    """TF-IDF rows of unit length, over words with Zipf's frequencies."""
    frequency = 1 / np.arange(10, p + 10)
    counts = rng.multinomial(n * WORDS_PER_ROW, frequency / frequency.sum())
    words = rng.permutation(np.repeat(np.arange(p, dtype=np.int32), counts))
    x = sparse.csr_matrix((np.ones(words.size), words, np.arange(n + 1) * WORDS_PER_ROW), (n, p))
    x.sum_duplicates()
    x.data *= np.log((1 + n) / (1 + np.bincount(x.indices, minlength=p)))[x.indices] + 1
    x.data /= np.repeat(np.sqrt(np.add.reduceat(x.data**2, x.indptr[:-1])), np.diff(x.indptr))
    return x.tocsc()


def response(loss: str, z: Array, rng: np.random.Generator) -> Array:
    if loss in ("logistic", "hinge"):
        return np.where(rng.random(z.size) < expit(z), 1.0, -1.0)
    if loss == "poisson":
        return np.asarray(rng.poisson(np.exp(z / 3)), float)
    y = z + rng.standard_normal(z.size)
    return y + 10 * (rng.random(z.size) < 0.05) if loss in ("huber", "quantile") else y


def draw(case: Case, seed: int) -> Problem:
    rng = np.random.default_rng(seed)
    x = text_design(case.n, case.p, rng) if case.design == "text" else dense_design(case.design, case.n, case.p, rng)
    if case.storage == "float":
        x = x.astype(np.float32).astype(float)
    z = x @ (rng.standard_normal(case.p) * (rng.random(case.p) < case.density))
    z *= 3 / z.std()
    y = response(case.loss, z - z.mean() + 1 if case.intercept else z, rng)
    weights = rng.uniform(0.2, 1.8, case.n) if case.weighted else np.ones(case.n)
    if case.standardize:
        x *= rng.lognormal(size=case.p)

    null_mean = np.average(y, weights=weights) if case.intercept else float(case.loss == "poisson")
    gradient = x.T @ (weights * (y - null_mean)) * (0.5 if case.loss == "logistic" else 1)
    top = abs(gradient / deviations(x, weights) if case.standardize else gradient).max()
    steps = np.geomspace(1, case.l1_ratio, case.path) if case.path else np.array([case.l1_ratio])
    return Problem(case, x, y, weights, top * steps)


def read(case: Case, folder: Path) -> Problem:
    """The data set that export.R left in the folder."""
    x, y, l1 = (np.fromfile(folder / name) for name in ("x", "y", "l1"))
    return Problem(case, x.reshape(case.p, case.n).T, y, np.ones(case.n), l1)
