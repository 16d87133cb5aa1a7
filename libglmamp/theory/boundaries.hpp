// The ratios n / p at which a fit changes in kind.
#pragma once

#include "theory/laws/teacher.hpp"

namespace glmamp::theory {

inline constexpr const char* too_few_rows_reason =
    "without a penalty, the design needs more rows than columns and full rank";
inline constexpr const char* infinite_score_reason =
    "the noise's tails are too heavy for this loss: the scores have no finite variance";

// Throws if the Poisson teacher's counts would be out of range.
void check_count_variance(double rho_z);

// Below it, some direction improves the fit of every row without end. The teacher is binary or Poisson.
double separation_ratio(const Teacher& teacher, double rho_z);

// Above it, the solution of least l1 norm is a truth with this fraction of non-zero entries (Donoho and Tanner).
double recovery_ratio(double density, bool knows_sign);

}  // namespace glmamp::theory
