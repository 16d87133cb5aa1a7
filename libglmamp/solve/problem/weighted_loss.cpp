#include "solve/problem/weighted_loss.hpp"

#include <array>

#include "core/rows.hpp"

namespace glmamp {
namespace {

constexpr Index chunk_size = 512;
using Chunk = std::array<double, chunk_size>;

Index count_chunks(const Vector& values) { return (values.size() + chunk_size - 1) / chunk_size; }

In part(const Vector& values, Range rows) { return as_input(values).subspan(rows.begin, rows.size()); }
Out part(Vector& values, Range rows) { return as_output(values).subspan(rows.begin, rows.size()); }

In with_offset(const double* z, const Vector& offset, Range rows, Chunk& scratch) {
  if (offset.size() == 0) return {z, static_cast<std::size_t>(rows.size())};
  for (Index k = 0; k < rows.size(); ++k) scratch[k] = z[k] + offset[rows.begin + k];
  return In(scratch).first(rows.size());
}

// A row without weight contributes nothing, even where its loss overflows.
void weigh(In weights, Out values) {
  for (std::size_t k = 0; k < values.size(); ++k) values[k] = weights[k] > 0 ? weights[k] * values[k] : 0;
}

}  // namespace

WeightedLoss::WeightedLoss(Context& context, std::unique_ptr<Loss> loss, const Vector& y, const Vector& weights,
                           const Vector& offset)
    : context_(context), y_(y), weights_(weights), offset_(offset) {
  replace(std::move(loss));
}

void WeightedLoss::replace(std::unique_ptr<Loss> loss) {
  loss_ = std::move(loss);
  traits_ = loss_->traits();
  if (traits_.from_callback) return;
  const bool counts = traits_.form == LossForm::count;
  const bool proportions = traits_.form == LossForm::margin && !all_rows(y_.array().abs() == 1);
  lower_bound_ = counts || proportions ? -sum_rows(conjugates(Vector::Zero(y_.size()))) : 0;
  if (!counts) return;
  const double least = -max_rows((y_.array() > 0 && weights_.array() > 0).select(-y_, -infinity));
  least_excess_ = sum_rows(weights_) * std::max(least, 1.0);
}

void WeightedLoss::for_each_chunk(const std::function<void(Range)>& visit) const {
  const double work_per_row = traits_.smooth && !traits_.quadratic ? 40 : 5;
  const Index parts = traits_.from_callback ? 1 : context_.parts_for(work_per_row * y_.size());
  context_.parallel(parts, [&](Index index) {
    const Range own = share(count_chunks(y_), index, parts);
    for (Index chunk = own.begin; chunk < own.end; ++chunk)
      visit({chunk * chunk_size, std::min((chunk + 1) * chunk_size, y_.size())});
  });
}

void WeightedLoss::values(Range rows, const Vector& z, Out result) const {
  Chunk scratch;
  loss_->value(part(y_, rows), with_offset(&z[rows.begin], offset_, rows, scratch), result);
  weigh(part(weights_, rows), result);
}

Vector WeightedLoss::values(const Vector& z) const {
  Vector result(z.size());
  for_each_chunk([&](Range rows) { values(rows, z, part(result, rows)); });
  return result;
}

double WeightedLoss::total(const Vector& z) const {
  Vector sums(count_chunks(z));
  for_each_chunk([&](Range rows) {
    Chunk terms;
    const Out used = Out(terms).first(rows.size());
    values(rows, z, used);
    sums[rows.begin / chunk_size] = as_vector(used).sum();
  });
  return sum_rows(sums);
}

Vector WeightedLoss::conjugates(const Vector& scores) const {
  Vector result(scores.size());
  for_each_chunk([&](Range rows) {
    Chunk unweighted;
    for (Index i = rows.begin; i < rows.end; ++i)
      unweighted[i - rows.begin] = weights_[i] > 0 ? scores[i] / weights_[i] : 0;
    loss_->conjugate(part(y_, rows), In(unweighted).first(rows.size()), part(result, rows));
    weigh(part(weights_, rows), part(result, rows));
  });
  if (offset_.size() > 0) result -= scores.cwiseProduct(offset_);
  return result;
}

void WeightedLoss::derivatives(const Vector& z, Derivatives& result) const {
  result.first.resize(z.size());
  result.second.resize(z.size());
  for_each_chunk([&](Range rows) {
    Chunk scratch;
    loss_->derivatives(part(y_, rows), with_offset(&z[rows.begin], offset_, rows, scratch), part(result.first, rows),
                       part(result.second, rows));
    weigh(part(weights_, rows), part(result.first, rows));
    weigh(part(weights_, rows), part(result.second, rows));
  });
}

Proximals WeightedLoss::prox(const Vector& point, double step) const {
  Proximals result(point.size());
  for_each_chunk([&](Range rows) { prox(rows, &point[rows.begin], step, &result[rows.begin]); });
  return result;
}

Proximals WeightedLoss::unweighted_prox(const Vector& point, double step) const {
  const Vector in_use = (weights_.array() > 0).cast<double>();
  Proximals result(point.size());
  for_each_chunk([&](Range rows) { prox(rows, in_use, &point[rows.begin], step, &result[rows.begin]); });
  return result;
}

void WeightedLoss::prox(Range rows, const double* point, double step, Proximal* result) const {
  prox(rows, weights_, point, step, result);
}

void WeightedLoss::prox(Range all, const Vector& all_weights, const double* point, double step,
                        Proximal* result) const {
  for (Index done = 0; done < all.size(); done += chunk_size) {
    const Range rows{all.begin + done, std::min(all.begin + done + chunk_size, all.end)};
    const In weights = part(all_weights, rows);
    const std::span<Proximal> own(result + done, weights.size());
    Chunk scratch;
    Chunk steps;
    for (Index k = 0; k < rows.size(); ++k) steps[k] = weights[k] > 0 ? step * weights[k] : step;
    loss_->prox(part(y_, rows), with_offset(point + done, offset_, rows, scratch), In(steps).first(own.size()), own);
    for (Index k = 0; k < rows.size(); ++k) {
      if (offset_.size() > 0) own[k].point -= offset_[rows.begin + k];
      own[k].score *= weights[k];
      own[k].curvature *= weights[k];
      if (weights[k] == 0) own[k] = {point[done + k], 0, 1, 0};
    }
  }
}

Vector WeightedLoss::unweighted(const Vector& terms) const {
  return terms.array() / weights_.array().max(std::numeric_limits<double>::min());
}

double WeightedLoss::score_norm(const Vector& scores) const { return std::sqrt(sum_ranks(own_score_squares(scores))); }

double WeightedLoss::own_score_squares(const Vector& scores) const {
  // A row without weight has no score.
  return (scores.array().square() / weights_.array().max(std::numeric_limits<double>::min())).sum();
}

}  // namespace glmamp
