#include "solve/whitened.hpp"

#include "core/rows.hpp"

namespace glmamp {

bool Whitened::is_possible(const Problem& problem) {
  return !problem.whitened && problem.penalty.is_absent() && Whitening::fits(problem.design);
}

std::unique_ptr<Method> Whitened::make(const Problem& problem, const Vector& start) {
  std::vector<Index> columns = all_indices(start.size());
  std::erase_if(columns, [&](Index j) { return held_at_zero(problem.penalty.terms[j]); });
  if (columns.empty()) return nullptr;
  auto basis = Whitening::make(problem.design.subset(columns), problem.loss->weights());
  return basis ? std::make_unique<Whitened>(problem, std::move(columns), std::move(basis), start) : nullptr;
}

Whitened::Whitened(const Problem& problem, std::vector<Index> columns, std::unique_ptr<Whitening> basis,
                   const Vector& start)
    : problem_(problem),
      columns_(std::move(columns)),
      basis_(std::move(basis)),
      whitened_{basis_->design(),
                Vector::Ones(basis_->design().columns()),
                problem.loss,
                Penalty(std::vector<ElasticNet>(basis_->design().columns())),
                problem.tolerance,
                problem.coefficient_tolerance,
                true},
      solver_(whitened_, automatic_methods(whitened_), basis_->to_whitened(start(columns_)), true) {
  iterate_.x.setZero(start.size());
}

void Whitened::retarget() {
  whitened_.tolerance = problem_.tolerance;
  whitened_.coefficient_tolerance = problem_.coefficient_tolerance;
  solver_.retarget();
}

Outcome Whitened::step() {
  const Outcome outcome = solver_.step();
  const Iterate& inner = solver_.iterate();
  iterate_.x(columns_) = basis_->to_original(inner.x);
  iterate_.z = problem_.design.multiply(iterate_.x);
  iterate_.u = inner.u;

  // The way back rounds the coefficients, which costs some of the objective when they are large.
  Certificate& certificate = iterate_.certificate = inner.certificate;
  if (outcome == Outcome::converged)
    certificate.fallback_error = std::min(certificate.fallback_error, certificate.required);
  const Vector losses = problem_.loss->values(iterate_.z);
  certificate.objective = sum_rows(losses);
  const double cost = sum_rows((losses - problem_.loss->values(inner.z)).cwiseAbs());
  certificate.error += cost;
  certificate.fallback_error += cost;
  return outcome == Outcome::converged ? Outcome::stalled : outcome;
}

}  // namespace glmamp
