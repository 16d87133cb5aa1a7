#include "design/ridge_solver.hpp"

#include <Eigen/Eigenvalues>

#include "core/conjugate_gradients.hpp"
#include "core/probe.hpp"

namespace glmamp {

RidgeSolver::RidgeSolver(Design design) : design_(std::move(design)), tall_(design_.rows() >= design_.columns()) {
  const std::vector<double>& known = design_.storage().known_spectrum;
  if (design_.has_entries() && SpectralFactor::bytes(design_) <= design_.context().memory_limit) {
    values_ = factor_.emplace(design_).eigenvalues();
  } else if (!known.empty() && design_.scales().isOnes(0)) {
    // An intercept moves at most two eigenvalues: too few to matter in a mean, but enough to spoil the closed form.
    values_ = as_vector(known);
    flat_ = design_.constant() == 0 && values_.minCoeff() == values_.maxCoeff();
  } else {
    estimate_spectrum();
    return;
  }
  weights_.setConstant(values_.size(), 1.0 / values_.size());
}

Vector RidgeSolver::solve(double penalty, const Vector& r) const {
  // Below this, rounding in the Gram matrix could make the system indefinite.
  penalty = std::max(penalty, 1e-14 * values_.maxCoeff());
  return tall_ ? solve_gram(penalty, design_.adjoint(r)) : design_.adjoint(solve_gram(penalty, r));
}

Vector RidgeSolver::apply_gram(const Vector& v) const {
  return tall_ ? design_.adjoint(design_.multiply(v)) : design_.multiply(design_.adjoint(v));
}

Vector RidgeSolver::solve_gram(double shift, const Vector& v) const {
  if (factor_) return factor_->solve(shift, v);
  if (flat_) return v / (values_[0] + shift);
  Vector solution = Vector::Zero(v.size());
  conjugate_gradients([&](const Vector& d) -> Vector { return apply_gram(d) + shift * d; }, Vector::Ones(v.size()), v,
                      1e-13, 100 + 5 * v.size(), solution);
  return solution;
}

// Gauss quadrature for the spectrum as one random vector sees it. The nodes are the eigenvalues of the Lanczos matrix,
// and the weights the squared first entries of its eigenvectors.
void RidgeSolver::estimate_spectrum() {
  const Index size = std::min(design_.rows(), design_.columns());
  std::vector<double> diagonal;
  std::vector<double> off_diagonal;
  Vector previous = Vector::Zero(size);
  Vector current = random_probe(size, design_.context().seed).normalized();
  do {
    Vector next = apply_gram(current) - (off_diagonal.empty() ? 0 : off_diagonal.back()) * previous;
    diagonal.push_back(next.dot(current));
    next -= diagonal.back() * current;
    off_diagonal.push_back(next.norm());
    previous = std::exchange(current, next.normalized());
  } while (std::ssize(diagonal) < std::min<Index>(size, 40) && off_diagonal.back() > 1e-8 * diagonal.front());

  const auto order = std::ssize(diagonal);
  Eigen::SelfAdjointEigenSolver<Matrix> lanczos;
  lanczos.computeFromTridiagonal(as_vector(diagonal), as_vector(off_diagonal).head(order - 1));
  values_ = lanczos.eigenvalues().cwiseMax(0);
  weights_ = lanczos.eigenvectors().row(0).cwiseAbs2();
}

}  // namespace glmamp
