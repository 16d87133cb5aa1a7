"""Times glmamp and the fastest peer, both to a relative objective error of 1e-6."""

import argparse
import subprocess
import sys
import tempfile
from contextlib import ExitStack, closing
from dataclasses import replace
from fnmatch import fnmatch
from pathlib import Path

import numpy as np

from cases import DATA, GROUPS, Case
from peers import ACCURACY, APPROXIMATE, REPEAT_SECONDS, fastest_peer
from problems import Array, Problem, draw, read
from workers import HERE, PEERS_RSCRIPT, Worker

REFERENCE_TOL = 1e-8
HEADER = "| case | n x p | fastest peer | its time | glmamp | ratio | memory / X | 1 thread / all |"


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 0.9995 else f"{1e3 * seconds:.3g} ms"


def race(name: str, problem: Problem, folder: Path) -> float:
    """Prints the case's row, and returns the fastest peer's time over glmamp's: 0 if glmamp is inaccurate."""
    case = problem.case
    problem.save(folder)
    with ExitStack() as workers:

        def start(solver: str) -> Worker:
            return workers.enter_context(closing(Worker(problem, folder, solver)))

        glmamp = start("glmamp" if case.storage == "columns" else "glmamp-c")
        resident = glmamp.peak_bytes(reset=True)
        first_seconds, first_b = glmamp.solve(ACCURACY)
        memory = glmamp.peak_bytes() - resident  # later runs would reuse its pages
        all_threads, b = glmamp.solve(ACCURACY, repeat_for=REPEAT_SECONDS)
        one_thread, _ = glmamp.solve(ACCURACY, threads=1, repeat_for=REPEAT_SECONDS)
        _, reference = glmamp.solve(REFERENCE_TOL)
        glmamp.close()
        if case.estimate_scale:
            problem.scale = float(np.median(abs(problem.residuals(reference)))) / 0.6745
        best = problem.objective(reference)

        def error_of(b: Array) -> float:
            value = problem.objective(b)
            np.fmin(best, value, out=best)
            return float(np.max(value / best - 1))

        peer = fastest_peer(case, start, error_of)

    seconds = min(first_seconds, all_threads)
    error = error_of(b)
    print(f"  glmamp: {seconds:.3g} s, error {error:.0e}", file=sys.stderr)
    ratio = peer.seconds / seconds if error <= ACCURACY else 0.0
    at_least = "" if peer.finished else "> "
    cells = [
        name,
        f"{case.n} x {case.p}",
        peer.name + (f" (error {peer.error:.0e})" if peer.name in APPROXIMATE else ""),
        at_least + duration(peer.seconds),
        duration(seconds) + ("" if np.array_equal(first_b, b) else " (results vary)"),
        f"{at_least}{ratio:.3g}" if ratio else f"inaccurate ({error:.0e})",
        f"{memory / problem.design_bytes():.2f}" if problem.design_bytes() > 2**20 else f"({memory / 2**20:.1f} MiB)",
        f"{one_thread / all_threads:.2f}",
    ]
    print("|", " | ".join(cells), "|", flush=True)
    return ratio


def load(case: Case, folder: Path, options: argparse.Namespace) -> Problem:
    if case in DATA.values():
        subprocess.run([PEERS_RSCRIPT, HERE / "export.R", options.data, case.design, folder], check=True)
        return read(case, folder)
    return draw(replace(case, n=int(case.n * options.scale), p=int(case.p * options.scale)), options.seed)


def main() -> None:
    listing = " ".join(f"{group}: {', '.join(cases)}." for group, cases in GROUPS.items())
    parser = argparse.ArgumentParser("run", description=__doc__, epilog=listing)
    parser.add_argument("cases", nargs="*", metavar="CASE", help="a case, a group or a pattern such as 'lasso-*'")
    parser.add_argument("--data", type=Path, metavar="FOLDER", help="holds the data sets of the group data")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scale", type=float, default=1, help="multiplies n and p")
    options = parser.parse_args()

    chosen: dict[str, Case] = {}
    for pattern in options.cases or [group for group in GROUPS if group != "data" or options.data]:
        found = {n: c for g, cases in GROUPS.items() for n, c in cases.items() if g == pattern or fnmatch(n, pattern)}
        if not found:
            parser.error(f"no case matches {pattern}")
        chosen |= found
    if chosen.keys() & DATA.keys() and not options.data:
        parser.error("the data cases need --data")

    print(HEADER, "|---" * 8 + "|", sep="\n", flush=True)
    ratios = {}
    for name, case in chosen.items():
        with tempfile.TemporaryDirectory() as folder:
            ratios[name] = race(name, load(case, Path(folder), options), Path(folder))
    for group, cases in GROUPS.items():
        if own := [ratios[name] for name in cases if name in ratios]:
            print(f"| geometric mean of {len(own)} in {group} | | | | | {np.prod(own) ** (1 / len(own)):.3g} | | |")


if __name__ == "__main__":
    main()
