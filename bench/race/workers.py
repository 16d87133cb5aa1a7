"""Each solver runs in a process of its own, so that it can be stopped and its memory measured.

The process loads the problem from a folder and prints "ready". For each line "TOLERANCE THREADS SECONDS" that it reads
(0 for a default), it solves at least once and until the seconds have passed, writes the median time and the
coefficients to the file "answer", and prints "ready" again.
"""

import os
import re
import select
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

from problems import Array, Problem

HERE = Path(__file__).parent
PEERS_RSCRIPT = Path(sys.executable).with_name("Rscript")
R_PEERS = ("glmnet", "glmnet-default", "rlm", "quantreg", "conquer")
SETTLE_SECONDS = 0.1  # idle BLAS threads spin for a while, on the cores that the next solver needs


class Worker:
    def __init__(self, problem: Problem, folder: Path, solver: str) -> None:
        self.problem, self.folder, self.solver = problem, folder, solver
        command: list[str | Path] = [sys.executable, HERE / "solve.py"]
        environment = dict(os.environ)
        if solver in R_PEERS:
            command = [PEERS_RSCRIPT, HERE / "solve.R"]
        elif solver == "glmamp":
            command = ["Rscript", HERE / "solve.R"]
            environment["R_LIBS"] = f"{environment['GLMAMP_BUILD']}/bindings/r/library"
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([*command, folder, solver], stdin=pipe, stdout=pipe, env=environment, bufsize=0)
        self.wait(None)

    def wait(self, limit: float | None) -> None:
        assert self.process.stdout
        if not select.select([self.process.stdout], [], [], limit)[0]:
            self.close()
            raise TimeoutError(f"{self.solver} took more than {limit} s")
        if self.process.stdout.readline() != b"ready\n":
            raise RuntimeError(f"{self.solver} failed")

    def solve(
        self, tol: float = 0, threads: int = 0, repeat_for: float = 0, limit: float | None = None
    ) -> tuple[float, Array]:
        """The seconds, and a column of coefficients for each l1, with the intercept first."""
        assert self.process.stdin
        time.sleep(SETTLE_SECONDS)
        self.process.stdin.write(f"{tol} {threads} {repeat_for}\n".encode())
        self.wait(limit)
        answer = np.fromfile(self.folder / "answer")
        b = answer[1:].reshape(self.problem.l1.size, -1).T
        return answer[0], b if self.problem.case.intercept else np.vstack([np.zeros(b.shape[1]), b])

    def peak_bytes(self, reset: bool = False) -> int:
        """The peak resident memory since the last reset."""
        process = Path(f"/proc/{self.process.pid}")
        if reset:
            (process / "clear_refs").write_text("5")
        return 1024 * int(re.findall(r"VmHWM:\s*(\d+)", (process / "status").read_text())[0])

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
