#include "infer/risk/follower.hpp"

#include "core/buffer.hpp"
#include "core/cholesky.hpp"
#include "core/cost.hpp"
#include "core/symmetric.hpp"
#include "core/triangular.hpp"

namespace glmamp {
namespace {

using Array = Eigen::ArrayXd;

// The piece that each term is on, and how far it may go up and down before it leaves it.
struct Pieces {
  explicit Pieces(std::span<const Term> terms)
      : terms(terms), numbers(terms.size()), up(terms.size()), down(terms.size()), curvatures(terms.size()) {
    for (Index m = 0; m < up.size(); ++m) enter(m, terms[m].first_piece(), 0);
  }

  void enter(Index m, Index piece, double place) {
    numbers[m] = piece;
    up[m] = piece < 4 ? terms[m].corners[piece] - place : infinity;
    down[m] = piece > 0 ? place - terms[m].corners[piece - 1] : infinity;
    curvatures[m] = terms[m].curvatures[piece % 2];
  }

  void cross(Index m, bool upwards) {
    const Index corner = numbers[m] - (upwards ? 0 : 1);
    enter(m, corner + (upwards ? 1 : 0), terms[m].corners[corner]);
  }

  // The first term to reach a corner at these speeds, if any does before `time`, which it then shortens.
  Index first_to_leave(const Array& speeds, double& time) const {
    Index first = -1;
    for (Index m = 0; m < speeds.size(); ++m) {
      const double travel = time * speeds[m];
      if (std::max(travel - up[m], -travel - down[m]) > 0 && speeds[m] != 0)
        first = m, time = std::max(speeds[m] > 0 ? up[m] : down[m], 0.0) / std::abs(speeds[m]);
    }
    return first;
  }

  std::span<const Term> terms;
  std::vector<Index> numbers;
  Array up, down, curvatures;
};

// A H^-1 A', where A is these rows of the design above these of an identity: how each term's variable responds to a
// force on each other's.
Matrix responses(const Design& design, std::span<const Term> terms, Indices rows, Indices columns) {
  Context& context = design.context();
  const Index n = std::ssize(rows);
  const Index k = design.columns();
  const Index side = n + std::ssize(columns);
  Matrix all = Matrix::Zero(side, k);
  const Block<double> block{all.data(), side, k, side};
  const Vector roots = Vector::NullaryExpr(n, [&](Index m) { return std::sqrt(terms[rows[m]].first_curvature()); });
  design.pack_rows({rows, as_input(roots)}, block.part({0, n}, {0, k}));
  {
    const Buffer<double> factor(k, k);
    as_matrix(factor.all()).setZero();
    add_outer_product<double>(context, 1, blas::Op::transposed, block.part({0, n}, {0, k}), 0, factor.all());
    for (Index j = 0; j < k; ++j) factor.all()(j, j) += terms[design.rows() + j].first_curvature();
    if (!cholesky::extend(context, factor.all(), 0)) return {};
    all.topRows(n).array().colwise() /= roots.array();
    for (Index m = n; m < side; ++m) all(m, columns[m - n]) = 1;
    context.in_brief_parts(cost::gram(k, side, sizeof(double)), [&](Index part, Index parts) {
      if (const Range own = share(side, part, parts); own.size() > 0)
        triangular::divide(factor.all(), block.part(own, {0, k}));
    });
  }
  Matrix result = Matrix::Zero(side, side);
  add_outer_product<double>(context, 1, blas::Op::plain, block, 0, {result.data(), side, side, side});
  mirror<double>(context, {result.data(), side, side, side}, 0);
  return result;
}

}  // namespace

// One thread's room to work.
class Follower::Path {
 public:
  explicit Path(const Follower& whole)
      : whole_(whole),
        start_(whole.terms_),
        changes_(whole.terms_.size(), std::min<Index>(std::ssize(whole.terms_) + 20, whole.rules_.most_corners)),
        factors_(changes_.cols()) {}

  double distance(Index row, double pull) {
    Pieces pieces = start_;
    pieces.up[row] = pieces.down[row] = infinity;
    const double sign = std::copysign(1.0, pull);
    Array direction = whole_.responses_.col(row);
    Array speeds;
    double left = std::abs(pull);
    double moved = 0;
    for (crossed_.clear(); corners() < changes_.cols();) {
      const double slack = std::max(1 - pieces.curvatures[row] * direction[row], 1e-15);
      double force = left / slack;
      speeds = sign * (1 + pieces.curvatures) * direction;
      const Index m = pieces.first_to_leave(speeds, force);
      moved += force * direction[row];
      if (m < 0) {
        // The force's work must be what the terms store, which rounding errors would betray.
        const double stored = (pieces.curvatures * direction.square()).sum() / direction[row];
        const bool balanced = stored < 1.001 && stored > (whole_.has_all_columns_ ? 0.999 : 0);
        return slack > 1e-13 && balanced ? sign * moved : not_a_number;
      }
      left -= force * slack;
      pieces.up -= force * speeds;
      pieces.down += force * speeds;
      const double before = pieces.curvatures[m];
      pieces.cross(m, speeds[m] > 0);
      stiffen(m, pieces.curvatures[m] - before, direction);
    }
    const double done = 1 - left / std::abs(pull);
    const bool is_long = corners() == whole_.rules_.most_corners;
    return whole_.rules_.extrapolates && is_long && done > 0.02 ? sign * moved / done : not_a_number;
  }

  // Those that the last row's path crossed.
  Index corners() const { return std::ssize(crossed_); }

 private:
  // Term m's own responses are only rescaled. Storing them afresh avoids a difference that would lose most digits.
  void stiffen(Index m, double rise, Array& direction) {
    const Index count = corners();
    auto column = changes_.col(count);
    auto earlier = changes_.leftCols(count);
    column = whole_.responses_.col(m);
    for (const auto& [term, own] : crossed_) {
      if (term == m) column.setZero();
      column[term] = term == m ? own : 0;
    }
    // Changes before the term's last corner have no part in its column.
    const auto is_own = [m](const auto& crossing) { return crossing.first == m; };
    const Index recent =
        std::min(std::find_if(crossed_.rbegin(), crossed_.rend(), is_own) - crossed_.rbegin() + 1, count);
    column.noalias() -=
        earlier.rightCols(recent) * earlier.row(m).transpose().cwiseProduct(factors_.head(count)).tail(recent).eval();
    factors_[count] = rise / (1 + rise * column[m]);
    earlier.row(m).tail(recent).setZero();
    column[m] = -1 / rise;
    crossed_.emplace_back(m, 1 / rise);
    const double share = factors_[count] * std::exchange(direction[m], 0);
    direction -= share * column.array();
  }

  const Follower& whole_;
  Pieces start_;
  // The responses now are those at the start, less each change times its factor and its transpose. The row and column
  // of a term that has crossed a corner start afresh, from one number on the diagonal.
  Matrix changes_;
  Vector factors_;
  std::vector<std::pair<Index, double>> crossed_;
};

Follower::Follower(const Design& design, std::span<const Term> terms, std::vector<Index> rows, Indices columns,
                   Rules rules)
    : context_(design.context()),
      rules_(rules),
      has_all_columns_(std::ssize(columns) == design.columns()),
      rows_(std::move(rows)),
      responses_(responses(design, terms, rows_, columns)) {
  terms_.reserve(rows_.size() + columns.size());
  for (const Index i : rows_) terms_.push_back(terms[i]);
  for (const Index j : columns) terms_.push_back(terms[design.rows() + j]);
}

double Follower::setup_cost(double terms, double columns) {
  return cost::level3(terms * columns * (terms + columns), sizeof(double)) + terms * terms;
}

double Follower::follow(Indices rows, const Vector& pulls, Vector& moves) const {
  if (responses_.size() == 0) return 0;
  const double terms = terms_.size();
  const double room = (context_.memory_limit / sizeof(double) / terms - terms) / rules_.most_corners;
  const auto parts =
      static_cast<Index>(std::clamp<double>(room, 1, context_.parts_for(rows.size() * row_cost(terms, 3))));
  Vector work(rows.size());
  context_.parallel(parts, [&](Index part) {
    Path path(*this);
    for (Index k = part; k < work.size(); k += parts) {
      context_.checkpoint();
      moves[rows[k]] = path.distance(std::ranges::lower_bound(rows_, rows[k]) - rows_.begin(), pulls[rows[k]]);
      work[k] = row_cost(terms, path.corners());
    }
  });
  return work.sum();
}

}  // namespace glmamp
