#include "solve/newton/working_set.hpp"

#include "core/cost.hpp"
#include "core/rows.hpp"

namespace glmamp {
namespace {

// How far the correlation may change before the coordinate leaves zero; negative if it must leave now.
double slack(const ElasticNet& term, double c) {
  const double upwards = term.upper == 0 ? infinity : term.l1 + c;
  const double downwards = term.lower == 0 ? infinity : term.l1 - c;
  return std::min(upwards, downwards);
}

// A penalty far below the typical correlation will let most columns of a tall design in. One Gram matrix then costs
// less than the passes that would find them, if it serves to the end.
bool expects_most(const Problem& problem, const Vector& c) {
  const Design& design = problem.design;
  const double passes = cost::gram(design.columns(), design.total_rows(), sizeof(float)) / design.product_cost();
  if (!problem.loss->traits().quadratic || design.total_rows() < 2 * design.columns() || passes > 24) return false;
  Index eager = 0;
  for (Index j = 0; j < c.size(); ++j) eager += std::abs(c[j]) > 8 * problem.penalty.terms[j].l1 ? 1 : 0;
  if (2 * eager <= c.size()) return false;
  // Unless a few common factors explain all the correlations at once, as a sample of the columns shows.
  std::vector<Index> sample;
  for (Index j = design.first_stored(); j < c.size(); j += 8) sample.push_back(j);
  const Vector along = (c(sample) / c.cwiseAbs().maxCoeff()).normalized();
  return square(norm_rows(design.subset(sample).multiply(along))) < 1.5 + along.size() / 20.0;
}

}  // namespace

std::vector<bool> WorkingSet::membership(Index count) const {
  std::vector<bool> inside(count);
  for (const Index j : columns_) inside[j] = true;
  return inside;
}

bool WorkingSet::is_complete(const Problem& problem, const Vector& c) const {
  const std::vector<bool> inside = membership(c.size());
  for (Index j = 0; j < c.size(); ++j) {
    if (!inside[j] && slack(problem.penalty.terms[j], c[j]) < 0) return false;
  }
  return true;
}

bool WorkingSet::update(const Problem& problem, const Vector& x, const Vector& c) {
  const std::vector<ElasticNet>& terms = problem.penalty.terms;
  const Index size = std::ssize(columns_);
  const Index batch =
      16 + static_cast<Index>((may_shrink_ ? 7 : 5) * std::sqrt(x.size()));  // its Gram matrix costs a pass or two
  const bool take_all = problem.has_callbacks() || !problem.design.has_entries() || x.size() <= 64 ||
                        (size == 0 && expects_most(problem, c));
  const auto can_rest = [&](Index j) {
    return x[j] == 0 && terms[j].is_kink(0) && (!take_all || held_at_zero(terms[j]));
  };

  const std::vector<bool> inside = membership(x.size());
  std::vector<Index> joining;
  joining.reserve(x.size() - size);
  std::vector<std::pair<double, Index>> candidates;
  found_ = 0;
  for (Index j = 0; j < x.size(); ++j) {
    if (inside[j]) continue;
    if (!can_rest(j)) {
      joining.push_back(j);
    } else if (const double room = slack(terms[j], c[j]); room < 0.1 * terms[j].l1) {
      candidates.emplace_back(room, j);
      found_ += room < 0 ? 1 : 0;
    }
  }
  kept_ = all_indices(size);
  left_ = 0;
  if (found_ == 0 && joining.empty()) return false;

  // Dropping columns has a price too, so it waits until many are idle.
  const auto is_idle = [&](Index k) {
    return can_rest(columns_[k]) && slack(terms[columns_[k]], c[columns_[k]]) > 0.2 * terms[columns_[k]].l1;
  };
  if (may_shrink_ && std::ranges::count_if(kept_, is_idle) > size / 4 + 16) std::erase_if(kept_, is_idle);

  const Index moving = (x(columns_).array() != 0).count();
  const Index admitted = std::min(std::ssize(candidates), std::max(batch, may_shrink_ ? moving : moving * 2 / 3));
  std::ranges::nth_element(candidates, candidates.begin() + admitted);
  for (Index k = 0; k < admitted; ++k) joining.push_back(candidates[k].second);
  left_ = std::max<Index>(found_ - admitted, 0);
  if (admitted > 0) std::ranges::sort(joining);

  std::vector<Index> columns;
  columns.reserve(kept_.size() + joining.size());
  for (const Index k : kept_) columns.push_back(columns_[k]);
  columns.insert(columns.end(), joining.begin(), joining.end());
  columns_ = std::move(columns);
  return true;
}

}  // namespace glmamp
