#include "infer/distributions.hpp"

#include <boost/math/distributions/students_t.hpp>

#include "core/basics.hpp"

namespace glmamp {
namespace {

namespace math = boost::math;
using Policy = math::policies::policy<math::policies::domain_error<math::policies::ignore_error>,
                                      math::policies::overflow_error<math::policies::ignore_error>,
                                      math::policies::promote_double<false>>;
using Normal = math::normal_distribution<double, Policy>;

}  // namespace

double normal_density(double z) { return pdf(Normal(), z); }

double normal_quantile(double probability) { return quantile(Normal(), probability); }

double student_critical_value(double tails, double df) {
  return -quantile(math::students_t_distribution<double, Policy>(df), tails / 2);
}

double chi_squared_tail(double statistic, double numerator_df, double denominator_df) {
  if (!(statistic >= 0 && numerator_df > 0 && denominator_df > 0)) return not_a_number;
  if (statistic == infinity) return 0;
  if (denominator_df == infinity) return math::gamma_q(numerator_df / 2, statistic / 2, Policy());
  return math::ibeta(denominator_df / 2, numerator_df / 2, denominator_df / (denominator_df + statistic), Policy());
}

}  // namespace glmamp
