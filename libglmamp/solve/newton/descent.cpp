#include "solve/newton/descent.hpp"

#include "core/cost.hpp"
#include "core/rows.hpp"
#include "solve/newton/line_search.hpp"

namespace glmamp {
namespace {

Derivatives envelope(const Proximals& maps) {
  return {field(maps, &Proximal::score), field(maps, &Proximal::curvature)};
}

}  // namespace

Descent::Descent(const Problem& whole, Vector z, Smoothing smoothing)
    : whole_(whole),
      part_(whole.subset({})),
      smoothing_(std::move(smoothing)),
      z_(std::move(z)),
      natural_step_(smoothing_.step > 0 ? smoothing_.step : 1),
      row_chords_(
          Side::rows, [this](const Vector& point, double step) { return part_.loss->unweighted_prox(point, step); },
          smoothing_.step > 0 ? 1e5 * smoothing_.step : 1e9),
      column_chords_(
          Side::columns, [this](const Vector& point, double step) { return part_.penalty.prox(point, step); },
          1e5 * natural_step_) {
  evaluate(x_, z_);
}

void Descent::set_columns(Indices columns, Indices kept, const Vector& x, const Vector* c) {
  const bool had_kinks = !kinks_.empty();
  const bool same_columns = std::ssize(kept) == x_.size() && kept.size() == columns.size();
  part_ = whole_.subset(columns);
  x_ = x(columns);
  kinks_.clear();
  if (smoothing_.step > 0) {
    smoothing_.v.conservativeResizeLike(Vector::Zero(x_.size()));
    for (Index j = std::ssize(kept); c != nullptr && j < x_.size(); ++j) {
      smoothing_.v[j] = part_.penalty.terms[j].nearest_subgradient(x_[j], -(*c)[columns[j]]);
    }
  } else if (part_.penalty.has_kinks()) {
    kinks_ = part_.penalty.terms;
    for (ElasticNet& kink : kinks_) kink.l2 = 0;
  }
  if (had_kinks == kinks_.empty()) models_.drop();
  evaluate(x_, z_);
  if (!same_columns) models_.follow(kept, rows_.second);
  last_decrement_ = 0;
  trusted_decrement_ = infinity;
}

void Descent::weaken_damping() {
  damping_gain_ *= 0.01;
  damping_ *= 0.01;
}

void Descent::set_smoothing(Smoothing smoothing) {
  smoothing_ = std::move(smoothing);
  // A short step magnifies the rounding that z has gathered from its updates.
  if (smoothing_.step < 1e-3 * natural_step_ || norm_rows(rows_.first) * natural_step_ < 1e-3 * norm_rows(z_))
    z_ = part_.design.multiply(x_);
  evaluate(x_, z_);
  last_decrement_ = 0;
}

const Vector& Descent::correlations() {
  if (!c_) c_ = part_.design.adjoint(rows_.first);
  return *c_;
}

void Descent::offer_correlations(const Vector& u, Vector c) {
  if (c_) return;
  const bool known = u.size() == rows_.first.size();
  const auto [distance, size] = sums_ranks(known ? (u - rows_.first).squaredNorm() : infinity, u.squaredNorm());
  if (distance <= square(0.01 * part_.tolerance) * size) c_ = std::move(c);
}

double Descent::mean_curvature() const {
  if (!mean_curvature_) mean_curvature_ = mean_rows(rows_.second);
  return *mean_curvature_;
}

void Descent::evaluate(const Vector& x, const Vector& z) {
  c_.reset();
  mean_curvature_.reset();
  if (const double step = smoothing_.step; step > 0) {
    const Proximals maps = part_.loss->unweighted_prox(z + step * smoothing_.u, step);
    const Vector& weights = part_.loss->weights();
    rows_ = {weights.cwiseProduct(field(maps, &Proximal::score)),
             weights.cwiseProduct(field(maps, &Proximal::curvature))};
    columns_ = envelope(part_.penalty.prox(x + step * smoothing_.v, step));
    return;
  }
  part_.loss->derivatives(z, rows_);
  columns_.second = Vector::NullaryExpr(x.size(), [&](Index j) { return part_.penalty.terms[j].l2; });
  columns_.first = columns_.second.cwiseProduct(x);
}

Vector Descent::chord_curvature() {
  const WeightedLoss& loss = *part_.loss;
  const double b = smoothing_.step;
  const Derivatives here{loss.unweighted(rows_.first), loss.unweighted(rows_.second)};
  return loss.weights().cwiseProduct(row_chords_.curvature(b > 0 ? z_ + b * smoothing_.u : z_, b, here));
}

// Of the rows, however light.
double Descent::share_in_bend() const {
  const auto [curved, used] =
      sums_ranks(part_.loss->unweighted(rows_.second).sum(), (part_.loss->weights().array() > 0).count());
  return curved / used;
}

// Huber and log-cosh behave like the absolute loss when most residuals are beyond their bend.
bool Descent::uses_chords() const {
  const LossTraits traits = part_.loss->traits();
  if (!traits.smooth) return true;
  return traits.is_robust() && (smoothing_.step > 0 || share_in_bend() < 0.3);
}

double Descent::useful_accuracy(double wanted) const {
  // An old model limits the accuracy of a step anyway.
  if (!part_.loss->traits().quadratic && smoothing_.step == 0)
    wanted = std::max(wanted, std::min(0.1, 0.3 * std::sqrt(contraction_)));
  // On collinear columns, descent's first gains fade fast and hide those that follow. Only slow steps betray that.
  return kinks_.empty() ? wanted : std::max(wanted * std::pow(0.2, std::max<Index>(slow_steps_ - 2, 0)), 1e-5);
}

// Far from the solution, which residuals are beyond the bend says little, and a costly model should last.
bool Descent::wants_uniform_curvature() const {
  const bool early = steps_ == 0 || (steps_ <= 3 && models_.is_about_to_buy());
  return early && smoothing_.step == 0 && part_.loss->traits().is_robust() && x_.size() > 128;
}

// That of the parabola with the residuals' mean score.
Vector Descent::uniform_curvature() const {
  const WeightedLoss& loss = *part_.loss;
  const auto [work, squares] =
      sums_ranks(rows_.first.dot(z_ - loss.y()), loss.weights().dot((z_ - loss.y()).cwiseAbs2()));
  return work / squares * loss.weights();
}

bool Descent::step(double accuracy) {
  trusted_decrement_ = 0;
  has_shown_curvature_ = may_be_escaping_ = false;
  const Vector gradient = correlations() + columns_.first;
  if (x_.size() == 0 || (kinks_.empty() && gradient.norm() < 1e-140)) return false;
  trusted_decrement_ = infinity;
  if (!gradient.allFinite() || !std::isfinite(mean_curvature())) return false;

  const double damping = std::max(damping_, least_damping(gradient));
  const double b = smoothing_.step;
  const bool chords = uses_chords();
  const bool uniform = wants_uniform_curvature();
  ++steps_;
  Vector for_rows;
  if (chords) for_rows = chord_curvature();
  if (uniform) for_rows = uniform_curvature();
  const Vector& curvature = chords || uniform ? for_rows : rows_.second;
  Vector ridge = b > 0 ? column_chords_.curvature(x_ + b * smoothing_.v, b, columns_) : columns_.second;
  ridge.array() += damping;
  const std::optional<Vector> target =
      models_.minimise(curvature, chords && !uniform, {x_, gradient, ridge, kinks_, useful_accuracy(accuracy)});
  has_model_ = target.has_value();
  if (!has_model_) return false;
  const bool fresh = models_.was_fresh() && !uniform;
  const double doubt = models_.doubt();

  Direction direction = classify(*target - x_);
  const double decrement = -gradient.dot(direction.d) - kink_slope(x_, direction.d, false);
  if (!fresh) direction = conjugate(std::move(direction), gradient, decrement);
  std::optional<Vector> image = models_.take_image();
  const Vector dz = image && fresh ? *std::move(image) : part_.design.multiply(direction.d);
  if (chords) row_chords_.predict(z_, part_.loss->unweighted(rows_.first + curvature.cwiseProduct(dz)));
  if (b > 0) column_chords_.predict(x_, columns_.first + ridge.cwiseProduct(direction.d) - damping * direction.d);
  const double initial_slope = gradient.dot(direction.d) + kink_slope(x_, direction.d, false);
  const double length = initial_slope < 0 ? search(direction, dz, *target, initial_slope) : 0;

  if (damping <= 1e-12 * mean_curvature()) {
    trusted_decrement_ = doubt < infinity ? doubt * std::abs(decrement) * square(std::max(length, 1.0)) : infinity;
    has_shown_curvature_ = doubt == 1;
  }
  if (last_decrement_ > 0) {
    contraction_ = std::clamp(decrement / last_decrement_, 1e-8, 1.0);
    slow_steps_ = std::clamp<Index>(slow_steps_ + (contraction_ > 0.3 ? 2 : -1), 0, 8);
  }
  models_.report(rows_.second, dz, last_decrement_ > 0 ? contraction_ : not_a_number);
  if (fresh) adapt_damping(length, decrement, direction.d);
  doubtful_steps_ = doubt > 1 ? doubtful_steps_ + 1 : 0;
  chord_steps_ = chords ? chord_steps_ + 1 : 0;
  if (!fresh && (length < 0.1 || length > 10)) models_.drop();
  if (part_.may_escape()) watch_for_escape(dz, decrement);
  last_direction_ = direction.changes_face ? Vector() : std::move(direction.d);
  last_gradient_ = gradient;
  last_decrement_ = std::max(decrement, 0.0);
  return length > 0 || !fresh;
}

// The slope of the l1 terms along d, as x is left or as it is arrived at.
double Descent::kink_slope(const Vector& x, const Vector& d, bool arriving) const {
  double slope = 0;
  for (Index j = 0; j < std::ssize(kinks_); ++j) {
    slope += kinks_[j].l1 * d[j] * std::copysign(1.0, x[j] != 0 ? x[j] : arriving ? -d[j] : d[j]);
  }
  return slope;
}

Descent::Direction Descent::classify(Vector d) const {
  double reach = infinity;
  bool leaves_kink = false;
  for (Index j = 0; j < std::ssize(kinks_); ++j) {
    if (d[j] == 0) continue;
    leaves_kink |= kinks_[j].is_kink(x_[j]);
    reach = std::min(reach, (kinks_[j].next_kink(x_[j], d[j]) - x_[j]) / d[j]);
  }
  const bool meets_kink = reach <= 1 + 1e-9;
  return {std::move(d), meets_kink ? 1 : std::max(1.0, 0.99 * reach), leaves_kink || meets_kink};
}

// Polak and Ribiere's rule, for as long as the face stays the same.
Descent::Direction Descent::conjugate(Direction plain, const Vector& gradient, double decrement) {
  if (last_decrement_ == 0 || last_direction_.size() == 0 || plain.changes_face) return plain;
  const double weight = (last_gradient_ - gradient).dot(plain.d) / last_decrement_;
  if (!(weight > 0)) return plain;
  Direction mixed = classify(plain.d + weight * last_direction_);
  const bool descends = gradient.dot(mixed.d) + kink_slope(x_, mixed.d, false) < -decrement / 2;
  return descends && !mixed.changes_face ? mixed : plain;
}

double Descent::search(const Direction& direction, const Vector& dz, const Vector& target, double initial_slope) {
  const Vector& d = direction.d;
  const LossTraits traits = part_.loss->traits();
  Vector x;
  Vector z;
  // Full steps land exactly on kinks, and give Newton's method its speed.
  const bool prefer_full = direction.changes_face || (models_.was_fresh() && smoothing_.step == 0);
  const double safe_length = traits.flattens ? 30 / max_rows(dz.cwiseAbs()) : infinity;
  // A leap along an escape route would skip the stretch on which it can be recognised.
  const double limit =
      part_.may_escape() ? std::min(direction.limit, std::max(1.0, safe_length / 15)) : direction.limit;
  const LineSearch line{initial_slope, std::min(1.0, safe_length), limit, prefer_full ? 0.45 : 0.05};
  const double length = line.run([&](double t) {
    x = t == 1 && direction.changes_face ? target : Vector(x_ + t * d);
    z = z_ + t * dz;
    evaluate(x, z);
    const auto [first, second] = sums_ranks(rows_.first.dot(dz), rows_.second.dot(dz.cwiseAbs2()));
    return Slope{first + columns_.first.dot(d) + kink_slope(x, d, true), second + columns_.second.dot(d.cwiseAbs2())};
  });
  for (Index j = 0; j < std::ssize(kinks_); ++j) x[j] = kinks_[j].clamp(x[j]);
  const auto [before, after] = sums_ranks(z_.squaredNorm(), z.squaredNorm());
  largest_size_ = std::max(largest_size_, x_.norm() + std::sqrt(before));
  x_ = std::move(x);
  z_ = std::move(z);
  // z is a running sum, which keeps the rounding of the largest values that it has passed through.
  if (largest_size_ > 100 * (x_.norm() + std::sqrt(after))) {
    largest_size_ = 0;
    evaluate(x_, z_ = part_.design.multiply(x_));
  }
  return length;
}

// Only a short step under the true curvature rules an escape out, so once the gains are small every model is fresh.
void Descent::watch_for_escape(const Vector& dz, double decrement) {
  const Vector& weights = part_.loss->weights();
  may_be_escaping_ = !models_.was_fresh() || max_rows((weights.array() > 0).select(dz.cwiseAbs(), 0)) > 0.25;
  if (decrement < 1e-2 * std::max(part_.tolerance, 1e-6) * sum_rows(weights.cwiseMax(rows_.second))) models_.drop();
}

// Keeps the step finite where the loss has no curvature left.
double Descent::least_damping(const Vector& gradient) const {
  if (smoothing_.step > 0)
    return 1e-3 * gradient.norm() / (x_.norm() + natural_step_ * (norm_rows(rows_.first) + gradient.norm()));
  if (mean_curvature() == 0) return 1e-6 * gradient.norm() / (x_.norm() + norm_rows(part_.loss->y()));
  const double for_exponentials = 1e-14 * gradient.norm() / std::sqrt(part_.design.total_rows());
  const bool needed = part_.loss->traits().flattens && for_exponentials > 1e-12 * mean_curvature();
  return needed ? for_exponentials : 0;
}

// Levenberg and Marquardt's idea: a short step shows curvature that the model lacks.
void Descent::adapt_damping(double length, double decrement, const Vector& d) {
  if (length > 0 && length < (uses_chords() ? 0.25 : 0.01)) {
    damping_ = std::max(3 * damping_, damping_gain_ * decrement / (length * d.squaredNorm()));
  } else if (length > 0.5 && damping_ > 0) {
    damping_ *= length >= 0.9 ? 0.03 : 0.3;
    if (damping_ < 1e-7 * mean_curvature()) damping_ = 0;
  }
}

}  // namespace glmamp
