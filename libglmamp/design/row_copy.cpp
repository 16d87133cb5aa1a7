#include "design/row_copy.hpp"

#include "core/buffer.hpp"
#include "core/kernels.hpp"
#include "core/ranks.hpp"
#include "design/coarse.hpp"

namespace glmamp {
namespace {

// Coarse entries, all with one step. An addition waits for the next product, which does both in one loop.
class DenseRows final : public RowCopy {
 public:
  DenseRows(const Design& design, const Vector& factors)
      : rows_(design.columns(), design.rows()),
        step_(std::max(design.coarse_copy()->steps(design).cwiseProduct(factors).maxCoeff(), 1e-100)),
        w_(Eigen::VectorXf::Zero(design.columns())) {
    design.copy(WeightedRows::all(design.rows()).scaled(), factors / step_, Side::rows, rows_.all());
    const Eigen::VectorXf ones = Eigen::VectorXf::Ones(w_.size());
    squared_lengths_ = Vector::NullaryExpr(design.rows(), [&](Index i) {
      return square(step_) * kernel_.weighted_square(w_.size(), line(i), ones.data());
    });
  }

  double dot(Index row) override {
    return square(step_) * kernel_.add_then_dot(w_.size(), std::exchange(waiting_factor_, 0), line(waiting_row_),
                                                w_.data(), nullptr, line(row), line(next_));
  }
  void add(Index row, double factor) override { waiting_row_ = row, waiting_factor_ = static_cast<float>(factor); }
  void announce(Indices coming) override { next_ = coming.empty() ? 0 : coming[0]; }
  void clear() override { w_.setZero(), waiting_factor_ = 0; }

 private:
  const Coarse* line(Index row) const { return rows_.all().column(row); }

  const kernels::CoarseTable& kernel_ = kernels::best<Coarse>();
  Buffer<Coarse> rows_;
  double step_;
  Eigen::VectorXf w_;
  Index waiting_row_ = 0, next_ = 0;
  float waiting_factor_ = 0;
};

// Each row is its sparse part less the centres m, and w is `sparse_w_` less `total_` m.
class SparseRows final : public RowCopy {
 public:
  SparseRows(const Design& design, const Vector& factors)
      : rows_(design.extract(Side::rows, factors.tail(design.scales().size()))),
        sparse_w_(Eigen::VectorXf::Zero(design.scales().size())),
        overlaps_(design.rows()) {
    const Vector centres = design.centres().cwiseProduct(design.scales()).cwiseProduct(factors.tail(sparse_w_.size()));
    centres_square_ = centres.squaredNorm();
    squared_lengths_.resize(design.rows());
    for (Index i = 0; i < design.rows(); ++i) {
      double squares = 0;
      rows_.for_each(i, [&](Index, double entry) { squares += entry * entry; });
      overlaps_[i] = centres_square_ > 0 ? rows_.dot(i, centres.data()) : 0;
      squared_lengths_[i] = std::max(squares - 2 * overlaps_[i] + centres_square_, 0.0);
    }
  }

  double dot(Index row) override {
    return rows_.dot(row, sparse_w_.data()) - overlap_ - total_ * (overlaps_[row] - centres_square_);
  }
  void add(Index row, double factor) override {
    rows_.for_each(row, [&](Index j, double entry) { sparse_w_[j] += static_cast<float>(factor * entry); });
    total_ += factor;
    overlap_ += factor * overlaps_[row];
  }
  // Each address comes from what was fetched a few rows before.
  void announce(Indices coming) override {
    if (coming.size() <= 8) return;
    __builtin_prefetch(&rows_.starts[coming[8]]);
    __builtin_prefetch(&overlaps_[coming[8]]);
    for (Index e = rows_.starts[coming[4]]; e < rows_.starts[coming[4] + 1]; e += 8)
      __builtin_prefetch(&rows_.entries[e]);
    if (sparse_w_.size() > 100'000)
      rows_.for_each(coming[0], [&](Index j, double) { __builtin_prefetch(&sparse_w_[j]); });
  }
  void clear() override {
    sparse_w_.setZero();
    total_ = overlap_ = 0;
  }

 private:
  SparseLines rows_;
  Eigen::VectorXf sparse_w_;  // visited at random, so the smaller the better
  Vector overlaps_;           // of each sparse row with m
  double centres_square_ = 0, total_ = 0, overlap_ = 0;
};

}  // namespace

bool can_copy_rows(const Design& design) {
  if (design.storage().kind == Storage::Kind::sparse) return design.can_extract();
  return !is_spread() && design.coarse_cost() < infinity;
}

std::unique_ptr<RowCopy> copy_rows(const Design& design, const Vector& factors) {
  if (design.storage().kind == Storage::Kind::sparse) return std::make_unique<SparseRows>(design, factors);
  design.coarse_copy()->clear();
  return std::make_unique<DenseRows>(design, factors);
}

}  // namespace glmamp
