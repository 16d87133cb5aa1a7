// The reference distributions of intervals and tests. Infinite degrees of freedom are allowed, and NaN gives NaN.
#pragma once

namespace glmamp {

double normal_density(double z);
double normal_quantile(double probability);
// The t that Student's distribution exceeds in absolute value with this probability.
double student_critical_value(double tails, double df);
// The probability that `numerator_df` times an F variable exceeds the statistic.
double chi_squared_tail(double statistic, double numerator_df, double denominator_df);

}  // namespace glmamp
