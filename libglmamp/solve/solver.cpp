#include "solve/solver.hpp"

#include "core/rows.hpp"
#include "design/coarse.hpp"
#include "solve/problem/resolution.hpp"
#include "solve/problem/snapping.hpp"
#include "solve/separation.hpp"

namespace glmamp {

void Solver::Record::update(const Certificate& latest, double move) {
  distance = move / (1 - std::fmin(move / std::exchange(last_move, move), 0.9));
  const bool progress = latest.objective < objective - 1e-11 * latest.magnitude || latest.error < 0.9 * error ||
                        latest.kkt < 0.9 * kkt || move < 0.9 * least_move;
  idle_steps = progress ? 0 : idle_steps + 1;
  if (++slow_steps; latest.error < halved_error / 2 || latest.kkt < halved_kkt / 2) {
    halved_error = std::min(halved_error, latest.error);
    halved_kkt = std::min(halved_kkt, latest.kkt);
    slow_steps = 0;
  }
  if (!progress) return;
  objective = std::min(objective, latest.objective);
  error = std::min(error, latest.error);
  kkt = std::min(kkt, latest.kkt);
  least_move = std::min(least_move, move);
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
  has_shown_curvature_ = false;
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
    const Outcome outcome = advance();
    // Short of a duality gap, a verdict rests on gradients and curvatures.
    const Certificate& certificate = iterate_.certificate;
    const bool is_proved = has_shown_curvature_ || certificate.gap <= certificate.required;
    const bool is_verdict = outcome == Outcome::no_finite_solution || (outcome == Outcome::converged && !is_proved);
    return is_verdict && is_swamped_by_flat_rows(problem_, iterate_) ? Outcome::stalled : outcome;
  } catch (...) {
    // The papers' solvers change their state only once a step is complete.
    free_matrices();
    throw;
  }
}

Outcome Solver::advance() {
  if (!method_) start_method();
  const Outcome ending = method_->step();
  const Iterate& latest = method_->iterate();
  const bool is_valid = latest.x.size() > 0 && latest.x.allFinite();
  has_shown_curvature_ = method_->has_shown_curvature();
  if (ending == Outcome::no_finite_solution || (is_valid && problem_.may_escape() && has_escaped(latest))) {
    iterate_ = latest;
    return Outcome::no_finite_solution;
  }
  const bool settles = is_valid && problem_.coefficient_tolerance < infinity;
  record_.update(latest.certificate, settles ? (latest.x - iterate_.x).lpNorm<Eigen::Infinity>() : infinity);
  consider(latest);

  const Outcome outcome = judge(ending);
  if (outcome == Outcome::running && method_) return outcome;
  // Gradients vanish, and methods stall, on the way to infinity too.
  if (problem_.may_escape() && !has_shown_curvature_ && is_separated(problem_, iterate_))
    return Outcome::no_finite_solution;
  if (outcome == Outcome::converged && monotone_) snap_to_kinks(problem_, iterate_);
  return outcome;
}

// A long step for next to no gain is the sign to search for separation.
bool Solver::has_escaped(const Iterate& latest) const {
  if (separates(problem_, latest)) return true;
  const double gain = iterate_.certificate.objective - latest.certificate.objective;
  const double size = std::max<double>(problem_.design.total_rows(), latest.certificate.magnitude);
  return monotone_ && std::abs(gain) < 1e-6 * size &&
         max_rows((problem_.loss->weights().array() > 0).select((latest.z - iterate_.z).cwiseAbs(), 0)) > 0.25 &&
         heads_for_infinity(problem_, latest, iterate_);
}

Outcome Solver::judge(Outcome outcome) {
  const Certificate& certificate = iterate_.certificate;
  if (certificate.error <= certificate.aim && problem_.is_settled(iterate_.x, record_.distance))
    return Outcome::converged;
  const bool done_polishing = monotone_ && record_.idle_steps >= 3 &&
                              certificate.error <= certificate.required + rounding_error(problem_, iterate_);
  const bool last_method = stage_ + 1 == makers_.size();
  const bool is_stuck =
      record_.idle_steps >= method_->patience() || (!last_method && record_.slow_steps >= 4 * method_->patience());
  if (outcome == Outcome::running && !done_polishing && !is_stuck) return outcome;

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
  // Near the optimum the objectives differ only by rounding, and the residuals decide. Where even they cannot see
  // what the coefficients gain, the later point is the better.
  Certificate other = iterate_.certificate;
  const double margin = 1e-14 * std::abs(candidate.objective);
  const bool lower = candidate.objective < other.objective - margin || other.objective == infinity;
  const auto refines = [&] {
    return problem_.coefficient_tolerance < infinity && problem_.loss->traits().smooth &&
           candidate.objective <= other.objective + rounding_error(problem_, latest);
  };
  if (lower || (candidate.objective <= other.objective + margin && candidate.kkt < other.kkt) || refines()) {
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
