"""A dense fit through glmamp's C interface, for the layouts and precisions that R lacks."""

import os
from ctypes import CDLL, c_char_p, c_double, c_int64, c_void_p

import numpy as np

from problems import Array, Problem

library = CDLL(f"{os.environ['GLMAMP_BUILD']}/libglmamp.so")
library.glmamp_design_create.restype = library.glmamp_fit_create.restype = c_void_p
library.glmamp_design_message.restype = library.glmamp_fit_message.restype = c_char_p


def fit(problem: Problem, tol: float, threads: int) -> Array:
    handles = {kind: c_void_p(getattr(library, f"glmamp_{kind}_create")()) for kind in ("design", "fit")}

    def call(kind: str, function: str, *arguments: object) -> None:
        if getattr(library, f"glmamp_{kind}_{function}")(handles[kind], *arguments):
            raise RuntimeError(getattr(library, f"glmamp_{kind}_message")(handles[kind]).decode())

    case, x = problem.case, problem.x
    n, p = c_int64(case.n), c_int64(case.p)
    set_dense = "set_dense_float" if x.dtype == np.float32 else "set_dense"
    call("design", set_dense, n, p, int(x.flags.c_contiguous), x.ctypes, c_int64(0))
    call("fit", "set_design", handles["design"])
    call("fit", "set_response", problem.y.ctypes, n)
    call("fit", "set_text", b"loss", case.loss.encode())
    numbers = {"l1": problem.l1[0], "l2": case.l2, "intercept": 0, "threads": threads} | ({"tol": tol} if tol else {})
    for name, value in numbers.items():
        call("fit", "set_number", name.encode(), c_double(value))
    call("fit", "run")
    b = np.empty(case.p)
    call("fit", "get_vector", b"coefficients", b.ctypes, p)
    library.glmamp_fit_destroy(handles["fit"])
    library.glmamp_design_destroy(handles["design"])
    return b
