// Coordinate descent on sparse columns, with Anderson acceleration. Centring stays implicit, as a constant that is
// subtracted from every row. The state is y, then the uncentred columns times y - x.

#include "core/cost.hpp"
#include "core/rows.hpp"
#include "solve/newton/models/model.hpp"
#include "solve/newton/models/sweeps.hpp"

namespace glmamp {
namespace {

class SparseModel final : public QuadraticModel, CoordinateDescent {
 public:
  SparseModel(const Design& design, const Vector& curvature)
      : design_(design),
        curvature_(curvature),
        total_curvature_(sum_rows(curvature)),
        columns_(design.extract(Side::columns, Vector::Ones(design.scales().size()))),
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
      columns_.for_each(j, [&](Index i, double entry) {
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
    state.setZero(size + design_.rows());
    state.head(size) = subproblem.x;
    const double sweep_cost = 2 * cost::sparse_entry * columns_.entries.size() + cost::vector_entry * size;
    subproblem_ = &subproblem;
    Sweeps sweeps(*this, size, subproblem.accuracy, 2);
    work_ = 0;
    do {
      design_.context().checkpoint();
      sweeps.sweep();
      work_ += sweep_cost;
    } while (sweeps.remaining() > 0 && work_ < std::min(subproblem.work_limit, 2000 * sweep_cost));
    return state.head(size);
  }

  double work() const override { return work_; }

 private:
  double sweep() override {
    const Subproblem& subproblem = *subproblem_;
    auto y = state.head(design_.columns());
    double* const change = state.data() + y.size();
    double constant = centres_.dot(y - subproblem.x);
    double weighted_change = sums_.dot(y - subproblem.x);
    double gain = 0;
    for (Index j = 0; j < y.size(); ++j) {
      double gradient = subproblem.gradient[j] + subproblem.ridge[j] * (y[j] - subproblem.x[j]) - constant * sums_[j] -
                        centres_[j] * (weighted_change - constant * total_curvature_);
      columns_.for_each(j, [&](Index i, double entry) { gradient += entry * curvature_[i] * change[i]; });
      const double next = subproblem.kinks[j].minimiser(diagonal_[j] * y[j] - gradient, diagonal_[j]);
      const double move = next - y[j];
      if (move == 0) continue;
      y[j] = next;
      columns_.for_each(j, [&](Index i, double entry) { change[i] += move * entry; });
      constant += move * centres_[j];
      weighted_change += move * sums_[j];
      gain += diagonal_[j] * square(move) / 2;
    }
    return gain;
  }

  double rise(const Vector& from, const Vector& to) const override {
    const Index size = design_.columns();
    const Vector move = (to - from).head(size);
    const Vector midway = (to + from).head(size) / 2 - subproblem_->x;
    const auto row_move = (to - from).tail(design_.rows()).array() - centres_.dot(move);
    const auto row_midway = (to + from).tail(design_.rows()).array() / 2 - centres_.dot(midway);
    return sum_rows(curvature_.array() * row_move * row_midway) + kink_rise(subproblem_->kinks, from, to) +
           move.dot(subproblem_->gradient + subproblem_->ridge.cwiseProduct(midway));
  }

  const Design& design_;
  Vector curvature_;
  double total_curvature_;
  SparseLines columns_;
  Vector centres_, sums_, squares_, diagonal_;
  const Subproblem* subproblem_ = nullptr;
  double work_ = 0;
};

}  // namespace

std::unique_ptr<QuadraticModel> make_sparse_model(const Design& design, const Vector& curvature) {
  return std::make_unique<SparseModel>(design, curvature);
}

}  // namespace glmamp
