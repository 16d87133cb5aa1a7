#include "solve/dual/dual_ascent.hpp"
#include "solve/newton/multipliers.hpp"
#include "solve/newton/newton.hpp"
#include "solve/passing/amp.hpp"
#include "solve/solver.hpp"

namespace glmamp {
namespace {

template <class Chosen>
std::unique_ptr<Method> make(const Problem& problem, const Vector& start) {
  return std::make_unique<Chosen>(problem, start);
}

}  // namespace

std::vector<MethodMaker> automatic_methods(const Problem& problem) {
  std::vector<MethodMaker> methods;
  if (problem.loss->traits().smooth && !problem.has_callbacks()) {
    if (Amp::is_worth_trying(problem)) methods.emplace_back(make<Amp>);
    if (problem.design.has_entries() || !problem.penalty.has_kinks()) methods.emplace_back(make<Newton>);
  }
  if (!problem.loss->traits().smooth && DualAscent::is_worth_trying(problem)) methods.emplace_back(make<DualAscent>);
  methods.emplace_back(make<Multipliers>);
  return methods;
}

}  // namespace glmamp
