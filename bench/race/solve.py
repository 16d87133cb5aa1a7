"""Serves timings of one Python solver, as workers.py describes: solve.py FOLDER SOLVER"""

import copy
import ctypes
import pickle
import sys
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from sklearn.linear_model import ElasticNet, LogisticRegression, PoissonRegressor, enet_path
from sklearn.svm import LinearSVC

import c_interface
from problems import HUBER_THRESHOLD, Array, Design, Problem, deviations

# From a tolerance and a number of threads to the coefficients: the intercept, if any, and the slopes, for each l1.
Solver = Callable[[float, int], Array]


def by_rows(x: Design) -> Design:
    return x.tocsr() if sparse.issparse(x) else np.ascontiguousarray(x)


def coefficients(model: Any) -> Array:  # noqa: ANN401
    return np.append(model.intercept_, model.coef_) if model.fit_intercept else np.ravel(model.coef_)


def huber_lbfgs(problem: Problem) -> Solver:
    def value_and_gradient(b: Array) -> tuple[float, Array]:
        r = problem.y - problem.x @ b
        score = np.clip(r, -HUBER_THRESHOLD, HUBER_THRESHOLD)
        return score @ (r - score / 2), -(score @ problem.x)

    start = np.zeros(problem.case.p)
    return lambda tol, _: (
        minimize(value_and_gradient, start, jac=True, method="L-BFGS-B", options={"ftol": tol, "gtol": 0}).x
    )


def coordinate_descent(problem: Problem) -> Solver:
    case, x, y = problem.case, problem.x, problem.y
    alphas = (problem.l1 + case.l2) / problem.weights.sum()
    options = {"l1_ratio": problem.l1[0] / (problem.l1[0] + case.l2), "max_iter": 10**5, "precompute": case.n > case.p}
    if not case.intercept:
        return lambda tol, _: enet_path(x, y, alphas=alphas, tol=tol, copy_X=False, **options)[1].T

    def solve(tol: float, _: int) -> Array:
        scales = deviations(x, problem.weights) if case.standardize else 1
        # Centring overwrites the design, so the model gets a copy of it either way.
        model = ElasticNet(alphas[0], tol=tol, copy_X=False, **options)
        model.fit(x / scales, y, problem.weights if case.weighted else None)
        return np.append(model.intercept_, model.coef_ / scales)

    return solve


def estimator(problem: Problem, method: str) -> Solver:
    case, rows = problem.case, by_rows(problem.x)
    options = {"fit_intercept": case.intercept, "max_iter": 10**6}
    if case.loss == "hinge":
        model = LinearSVC(loss="hinge", C=1 / case.l2, **options)
    elif case.loss == "poisson":
        model = PoissonRegressor(alpha=case.l2 / case.n, solver=method, **options)
    else:
        penalty = {"C": 1 / (problem.l1[0] + case.l2), "l1_ratio": float(case.l2 == 0)}
        solver = method.removesuffix("-dual")
        model = LogisticRegression(solver=solver, dual=solver != method, **penalty, **options)
    return lambda tol, _: coefficients(model.set_params(tol=tol).fit(rows, problem.y))


def prepare(problem: Problem, name: str) -> Solver:
    """Does what is not timed: each peer gets the layout that it prefers."""
    if name.endswith("-float") or (name == "glmamp-c" and problem.case.storage == "float"):
        problem.x, problem.y = problem.x.astype(np.float32), problem.y.astype(np.float32 if "-float" in name else float)
    method = name.removesuffix("-float")
    if method == "glmamp-c":
        problem.x = by_rows(problem.x) if problem.case.storage == "rows" else problem.x
        return lambda tol, threads: c_interface.fit(problem, tol, threads)
    if method == "scipy-lbfgs":
        return huber_lbfgs(problem)
    if method == "sklearn-cd":
        return coordinate_descent(problem)
    return estimator(problem, method.removeprefix("sklearn-"))


def main() -> None:
    warnings.simplefilter("ignore")
    folder = Path(sys.argv[1])
    with (folder / "problem").open("rb") as file:
        problem = pickle.load(file)
    problem.x = copy.deepcopy(problem.x)  # NumPy's own arrays are aligned and on huge pages, unlike a pickle's
    solver = prepare(problem, sys.argv[2])
    ctypes.CDLL(None).malloc_trim(0)  # or a fit could reuse freed memory unseen
    print("ready", flush=True)
    for request in sys.stdin:
        tol, threads, duration = map(float, request.split())
        times: list[float] = []
        while not times or sum(times) < duration:
            start = time.perf_counter()
            b = solver(tol, int(threads))
            times.append(time.perf_counter() - start)
        np.append(np.median(times), b).tofile(folder / "answer")
        print("ready", flush=True)


if __name__ == "__main__":
    main()
