// Coordinate descent on the columns themselves, with Anderson acceleration. It needs no Gram matrix, and a new
// curvature costs next to nothing. The state is y, then the columns times y - x.
#include "core/cost.hpp"
#include "core/kernels.hpp"
#include "core/rows.hpp"
#include "design/coarse.hpp"
#include "solve/newton/models/model.hpp"
#include "solve/newton/models/sweeps.hpp"

namespace glmamp {
namespace {

class ColumnDescent : public QuadraticModel, protected CoordinateDescent {
 public:
  ColumnDescent(const Design& design, Vector curvature, double sweep_cost)
      : design_(design),
        curvature_(std::move(curvature)),
        centres_(Vector::Zero(design.columns())),
        squares_(design.columns()),
        sweep_cost_(sweep_cost) {}

  Vector minimise(const Subproblem& subproblem) final {
    const Index size = design_.columns();
    diagonal_ = (squares_ + subproblem.ridge).array() + least_shift<double> * squares_.mean();
    state.setZero(size + design_.rows());
    state.head(size) = subproblem.x;
    subproblem_ = &subproblem;
    work_ = 0;

    Sweeps sweeps(*this, size, subproblem.accuracy, 2);
    const double most_sweeps = std::min(subproblem.work_limit / sweep_cost_, design_.is_dense() ? 2000 : infinity);
    do {
      design_.context().checkpoint();
      // Most coordinates that rest on a kink stay there.
      if (sweeps.count() % 4 == 0) awake_ = all_indices(size);
      work_ += sweep_cost_ * std::ssize(awake_) / size;
      sweeps.sweep();
      if (sweeps.count() % 4 == 1)
        std::erase_if(awake_, [&](Index j) { return subproblem.kinks[j].is_kink(state[j]); });
      // The rate of the first few says little.
      crawls_ = sweeps.count() >= std::max(12.0, most_sweeps / 8) &&
                sweeps.remaining(sweeps.count() / 8 * 4) > 2 * most_sweeps;
    } while ((sweeps.remaining() > 0 || sweeps.count() % 4 != 1) && sweeps.count() < std::min(most_sweeps, 2000.0) &&
             !crawls_);

    return state.head(size);
  }

  double work() const final { return work_; }
  bool crawls() const final { return crawls_; }

 protected:
  // Minimises along coordinate j, given the part of its gradient that comes from the rows' change. Returns its move.
  double settle(Index j, double from_rows, double& gain) {
    const Subproblem& subproblem = *subproblem_;
    const double gradient = subproblem.gradient[j] + subproblem.ridge[j] * (state[j] - subproblem.x[j]) + from_rows;
    const double next = subproblem.kinks[j].minimiser(diagonal_[j] * state[j] - gradient, diagonal_[j]);
    const double move = next - std::exchange(state[j], next);
    gain += gain_of(move, next, diagonal_[j], subproblem.kinks[j].l1);
    return move;
  }

  const Design& design_;
  Vector curvature_;
  Vector centres_;  // what the state's rows have not had subtracted, for each unit of a coordinate
  Vector squares_;
  std::vector<Index> awake_;  // the coordinates that a sweep visits
  const Subproblem* subproblem_ = nullptr;

 private:
  double rise(const Vector& from, const Vector& to) const final {
    const Index size = design_.columns();
    const Vector move = (to - from).head(size);
    const Vector midway = (to + from).head(size) / 2 - subproblem_->x;
    const auto row_move = (to - from).tail(design_.rows()).array() - centres_.dot(move);
    const auto row_midway = (to + from).tail(design_.rows()).array() / 2 - centres_.dot(midway);
    return sum_rows(curvature_.array() * row_move * row_midway) + kink_rise(subproblem_->kinks, from, to) +
           move.dot(subproblem_->gradient + subproblem_->ridge.cwiseProduct(midway));
  }

  Vector diagonal_;
  double sweep_cost_, work_ = 0;
  bool crawls_ = false;
};

// Centring stays implicit, as a constant that is subtracted from every row.
class SparseDescent final : public ColumnDescent {
 public:
  SparseDescent(const Design& design, const Vector& curvature, double sweep_cost)
      : ColumnDescent(design, curvature, sweep_cost),
        total_curvature_(sum_rows(curvature)),
        columns_(design.extract(Side::columns, Vector::Ones(design.scales().size()))),
        sums_(design.columns()) {
    // The constant column has no entries and a negative centre.
    if (design.first_stored() > 0) {
      columns_.starts.insert(columns_.starts.begin(), 0);
      centres_[0] = -design.constant();
    }
    centres_.tail(design.scales().size()) = design.centres().cwiseProduct(design.scales());
    for (Index j = 0; j < design.columns(); ++j) {
      double covered = 0;
      double sum = 0;
      double squares = 0;
      columns_.for_each(j, [&, centre = centres_[j]](Index i, double entry) {
        covered += curvature[i];
        sum += curvature[i] * entry;
        squares += curvature[i] * square(entry - centre);
      });
      sums_[j] = sum;
      squares_[j] = squares + std::max(total_curvature_ - covered, 0.0) * square(centres_[j]);
    }
  }

 private:
  double sweep() override {
    const Index size = design_.columns();

    Vector weighted = curvature_.cwiseProduct(state.tail(design_.rows()));
    double constant = centres_.dot(state.head(size) - subproblem_->x);
    double weighted_change = sums_.dot(state.head(size) - subproblem_->x);
    double gain = 0;
    for (const Index j : awake_) {
      const double own = columns_.dot(j, weighted.data());
      const double centring = constant * sums_[j] + centres_[j] * (weighted_change - constant * total_curvature_);
      const double move = settle(j, own - centring, gain);
      if (move == 0) continue;
      columns_.for_each(j, [&](Index i, double entry) { weighted[i] += move * entry * curvature_[i]; });
      constant += move * centres_[j];
      weighted_change += move * sums_[j];
    }
    state.tail(design_.rows()) = weighted.cwiseQuotient(curvature_.cwiseMax(std::numeric_limits<double>::min()));
    return gain;
  }

  double total_curvature_;
  SparseLines columns_;
  Vector sums_;
};

class CoarseDescent final : public ColumnDescent {
 public:
  CoarseDescent(const Design& design, const Vector& curvature, double sweep_cost)
      : ColumnDescent(design, curvature, sweep_cost),
        coarse_(design.coarse_copy()->of(design)),
        weights_(curvature.cast<float>()),
        unweighted_(weights_.isOnes(0)) {
    Context& context = design.context();
    context.in_brief_parts(sweep_cost, [&](Index part, Index parts) {
      const Range own = share(design.columns(), part, parts);
      for (Index j = own.begin; j < own.end; ++j)
        squares_[j] =
            square(coarse_.scales()[j]) * kernel_.weighted_square(weights_.size(), column(j), weights_.data());
    });
  }

 private:
  const Coarse* column(Index j) const { return coarse_.storage().coarse_line(coarse_.stored()[j]); }

  // One loop adds a column's move to the rows and finds the next column's gradient.
  double sweep() override {
    const Index n = design_.rows();
    const double unit = std::max(subproblem_->gradient.cwiseAbs().maxCoeff() / squares_.mean(), 1e-290);
    Eigen::VectorXf change = (state.tail(n) / unit).cast<float>();
    Pace pace(design_.context());
    double gain = 0;
    float factor = 0;
    const auto at = [&](Index k) { return column(awake_[std::clamp<Index>(k, 0, std::ssize(awake_) - 1)]); };
    const auto advance_to = [&](Index k) {
      return kernel_.add_then_dot(n, factor, at(k - 1), change.data(), unweighted_ ? nullptr : weights_.data(), at(k),
                                  at(k + 1));
    };
    for (Index k = 0; k < std::ssize(awake_); ++k) {
      const double step = coarse_.scales()[awake_[k]];
      factor = static_cast<float>(settle(awake_[k], advance_to(k) * step * unit, gain) * step / unit);
      pace(n);
    }
    if (factor != 0) advance_to(std::ssize(awake_));
    state.tail(n) = unit * change.cast<double>();
    return gain;
  }

  const kernels::CoarseTable& kernel_ = kernels::best<Coarse>();
  Design coarse_;
  Eigen::VectorXf weights_;
  bool unweighted_;
};

}  // namespace

std::unique_ptr<QuadraticModel> make_column_model(const Design& design, const Vector& curvature, double sweep_cost) {
  if (design.is_dense()) return std::make_unique<CoarseDescent>(design, curvature, sweep_cost);
  return std::make_unique<SparseDescent>(design, curvature, sweep_cost);
}

}  // namespace glmamp
