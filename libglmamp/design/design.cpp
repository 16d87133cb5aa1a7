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

Design Design::divided(const Vector& divisors) const {
  return {*context_,
          storage_,
          stored_,
          centres_,
          scales_.cwiseQuotient(divisors.tail(scales_.size())),
          constant_ != 0 ? constant_ / divisors[0] : 0};
}

Vector Design::rounding() const {
  Vector sizes = Vector::Ones(columns());
  sizes.tail(scales_.size()) += std::sqrt(total_rows_) * centres_.cwiseProduct(scales_).cwiseAbs();
  return 4 * epsilon * sizes;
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
void Design::pack_as(Side lines, Scaled chosen_rows, Range chosen_columns, In column_factors,
                     Block<Real> target) const {
  const bool by_rows = storage_->by_rows;
  if ((lines == Side::rows) == by_rows) return pack(chosen_rows, chosen_columns, column_factors, target);
  constexpr Index tile = 4096 / sizeof(Real);
  constexpr Index band = 128;
  const Buffer<Real> scratch(std::min(target.columns, tile), std::min(target.rows, band));
  for (Index begin = 0; begin < target.columns; begin += tile) {
    const Range along{begin, std::min(begin + tile, target.columns)};
    for (Index first = 0; first < target.rows; first += band) {
      const Range some{first, std::min(first + band, target.rows)};
      const Range across = by_rows ? along : some;
      const Block<Real> panel = scratch.corner(along.size(), some.size());
      pack(chosen_rows.part(by_rows ? some : along),
           {chosen_columns.begin + across.begin, chosen_columns.begin + across.end}, column_factors, panel);
      transpose(panel, target.part(some, along));
    }
  }
}

template <class Real>
void Design::pack_rows(Scaled chosen_rows, Block<Real> target) const {
  pack_as(Side::columns, chosen_rows, {0, columns()}, as_input(Vector::Ones(columns())), target);
}
template void Design::pack_rows(Scaled, Block<float>) const;
template void Design::pack_rows(Scaled, Block<double>) const;

template <class Real>
void Design::copy(Scaled chosen_rows, const Vector& column_factors, Side lines, Block<Real> target) const {
  // Writing to fresh memory costs about as much as reading it ten times.
  context_->in_brief_parts(10.0 * chosen_rows.size() * columns(), [&](Index part, Index parts) {
    Range down{0, chosen_rows.size()};
    Range across{0, columns()};
    Range& own = storage_->by_rows ? down : across;
    own = share(own.size(), part, parts);
    pack_as(lines, chosen_rows.part(down), across, as_input(column_factors),
            lines == Side::columns ? target.part(down, across) : target.part(across, down));
  });
}
template void Design::copy(Scaled, const Vector&, Side, Block<Coarse>) const;
template void Design::copy(Scaled, const Vector&, Side, Block<double>) const;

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
