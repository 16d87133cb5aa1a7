// From the theory's options to its problem, and from its observables to named results.
#pragma once

#include <map>

#include "api/options.hpp"
#include "theory/problem.hpp"

namespace glmamp::api {

using Numbers = std::map<std::string_view, double>;

// Each throws unless the options agree with one another.
double read_ratio(const Options& options);
double read_eigenvalue_scale(const Options& options, double ratio);
theory::Noise read_noise(const Options& options, bool is_off_by_default = false);
theory::Teacher read_teacher(const Options& options);
theory::Term read_loss(const Options& options, const ConvexCallbacks& callbacks);
theory::Problem read_problem(const Options& options, double ratio, const ConvexCallbacks& loss,
                             const ConvexCallbacks& penalty);

Numbers numbers_of(const theory::Observables& observables);

}  // namespace glmamp::api
