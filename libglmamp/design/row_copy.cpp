#include "design/row_copy.hpp"

#include "core/buffer.hpp"
#include "core/kernels.hpp"
#include "core/ranks.hpp"

namespace glmamp {
namespace {

class DenseRows final : public RowCopy {
 public:
  DenseRows(const Design& design, const Vector& factors)
      : rows_(design.columns(), design.rows()), w_(Vector::Zero(design.columns())) {
    design.copy(factors, Side::rows, rows_.all());
    squared_lengths_ = as_matrix(rows_.all()).colwise().squaredNorm().cast<double>();
  }

  double dot(Index row) const override { return kernel_.dot(w_.size(), rows_.all().column(row), w_.data()); }
  void add(Index row, double factor) override { kernel_.add(w_.size(), factor, rows_.all().column(row), w_.data()); }
  void clear() override { w_.setZero(); }

 private:
  const kernels::Table<float>& kernel_ = kernels::best<float>();
  Buffer<float> rows_;
  Vector w_;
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
      overlaps_[i] = sparse_dot(i, centres);
      squared_lengths_[i] = std::max(squares - 2 * overlaps_[i] + centres_square_, 0.0);
    }
  }

  double dot(Index row) const override {
    return sparse_dot(row, sparse_w_) - overlap_ - total_ * (overlaps_[row] - centres_square_);
  }
  void add(Index row, double factor) override {
    rows_.for_each(row, [&](Index j, double entry) { sparse_w_[j] += static_cast<float>(factor * entry); });
    total_ += factor;
    overlap_ += factor * overlaps_[row];
  }
  void announce(Index next, Index after_next) const override {
    rows_.for_each(next, [&](Index j, double) { __builtin_prefetch(&sparse_w_[j]); });
    for (Index e = rows_.starts[after_next]; e < rows_.starts[after_next + 1]; e += 8) {
      __builtin_prefetch(&rows_.positions[e]);
      __builtin_prefetch(&rows_.entries[e]);
    }
  }
  void clear() override {
    sparse_w_.setZero();
    total_ = overlap_ = 0;
  }

 private:
  double sparse_dot(Index row, const auto& vector) const {
    double sum = 0;
    rows_.for_each(row, [&](Index j, double entry) { sum += entry * vector[j]; });
    return sum;
  }

  SparseLines rows_;
  Eigen::VectorXf sparse_w_;  // visited at random, so the smaller the better
  Vector overlaps_;           // of each sparse row with m
  double centres_square_ = 0, total_ = 0, overlap_ = 0;
};

}  // namespace

bool can_copy_rows(const Design& design) {
  if (design.storage().kind == Storage::Kind::sparse) return design.can_extract();
  return design.has_entries() && !is_spread() &&
         4.0 * design.rows() * design.columns() <= design.context().memory_limit;
}

std::unique_ptr<RowCopy> copy_rows(const Design& design, const Vector& factors) {
  if (design.storage().kind == Storage::Kind::sparse) return std::make_unique<SparseRows>(design, factors);
  return std::make_unique<DenseRows>(design, factors);
}

}  // namespace glmamp
