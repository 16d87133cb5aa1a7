// Coordinate descent on sparse columns, with Anderson acceleration. Centring stays implicit, as a constant that is
// subtracted from every row.
#include "core/anderson.hpp"
#include "core/cost.hpp"
#include "core/rows.hpp"
#include "solve/newton/models/model.hpp"
#include "solve/newton/models/sweeps.hpp"

namespace glmamp {
namespace {

class SparseModel final : public QuadraticModel {
 public:
  SparseModel(const Design& design, const Vector& curvature)
      : design_(design),
        curvature_(curvature),
        total_curvature_(sum_rows(curvature)),
        columns_(design.extract()),
        centres_(design.columns()),
        sums_(design.columns()),
        squares_(design.columns()) {
    // The constant column has no entries and a negative centre.
    if (design.first_stored() > 0) {
      columns_.starts.insert(columns_.starts.begin(), 0);
      centres_[0] = -design.constant();
    }
    centres_.tail(design.scales().size()) = design.centres().cwiseProduct(design.scales());
    for (Index j = 0; j < design.columns(); ++j) {
      double covered = 0;
      sums_[j] = squares_[j] = 0;
      for_each_entry(j, [&](Index i, double entry) {
        covered += curvature[i];
        sums_[j] += curvature[i] * entry;
        squares_[j] += curvature[i] * square(entry - centres_[j]);
      });
      squares_[j] += std::max(total_curvature_ - covered, 0.0) * square(centres_[j]);
    }
  }

  Vector minimise(const Subproblem& subproblem) override {
    const Index size = design_.columns();
    diagonal_ = (squares_ + subproblem.ridge).array() + least_shift<double> * squares_.mean();
    state_.setZero(size + design_.rows());
    state_.head(size) = subproblem.x;
    const double sweep_cost = 2 * cost::sparse_entry * columns_.entries.size() + cost::vector_entry * size;
    Sweeps sweeps(subproblem.accuracy);
    Anderson anderson(5);
    Vector anchor = subproblem.x;
    work_ = 0;
    while (true) {
      design_.context().checkpoint();
      sweeps.record(sweep(subproblem));
      work_ += sweep_cost;
      if (sweeps.remaining() == 0 || work_ > std::min(subproblem.work_limit, 2000 * sweep_cost))
        return state_.head(size);
      if (sweeps.count() % 4 != 0) continue;
      Vector proposal = anderson.extrapolate(state_, state_.head(size) - anchor);
      if (const double gain = value(subproblem, state_) - value(subproblem, proposal); gain > 0) {
        state_ = std::move(proposal);
        sweeps.record_jump(gain);
      }
      anchor = state_.head(size);
    }
  }

  double work() const override { return work_; }

 private:
  void for_each_entry(Index j, const auto& visit) const {
    for (Index e = columns_.starts[j]; e < columns_.starts[j + 1]; ++e) visit(columns_.rows[e], columns_.entries[e]);
  }

  double sweep(const Subproblem& subproblem) {
    auto y = state_.head(design_.columns());
    double* const change = state_.data() + y.size();
    double constant = centres_.dot(y - subproblem.x);
    double weighted_change = sums_.dot(y - subproblem.x);
    double gain = 0;
    for (Index j = 0; j < y.size(); ++j) {
      double gradient = subproblem.gradient[j] + subproblem.ridge[j] * (y[j] - subproblem.x[j]) - constant * sums_[j] -
                        centres_[j] * (weighted_change - constant * total_curvature_);
      for_each_entry(j, [&](Index i, double entry) { gradient += entry * curvature_[i] * change[i]; });
      const double next = subproblem.kinks[j].minimiser(diagonal_[j] * y[j] - gradient, diagonal_[j]);
      const double move = next - y[j];
      if (move == 0) continue;
      y[j] = next;
      for_each_entry(j, [&](Index i, double entry) { change[i] += move * entry; });
      constant += move * centres_[j];
      weighted_change += move * sums_[j];
      gain += diagonal_[j] * square(move) / 2;
    }
    return gain;
  }

  double value(const Subproblem& subproblem, const Vector& state) const {
    const Vector d = state.head(design_.columns()) - subproblem.x;
    double sum = sum_rows(curvature_.array() * (state.tail(design_.rows()).array() - centres_.dot(d)).square()) / 2;
    for (Index j = 0; j < d.size(); ++j) {
      const ElasticNet& kink = subproblem.kinks[j];
      if (state[j] != kink.clamp(state[j])) return infinity;
      sum += d[j] * (subproblem.gradient[j] + subproblem.ridge[j] * d[j] / 2) +
             kink.l1 * (std::abs(state[j]) - std::abs(subproblem.x[j]));
    }
    return sum;
  }

  const Design& design_;
  Vector curvature_;
  double total_curvature_;
  SparseColumns columns_;
  Vector centres_, sums_, squares_, diagonal_;
  Vector state_;  // y, then the uncentred columns times y - x
  double work_ = 0;
};

}  // namespace

std::unique_ptr<QuadraticModel> make_sparse_model(const Design& design, const Vector& curvature) {
  return std::make_unique<SparseModel>(design, curvature);
}

}  // namespace glmamp
