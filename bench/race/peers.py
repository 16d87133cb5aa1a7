"""Which peers can solve a case, and the search for the fastest of them at equal accuracy."""

import sys
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from cases import Case
from problems import Array
from workers import Worker

ACCURACY = 1e-6
GIVE_UP_SECONDS = 12.0
SOLE_PEER_SECONDS = 30.0
REPEAT_SECONDS = 0.3
LONG_SECONDS = 2.0  # a run this long is not timed twice
APPROXIMATE = ("glmnet-default", "conquer")  # timed on their defaults, whatever their error


def ladder(first: float, last: float, step: float = 0.5) -> list[float]:
    return list(10.0 ** -np.arange(first, last + step / 2, step))


def ladders(case: Case) -> dict[str, list[float]]:
    """Each peer's tolerances, from loose to tight. The likeliest winner comes first, to bound the others' time."""
    if case.against:
        return {case.against: {"rlm": ladder(2.5, 6), "quantreg": ladder(1, 6, 1)}.get(case.against, [0.0])}
    found = {}
    smooth = case.loss in ("logistic", "poisson") and not case.l1_ratio
    # glmnet and LIBLINEAR are far behind on large dense ridge problems.
    competitive = not smooth or case.n * case.p < 10**6
    if case.loss == "square":
        found["sklearn-cd"] = ladder(2, 8)
    if case.loss == "huber":
        found["scipy-lbfgs"] = ladder(5, 11)
    if smooth and case.design == "text":
        found |= {"liblinear-dual": ladder(-0.5, 8), "liblinear": ladder(2.5, 8)}
    if smooth:
        methods = ["lbfgs", "newton-cg"] if case.loss == "logistic" else ["lbfgs"]
        if case.p <= 2000:
            methods.insert(0 if case.p <= 200 else 2, "newton-cholesky")
        found |= {f"sklearn-{method}": ladder(4, 12) for method in methods}
    if case.storage == "float":
        found = {f"{name}-float": list(rungs) for name, rungs in found.items()} | found
    # LIBLINEAR penalises the intercept, and has no elastic net.
    if competitive and case.loss in ("logistic", "hinge") and not case.intercept and not (case.l1_ratio and case.l2):
        found["liblinear"] = ladder(2, 8)
    if competitive and case.loss in ("square", "logistic", "poisson"):
        found["glmnet"] = ladder(7, 13)
    return found


@dataclass
class Peer:
    name: str
    tolerances: list[float]
    worker: Worker | None = None
    seconds: float = 1.0  # of the last rung; at first a guess, so that a quick peer finishes before another starts
    error: float = np.inf
    tol: float = 0.0

    @property
    def finished(self) -> bool:
        return self.error <= ACCURACY or (self.name in APPROXIMATE and self.error < np.inf)

    def climb(self, error_of: Callable[[Array], float], limit: float) -> None:
        """Runs the next rung, and times it again if it is accurate."""
        assert self.worker
        first, self.tol = not self.tol, self.tolerances.pop(0)
        try:
            self.seconds, b = self.worker.solve(self.tol, limit=limit)
        except TimeoutError:
            self.seconds, self.tolerances = limit, []
            return
        self.error = error_of(b)
        if not self.finished:
            return
        self.tolerances = []
        # The ladder may have begun tighter than this case needs.
        for tol in self.tol * np.logspace(0.5, 3, 6) if first and self.tol else []:
            seconds, b = self.worker.solve(tol)
            if (error := error_of(b)) > ACCURACY:
                break
            self.tol, self.seconds, self.error = tol, min(seconds, self.seconds), error
        if self.seconds < LONG_SECONDS:
            self.seconds = min(self.seconds, self.worker.solve(self.tol, repeat_for=REPEAT_SECONDS)[0])


def fastest_peer(case: Case, start: Callable[[str], Worker], error_of: Callable[[Array], float]) -> Peer:
    """Climbs the cheapest ladder first, and drops a peer once it is behind one that has finished.

    If none finishes, the result is the peer whose last attempt was the shortest, which understates its time.
    """
    peers = [Peer(name, tolerances) for name, tolerances in ladders(case).items()]
    patience = SOLE_PEER_SECONDS if case.against else GIVE_UP_SECONDS
    while climbing := [peer for peer in peers if peer.tolerances]:
        peer = min(climbing, key=lambda peer: peer.seconds)
        peer.worker = peer.worker or start(peer.name)
        record = min((peer.seconds for peer in peers if peer.finished), default=np.inf)
        peer.climb(error_of, limit=min(patience, 1.2 * record + 0.6))  # R collects garbage meanwhile
        if peer.seconds > record + 0.05:
            peer.tolerances = []
    for peer in peers:
        print(f"  {peer.name}: {peer.seconds:.3g} s at {peer.tol:.0e}, error {peer.error:.0e}", file=sys.stderr)
    return min(peers, key=lambda peer: (not peer.finished, peer.seconds))
