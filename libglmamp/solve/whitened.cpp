#include "solve/whitened.hpp"

#include <ranges>

#include "core/rows.hpp"

namespace glmamp {
namespace {

Problem unpenalised(const Problem& problem, const Design& design) {
  return {.design = design,
          .column_lengths = Vector::Ones(design.columns()),
          .loss = problem.loss,
          .penalty = Penalty(std::vector<ElasticNet>(design.columns())),
          .tolerance = problem.tolerance,
          .coefficient_tolerance = problem.coefficient_tolerance,
          .whitened = true};
}

}  // namespace

bool Whitened::is_possible(const Problem& problem) {
  const Design& design = problem.design;
  return !problem.whitened && problem.penalty.is_absent() && design.columns() <= design.total_rows() &&
         Whitening::fits(design);
}

std::unique_ptr<Method> Whitened::make(const Problem& problem, const Vector& start) {
  std::vector<Index> columns = all_indices(start.size());
  std::erase_if(columns, [&](Index j) { return held_at_zero(problem.penalty.terms[j]); });
  if (columns.empty()) return nullptr;
  auto basis = Whitening::make(problem.design.subset(columns), problem.loss->weights());
  if (!basis) return nullptr;
  Vector x = start;
  if (const Indices independent = basis->independent(); independent.size() < columns.size()) {
    columns = independent | std::views::transform([&](Index k) { return columns[k]; }) | std::ranges::to<std::vector>();
    x.setZero();  // what is left of it could be far out
    basis.reset();
    basis = Whitening::make(problem.design.subset(columns), problem.loss->weights());
  }
  return std::make_unique<Whitened>(problem, std::move(columns), std::move(basis), x);
}

Whitened::Whitened(const Problem& problem, std::vector<Index> columns, std::unique_ptr<Whitening> basis,
                   const Vector& start)
    : problem_(problem),
      columns_(std::move(columns)),
      basis_(std::move(basis)),
      whitened_(unpenalised(problem, basis_ ? basis_->design() : problem.design.subset(columns_))),
      solver_(whitened_, automatic_methods(whitened_),
              basis_ ? basis_->to_whitened(start(columns_)) : Vector(start(columns_)), true) {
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
  iterate_.x(columns_) = basis_ ? basis_->to_original(inner.x) : inner.x;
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
  if (outcome != Outcome::converged) return outcome;
  // This point is final, though an earlier one may have a lower objective from fitting the columns' rounding.
  certificate.aim = std::max(certificate.aim, std::min(certificate.error, certificate.required));
  return Outcome::stalled;
}

}  // namespace glmamp
