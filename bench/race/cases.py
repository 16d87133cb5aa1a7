"""The timed cases. Objective: sum_i w_i loss(y_i, b0 + x_i.b) + l1 |b|_1 + l2/2 |b|^2."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Case:
    loss: str
    design: str  # iid, ar, factor, uncentred, text, or the name of a data set
    n: int
    p: int
    density: float = 1.0  # share of non-zero true coefficients
    l1_ratio: float = 0.0  # l1 as a share of the smallest l1 that zeroes every coefficient
    l2: float = 0.0
    path: int = 0  # > 0: that many log-spaced l1 values, down to l1_ratio
    intercept: bool = False
    standardize: bool = False
    weighted: bool = False
    estimate_scale: bool = False  # Huber's scale is the residuals' MAD, instead of 1
    storage: str = "columns"  # or "rows" or "float", which reach glmamp through C since R has neither
    against: str = ""  # the only peer, instead of all that can solve the case


CORE = {
    "huber-iid": Case("huber", "iid", 10000, 2000),
    "huber-ar": Case("huber", "ar", 10000, 2000),
    "lasso-iid": Case("square", "iid", 3000, 8000, 0.05, 0.02),
    "lasso-ar": Case("square", "ar", 3000, 8000, 0.05, 0.02),
    "lasso-factor": Case("square", "factor", 3000, 8000, 0.05, 0.002),
    "lasso-easy": Case("square", "iid", 2000, 10000, 0.003, 0.1),
    "lasso-tall-ar": Case("square", "ar", 20000, 1000, 0.3, 0.002),
    "lasso-path-iid": Case("square", "iid", 2000, 5000, 0.05, 0.01, path=100),
    "lasso-path-ar": Case("square", "ar", 2000, 5000, 0.05, 0.01, path=100),
    "logit-l1-iid": Case("logistic", "iid", 4000, 4000, 0.1, 0.05),
    "logit-l1-ar": Case("logistic", "ar", 4000, 4000, 0.1, 0.02),
    "logit-l2-iid": Case("logistic", "iid", 10000, 2000, l2=0.01),
    "logit-l2-factor": Case("logistic", "factor", 10000, 2000, l2=0.01),
    "svm-iid": Case("hinge", "iid", 6000, 2000, l2=0.1),
    "svm-ar": Case("hinge", "ar", 6000, 2000, l2=0.1),
}

MORE = {
    "text-lasso": Case("square", "text", 10**5, 10**6, 0.05, 0.02),
    "text-logit-l1": Case("logistic", "text", 10**5, 10**6, 0.05, 0.02),
    "text-logit-l2": Case("logistic", "text", 10**5, 10**6, 0.05, l2=1),
    "text-svm": Case("hinge", "text", 10**5, 10**6, 0.05, l2=1),
    "poisson-l1-ar": Case("poisson", "ar", 4000, 4000, 0.1, 0.02),
    "poisson-l2-iid": Case("poisson", "iid", 10000, 2000, l2=0.01),
    "enet-ar": Case("square", "ar", 3000, 8000, 0.05, 0.02, l2=0.1),
    "enet-logit-iid": Case("logistic", "iid", 4000, 4000, 0.1, 0.05, l2=0.01),
    "tall-lasso": Case("square", "ar", 10**6, 50, 0.3, 0.01),
    "tall-logit": Case("logistic", "ar", 10**6, 50, l2=1e-6),
    "tall-huber": Case("huber", "ar", 10**6, 50),
    "weighted-lasso": Case("square", "ar", 2000, 5000, 0.05, 0.02, intercept=True, standardize=True, weighted=True),
    "weighted-logit": Case("logistic", "iid", 4000, 4000, 0.1, 0.05, intercept=True, standardize=True, weighted=True),
    "uncentred-lasso": Case("square", "uncentred", 3000, 8000, 0.05, 0.02, intercept=True),
    "uncentred-logit": Case("logistic", "uncentred", 10000, 2000, l2=0.01, intercept=True),
    "tiny-lasso": Case("square", "ar", 100, 20, 0.3, 0.05),
    "tiny-logit": Case("logistic", "ar", 100, 20, l2=0.01),
    "small-lasso": Case("square", "ar", 500, 200, 0.2, 0.02),
    "small-logit-l1": Case("logistic", "ar", 500, 200, 0.2, 0.05),
    "small-logit-l2": Case("logistic", "ar", 500, 200, l2=0.01),
    "rows-lasso": replace(CORE["lasso-ar"], storage="rows"),
    "rows-logit": replace(CORE["logit-l2-iid"], storage="rows"),
    "float-lasso": replace(CORE["lasso-ar"], storage="float"),
    "float-logit": replace(CORE["logit-l2-iid"], storage="float"),
    "large-logit": replace(CORE["logit-l2-iid"], n=32000, p=6250),
}

ROBUST = {
    "huber-rlm": Case("huber", "iid", 5000, 1000, intercept=True, estimate_scale=True, against="rlm"),
    "quantile-rq": Case("quantile", "iid", 5000, 1000, intercept=True, against="quantreg"),
    "quantile-conquer": Case("quantile", "iid", 5000, 1000, intercept=True, against="conquer"),
}

DATA = {
    f"data-{name}": Case(loss, name, n, p, intercept=True, standardize=True, against="glmnet-default")
    for name, loss, n, p in [
        ("wheat", "square", 599, 1279),
        ("mice", "square", 1814, 10346),
        ("soil", "square", 645, 700),
        ("digits", "logistic", 2000, 380),
    ]
}

GROUPS = {"core": CORE, "more": MORE, "robust": ROBUST, "data": DATA}
