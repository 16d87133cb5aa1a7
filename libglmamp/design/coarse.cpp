#include "design/coarse.hpp"

#include <algorithm>

#include "core/cost.hpp"
#include "core/rows.hpp"

namespace glmamp {
namespace {

constexpr Index missing = -1;

}  // namespace

CoarseCopy::CoarseCopy(Design whole, const Vector& peaks)
    : whole_(std::move(whole)),
      most_rows_(max_ranks(whole_.rows())),
      by_rows_(any_rank(whole_.storage().by_rows)),
      steps_(peaks.cwiseMax(1e-200) / coarse_range),
      slots_(peaks.size(), missing) {}

std::vector<Index> CoarseCopy::positions(const Design& design) const {
  std::vector<Index> result(design.first_stored(), 0);
  for (const Index j : design.stored()) result.push_back(whole_.first_stored() + j);
  return result;
}

// Where the lines are rows, copying a few columns reads them all.
std::vector<Index> CoarseCopy::missing_for(const Design& design) const {
  std::vector<Index> columns = by_rows_ ? all_indices(whole_.columns()) : positions(design);
  std::erase_if(columns, [&](Index j) { return slots_[j] != missing; });
  return columns;
}

double CoarseCopy::cost(const Design& design) const {
  if (displaced_ || whole_bytes() > 0.4 * whole_.context().memory_limit) return infinity;
  return cost::coarse_copy * std::ssize(missing_for(design)) * design.total_rows();
}

Design CoarseCopy::of(const Design& design) {
  // Memory costs nothing until it is touched.
  if (!buffer_) buffer_ = std::make_shared<Buffer<Coarse>>(whole_.rows(), whole_.columns());
  const Block<Coarse> all = buffer_->all();
  const std::vector<Index> wanted = positions(design);
  if (const std::vector<Index> joining = missing_for(design); !joining.empty()) {
    whole_.subset(joining).copy(WeightedRows::all(all.rows).scaled(), steps_(joining).cwiseInverse(), Side::columns,
                                all.part({0, all.rows}, {used_, used_ + std::ssize(joining)}));
    for (const Index j : joining) slots_[j] = used_++;
  }

  std::vector<Index> stored(wanted.size());
  std::ranges::transform(wanted, stored.begin(), [&](Index j) { return slots_[j]; });
  return {design.context(),  owning(buffer_, make_dense(all.rows, all.columns, false, all.data, all.stride)),
          std::move(stored), Vector::Zero(design.columns()),
          steps_(wanted),    0};
}

void CoarseCopy::make_room(double bytes) {
  if (bytes + whole_bytes() <= whole_.context().memory_limit) return;
  clear();
  displaced_ = true;
}

void CoarseCopy::clear() {
  displaced_ = false;
  buffer_.reset();
  std::ranges::fill(slots_, missing);
  used_ = 0;
}

}  // namespace glmamp
