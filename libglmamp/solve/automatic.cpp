#include "solve/dual/dual_ascent.hpp"
#include "solve/linear/linear_program.hpp"
#include "solve/newton/continuation.hpp"
#include "solve/newton/multipliers.hpp"
#include "solve/newton/newton.hpp"
#include "solve/normal_equations.hpp"
#include "solve/passing/amp.hpp"
#include "solve/whitened.hpp"

namespace glmamp {
namespace {

template <class Chosen, auto... arguments>
std::unique_ptr<Method> make(const Problem& problem, const Vector& start) {
  return std::make_unique<Chosen>(problem, start, arguments...);
}

}  // namespace

std::vector<MethodMaker> automatic_methods(const Problem& problem) {
  const bool smooth = problem.loss->traits().smooth && !problem.has_callbacks();
  const bool newton = smooth && (problem.design.has_entries() || !problem.penalty.has_kinks());
  std::vector<MethodMaker> methods;
  if (NormalEquations::is_worth_trying(problem)) methods.emplace_back(NormalEquations::make);
  if (smooth && Amp::is_worth_trying(problem)) methods.emplace_back(make<Amp>);
  if (!smooth && DualAscent::is_worth_trying(problem)) methods.emplace_back(make<DualAscent>);
  if (LinearProgram::is_worth_trying(problem)) methods.emplace_back(LinearProgram::make);
  if (Whitened::is_possible(problem)) {
    if (newton) methods.emplace_back(make<Newton, true>);
    methods.emplace_back(Whitened::make);
  }
  if (newton && problem.penalty.has_kinks()) {
    methods.emplace_back(make<Newton, true>);
    methods.emplace_back(make_continued_newton);
  } else if (newton) {
    methods.emplace_back(make<Newton, false>);
  }
  methods.emplace_back(make<Multipliers>);
  return methods;
}

}  // namespace glmamp
