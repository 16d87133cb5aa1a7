#include "design/design.hpp"

#include "core/buffer.hpp"
#include "core/cost.hpp"
#include "core/rows.hpp"
#include "core/transpose.hpp"
#include "design/coarse.hpp"

namespace glmamp {

Design::Design(Context& context, const std::shared_ptr<const Storage>& storage)
    : Design(context, storage, Vector::Zero(storage->columns), Vector::Ones(storage->columns), 0) {}

Design::Design(Context& context, std::shared_ptr<const Storage> storage, Vector centres, Vector scales, double constant)
    : Design(context, std::move(storage), {}, std::move(centres), std::move(scales), constant) {}

Design::Design(Context& context, std::shared_ptr<const Storage> storage, std::vector<Index> stored, Vector centres,
               Vector scales, double constant)
    : context_(&context),
      storage_(std::move(storage)),
      stored_(stored.empty() ? all_indices(centres.size()) : std::move(stored)),
      centres_(std::move(centres)),
      scales_(std::move(scales)),
      constant_(constant) {
  const auto [rows, cost, others] =
      sums_ranks(storage_->rows, storage_->product_cost(stored_), storage_->kind != Storage::Kind::dense);
  total_rows_ = static_cast<Index>(rows);
  product_cost_ = cost;
  dense_ = others == 0;
}

Design Design::subset(Indices chosen) const {
  const bool keeps_constant = !chosen.empty() && chosen[0] < first_stored();
  std::vector<Index> positions(chosen.begin() + (keeps_constant ? 1 : 0), chosen.end());
  std::vector<Index> stored;
  stored.reserve(positions.size());
  for (Index& position : positions) stored.push_back(stored_[position -= first_stored()]);
  Design part(*context_, storage_, std::move(stored), centres_(positions), scales_(positions),
              keeps_constant ? constant_ : 0);
  part.coarse_ = coarse_;
  return part;
}

void Design::allow_coarse_copy(const Vector& peaks) { coarse_ = std::make_shared<CoarseCopy>(*this, peaks); }
double Design::coarse_cost() const { return coarse_ ? coarse_->cost(*this) : infinity; }
void Design::make_room(double bytes) const {
  if (coarse_) coarse_->make_room(bytes);
}

void Design::multiply(const ConstVectors& x, Vectors z) const {
  if (const auto stored = x.bottomRows(scales_.size()); has_entries() && stored.isZero(0))
    z.setZero();
  else
    storage_->multiply(*context_, selection(), scales_.asDiagonal() * stored, z);
  if (constant_ != 0) z.rowwise() += constant_ * x.row(0);
}

void Design::adjoint(const ConstVectors& u, Vectors c) const {
  storage_->adjoint(*context_, selection(), u, c.bottomRows(scales_.size()));
  finish_adjoint(u, c);
}

void Design::finish_adjoint(const ConstVectors& u, Vectors c) const {
  c.bottomRows(scales_.size()).array().colwise() *= scales_.array();
  if (constant_ != 0) c.row(0) = constant_ * u.colwise().sum();
  add_ranks({c.data(), static_cast<std::size_t>(c.size())});
  context_->checkpoint_together();
}

Vector Design::multiply(const Vector& x) const {
  Vector z(rows());
  multiply(x, z);
  return z;
}

Vector Design::adjoint(const Vector& u) const {
  Vector c(columns());
  adjoint(u, c);
  return c;
}

void Design::sweep_columns(const Matrix& u, Matrix& middle, Matrix& z, const Storage::Visit& visit,
                           bool any_thread) const {
  middle.resize(columns(), u.cols());
  z.resize(rows(), u.cols());
  if (!any_thread || !storage_->can_sweep() || storage_->by_rows || is_spread()) {
    adjoint(u, middle);
    visit({0, columns()});
    return multiply(middle, z);
  }
  const Index first = first_stored();
  Matrix factors(scales_.size(), u.cols());
  storage_->sweep(*context_, selection(), u, factors, z, [&](Range range) {
    const auto scales = scales_.segment(range.begin, range.size()).asDiagonal();
    auto own = middle.middleRows(first + range.begin, range.size());
    own.noalias() = scales * factors.middleRows(range.begin, range.size());
    visit({first + range.begin, first + range.end});
    factors.middleRows(range.begin, range.size()).noalias() = scales * own;
  });
  if (constant_ == 0) return;
  for (Index v = 0; v < u.cols(); ++v) middle(0, v) = constant_ * sum_rows(u.col(v));
  visit({0, 1});
  z.rowwise() += constant_ * middle.row(0);
}

void Design::sweep_rows(const Matrix& x, Matrix& middle, Matrix& c, const Storage::Visit& visit,
                        bool any_thread) const {
  middle.resize(rows(), x.cols());
  c.resize(columns(), x.cols());
  if (!any_thread || !storage_->can_sweep() || !storage_->by_rows) {
    multiply(x, middle);
    visit({0, rows()});
    return adjoint(middle, c);
  }
  const Index stored = scales_.size();
  storage_->sweep(*context_, selection(), scales_.asDiagonal() * x.bottomRows(stored), middle, c.bottomRows(stored),
                  [&](Range range) {
                    if (constant_ != 0) middle.middleRows(range.begin, range.size()).rowwise() += constant_ * x.row(0);
                    visit(range);
                  });
  finish_adjoint(middle, c);
}

void Design::pack(Scaled chosen_rows, Range chosen_columns, In column_factors, AnyBlock panel) const {
  if (chosen_columns.size() == 0 || chosen_rows.size() == 0) return;
  if (chosen_columns.begin < first_stored()) {
    panel = std::visit(
        [&]<class Real>(Block<Real> block) -> AnyBlock {
          for (Index i = 0; i < chosen_rows.size(); ++i) {
            (storage_->by_rows ? block(0, i) : block(i, 0)) = static_cast<Real>(
                constant_ * column_factors[0] * chosen_rows.factors[i] + (std::is_integral_v<Real> ? 0.5 : 0));
          }
          return storage_->by_rows ? block.part({1, block.rows}, {0, block.columns})
                                   : block.part({0, block.rows}, {1, block.columns});
        },
        panel);
    ++chosen_columns.begin;
  }
  const Index begin = chosen_columns.begin - first_stored();
  const Index count = chosen_columns.size();
  if (count == 0) return;
  const Vector factors =
      scales_.segment(begin, count).cwiseProduct(as_vector(column_factors).segment(chosen_columns.begin, count));
  storage_->pack(chosen_rows, {Indices(stored_).subspan(begin, count), as_input(factors)},
                 as_input(centres_).subspan(begin, count), panel);
}

template <class Real>
void Design::copy(const Vector& column_factors, Side lines, Block<Real> target) const {
  constexpr Index tile = 4096 / sizeof(Real);
  constexpr Index band = 128;
  const std::vector<Index> indices = all_indices(rows());
  const Vector ones = Vector::Ones(rows());
  const auto pack_into = [&](Range down, Range across, Block<Real> panel) {
    pack(Scaled{indices, as_input(ones)}.part(down), across, as_input(column_factors), panel);
  };
  const bool by_rows = storage_->by_rows;
  const bool transposing = (lines == Side::rows) != by_rows;
  // Writing to fresh memory costs about as much as reading it ten times.
  context_->in_brief_parts(10.0 * rows() * columns(), [&](Index part, Index parts) {
    const Range own = share(by_rows ? rows() : columns(), part, parts);
    const Index length = by_rows ? columns() : rows();
    const auto pack_lines = [&](Range some, Range along, Block<Real> panel) {
      by_rows ? pack_into(some, along, panel) : pack_into(along, some, panel);
    };
    if (!transposing) return pack_lines(own, {0, length}, target.part({0, length}, own));
    const Buffer<Real> scratch(std::min(length, tile), band);
    for (Index begin = 0; begin < length; begin += tile) {
      const Range along{begin, std::min(begin + tile, length)};
      for (Index first = own.begin; first < own.end; first += band) {
        const Range some{first, std::min(first + band, own.end)};
        pack_lines(some, along, scratch.corner(along.size(), some.size()));
        transpose(scratch.corner(along.size(), some.size()), target.part(some, along));
      }
    }
  });
}
template void Design::copy(const Vector&, Side, Block<Coarse>) const;
template void Design::copy(const Vector&, Side, Block<float>) const;
template void Design::copy(const Vector&, Side, Block<double>) const;

bool Design::can_extract() const {
  const bool small_indices = std::max(rows(), columns()) <= std::numeric_limits<std::uint32_t>::max();
  return storage_->kind == Storage::Kind::sparse && !is_spread() && small_indices &&
         sizeof(SparseLines::Entry) * product_cost_ / cost::sparse_entry <= context_->memory_limit;
}

SparseLines Design::extract(Side lines, const Vector& factors) const {
  const Vector combined = scales_.cwiseProduct(factors);
  return storage_->extract(*context_, {stored_, as_input(combined)}, lines);
}

}  // namespace glmamp
