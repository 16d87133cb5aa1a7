#include "theory/fixed_point.hpp"

#include <Eigen/LU>

#include "core/anderson.hpp"

namespace glmamp::theory {
namespace {

struct Iterate {
  Vector u, residual;
  double rounding;

  double norm() const { return residual.allFinite() ? residual.norm() : infinity; }
  double largest() const { return residual.lpNorm<Eigen::Infinity>(); }
};

Vector capped(const Vector& step, double cap) { return step * std::min(1.0, cap / step.lpNorm<Eigen::Infinity>()); }

class Search {
 public:
  Search(const ResidualMap& map, const Effort& effort) : map_(map), effort_(effort) {}

  bool anderson(In start, int steps) {
    Anderson accelerator(std::min(5, static_cast<int>(start.size())));
    restart(start);
    double cap = 2;
    for (int k = 0; k < steps && may_continue(); ++k) {
      const Vector step = accelerator.extrapolate(at_.u + at_.residual, at_.residual) - at_.u;
      if (is_done(step)) return true;
      Iterate next = evaluate(at_.u + capped(step, cap));
      if (!(next.norm() < 2 * at_.norm())) {
        accelerator.reset();
        cap = 2;
        next = evaluate(at_.u + capped(at_.residual / 2, cap));
      } else if (next.norm() < at_.norm() && step.lpNorm<Eigen::Infinity>() > cap) {
        cap = std::min(2 * cap, 16.0);
      }
      move_to(std::move(next));
    }
    return false;
  }

  // Half steps follow the flow where no linear model holds, and Anderson's try to finish from time to time.
  bool relax(In start, int rounds) {
    restart(start);
    for (int round = 0; round < rounds && may_continue(); ++round) {
      for (int k = 0; k < 30 * (round + 1) && may_continue(); ++k) {
        move_to(evaluate(at_.u + capped(at_.residual / 2, 8)));
      }
      const Iterate relaxed = at_;
      if (may_continue() && anderson(as_input(relaxed.u), 30)) return true;
      at_ = relaxed;
    }
    return false;
  }

  // The time step grows while the residual follows its linear model, until the steps are Newton's.
  bool implicit_euler(In start) {
    restart(start);
    const Matrix identity = Matrix::Identity(at_.u.size(), at_.u.size());
    double time_step = 2;
    for (int k = 0; k < 400 && may_continue() && time_step > 1e-9; ++k) {
      const Matrix jacobian = differences();
      if (is_done((identity * 1e-12 - jacobian).partialPivLu().solve(at_.residual))) return true;
      for (; may_continue() && time_step > 1e-9; time_step /= 4) {
        const Eigen::PartialPivLU<Matrix> system(identity / time_step - jacobian);
        const Vector step = system.solve(at_.residual);
        if (!(step.lpNorm<Eigen::Infinity>() < 3)) continue;
        Iterate next = evaluate(at_.u + step);
        // Along a slow, curved valley the model's miss is large beside the residual, but small beside the step.
        const Vector miss = next.residual - at_.residual - jacobian * step;
        const double surprise =
            std::min(miss.norm() / (at_.norm() + at_.rounding), 2 * system.solve(miss).norm() / step.norm());
        if (!(surprise < 0.7)) continue;
        time_step = std::min(time_step * (surprise < 0.25 ? 10 : 1.5), 1e12);
        move_to(std::move(next));
        break;
      }
    }
    return false;
  }

  FixedPoint result(bool converged) const {
    Outcome outcome = Outcome::converged;
    if (!converged) outcome = has_escaped() ? Outcome::diverged : Outcome::stalled;
    if (!converged && evaluations_ >= effort_.max_evaluations) outcome = Outcome::iteration_limit;
    return {outcome, {at_.u.begin(), at_.u.end()}, evaluations_};
  }

 private:
  Iterate evaluate(Vector u) {
    ++evaluations_;
    Vector residual(u.size());
    const double rounding = map_(as_input(u), as_output(residual));
    return {std::move(u), std::move(residual), rounding};
  }

  void restart(In start) {
    at_ = evaluate(as_vector(start));
    least_ = infinity;
    idle_ = 0;
  }

  void move_to(Iterate next) {
    least_ = std::min(least_, at_.norm());
    idle_ = next.norm() < 0.7 * least_ ? 0 : idle_ + 1;
    at_ = std::move(next);
  }

  Matrix differences() {
    const double nudge = std::clamp(std::sqrt(at_.rounding), 1e-7, 1e-2);
    Matrix jacobian(at_.u.size(), at_.u.size());
    for (Index j = 0; j < at_.u.size(); ++j) {
      jacobian.col(j) = (evaluate(at_.u + nudge * Vector::Unit(at_.u.size(), j)).residual - at_.residual) / nudge;
    }
    return jacobian;
  }

  // Where the map contracts slowly, the next step says more of the error than the residual does.
  bool is_done(const Vector& step) const {
    if (at_.largest() <= at_.rounding && idle_ >= 2) return true;
    return at_.largest() <= effort_.tolerance && step.lpNorm<Eigen::Infinity>() <= effort_.tolerance;
  }

  bool has_escaped() const { return !std::isfinite(at_.norm()) || at_.u.lpNorm<Eigen::Infinity>() > 600; }
  bool may_continue() const { return evaluations_ < effort_.max_evaluations && !has_escaped(); }

  const ResidualMap& map_;
  Effort effort_;
  Index evaluations_ = 0;
  Iterate at_{};
  double least_ = infinity;  // the smallest residual before the present one
  int idle_ = 0;             // the steps since it last fell
};

}  // namespace

FixedPoint find_fixed_point(const ResidualMap& map, In start, In guess, const Effort& effort) {
  Search search(map, effort);
  return search.result((!guess.empty() && search.anderson(guess, 25)) || search.anderson(start, 50) ||
                       search.relax(start, 2) || search.implicit_euler(start) || search.relax(start, 1000));
}

}  // namespace glmamp::theory
