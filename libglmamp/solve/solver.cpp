#include "solve/solver.hpp"

#include "design/coarse.hpp"
#include "solve/problem/escape.hpp"

namespace glmamp {

void Solver::Record::update(const Certificate& latest) {
  const bool progress =
      latest.objective < objective - 1e-11 * latest.magnitude || latest.error < 0.9 * error || latest.kkt < 0.9 * kkt;
  idle_steps = progress ? 0 : idle_steps + 1;
  if (!progress) return;
  objective = std::min(objective, latest.objective);
  error = std::min(error, latest.error);
  kkt = std::min(kkt, latest.kkt);
}

Solver::Solver(const Problem& problem, std::vector<MethodMaker> methods, const Vector& start, bool monotone)
    : problem_(problem), makers_(std::move(methods)), monotone_(monotone) {
  iterate_.x = start;
  evaluate_start();
}

void Solver::evaluate_start() {
  const Vector given = iterate_.x;
  for (Index j = 0; j < given.size(); ++j) iterate_.x[j] = problem_.penalty.terms[j].clamp(given[j]);
  if (iterate_.z.size() == 0 || iterate_.x != given) iterate_.z = problem_.design.multiply(iterate_.x);
  iterate_.certificate = certify_start(problem_, iterate_);
  record_ = {};
}

void Solver::retarget() {
  evaluate_start();
  if (!method_) return;
  method_->forget_certificate();
  method_->retarget();
}

void Solver::replace_methods(std::vector<MethodMaker> methods) {
  makers_ = std::move(methods);
  stage_ = 0;
  method_.reset();
}

void Solver::free_matrices() {
  if (monotone_) method_.reset();
  if (CoarseCopy* const copy = problem_.design.coarse_copy()) copy->clear();
}

Outcome Solver::step() {
  try {
    return advance();
  } catch (...) {
    // The papers' solvers change their state only once a step is complete.
    free_matrices();
    throw;
  }
}

Outcome Solver::advance() {
  if (!method_) start_method();
  Outcome outcome = method_->step();
  if (outcome == Outcome::no_finite_solution ||
      nears_unattainable_infimum(problem_, method_->iterate().x, method_->iterate().certificate.objective)) {
    iterate_ = method_->iterate();
    return Outcome::no_finite_solution;
  }
  record_.update(method_->iterate().certificate);
  consider(method_->iterate());

  const Certificate& certificate = iterate_.certificate;
  if (certificate.error <= certificate.aim) return Outcome::converged;
  const bool done_polishing = monotone_ && record_.idle_steps >= 3 &&
                              certificate.error <= certificate.required + rounding_error(problem_, iterate_);
  if (outcome == Outcome::running && !done_polishing && record_.idle_steps < method_->patience()) return outcome;

  const bool last_method = stage_ + 1 == makers_.size();
  if (is_good_enough() && (last_method || outcome != Outcome::diverged)) return Outcome::converged;
  if (last_method) {
    const bool wandering = !monotone_ && !(certificate.kkt < 1e-4);
    return outcome == Outcome::diverged || wandering ? Outcome::diverged : Outcome::stalled;
  }
  ++stage_;
  method_.reset();
  return Outcome::running;
}

void Solver::start_method() {
  while (!(method_ = makers_[stage_](problem_, iterate_.x))) ++stage_;
  record_ = {};
  if (!methods_run_.ends_with(method_->name()))
    methods_run_.append(methods_run_.empty() ? "" : ", ").append(method_->name());
}

void Solver::consider(const Iterate& latest) {
  Certificate candidate = latest.certificate;
  if (candidate.provisional && candidate.error <= candidate.required) {
    const Iterate feasible{latest.x, latest.z, balanced(problem_, latest.u), {}};
    candidate = certify(problem_, feasible, problem_.design.adjoint(feasible.u));
  }
  const auto accept = [&] { iterate_ = latest, iterate_.certificate = candidate; };
  if (latest.x.size() == 0 || !latest.x.allFinite()) return;
  if (!monotone_ || candidate.error <= candidate.aim) return accept();
  // Near the optimum the objectives differ only by rounding, and the residuals decide.
  Certificate other = iterate_.certificate;
  const double margin = 1e-14 * std::abs(candidate.objective);
  const bool lower = candidate.objective < other.objective - margin || other.objective == infinity;
  if (lower || (candidate.objective <= other.objective + margin && candidate.kkt < other.kkt)) {
    accept();
  } else {
    other = candidate;
  }
  iterate_.certificate.tighten(other);
}

bool Solver::is_good_enough() const {
  const Certificate& certificate = iterate_.certificate;
  return std::isfinite(certificate.fallback_error) &&
         certificate.fallback_error <= certificate.required + rounding_error(problem_, iterate_);
}

}  // namespace glmamp
