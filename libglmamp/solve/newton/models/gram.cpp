// Coordinate descent on an explicit Gram matrix, which grows with the working set. Where descent crawls, because the
// columns are collinear or the support nears n, active-set steps solve the current face exactly.
#include "design/gram.hpp"

#include "core/kernels.hpp"
#include "core/symmetric.hpp"
#include "solve/newton/models/face_factor.hpp"
#include "solve/newton/models/model.hpp"
#include "solve/newton/models/sweeps.hpp"

namespace glmamp {
namespace {

template <class Real>
class GramModel final : public QuadraticModel, CoordinateDescent {
 public:
  GramModel(const Design& design, const Vector& curvature)
      : design_(design), rows_(curvature), factor_(design.context()) {
    extend();
  }

  bool follow(Indices kept) override {
    if (square(design_.columns()) > capacity_left(0)) return false;
    if (std::ssize(kept) < size_) {
      factor_.renumber(kept, size_);
      size_ = std::ssize(kept);
      for (Index j = 0; j < size_; ++j) {
        for (Index i = 0; i < size_; ++i) gram_.all()(i, j) = gram_.all()(kept[i], kept[j]);
      }
    }
    ridge_ = ridge_.size() > 0 ? Vector(ridge_(kept)) : Vector();
    extend();
    return true;
  }

  Vector minimise(const Subproblem& subproblem) override {
    kinks_.assign(subproblem.kinks.begin(), subproblem.kinks.end());
    for (ElasticNet& kink : kinks_) kink.l1 /= subproblem.stiffness;
    state.resize(2 * size_);
    state << subproblem.x, subproblem.gradient / subproblem.stiffness;
    set_ridge(subproblem.ridge / subproblem.stiffness);
    exact_ = false;
    Sweeps sweeps(*this, size_, subproblem.accuracy, 1);
    std::vector<bool> solved_face;
    for (Index round = 0; round < 500 + size_; ++round) {
      design_.context().checkpoint();
      sweeps.sweep();
      if (sweeps.remaining() == 0) break;
      exact_ = false;
      if (!face_step_pays(sweeps)) continue;
      sweeps.record_jump(solve_face());
      // Solving the same face twice leaves only rounding.
      if (needs_double_ || (exact_ && face() == std::exchange(solved_face, face()))) break;
    }

    return y();
  }

  double doubt() const override { return exact_ && !needs_double_ ? 1e4 : infinity; }

  bool needs_double() const override { return needs_double_; }

 private:
  static constexpr bool single = std::is_same_v<Real, float>;

  // The state is the point, then the model's gradient there.
  auto y() { return state.head(size_); }
  auto y() const { return state.head(size_); }
  auto gradient() { return state.tail(size_); }
  auto gradient() const { return state.tail(size_); }

  // How many more numbers fit in memory beside `used` of them.
  double capacity_left(double used) const { return design_.context().memory_limit / sizeof(Real) - used; }

  void extend() {
    const Index size = design_.columns();
    design_.make_room(2.0 * sizeof(Real) * square(size));  // with the factor of a face
    if (size > gram_.all().rows) {
      factor_.clear();
      // Memory costs nothing until it is touched, so there is room to grow from the start.
      const double roomy =
          std::min({design_.storage().columns + 1.0, 16.0 * size + 1000, std::sqrt(0.45 * capacity_left(0))});
      const double needed = std::min(1.1 * size, std::sqrt(capacity_left(0)));
      const Index capacity = std::max(size, static_cast<Index>(size > roomy ? needed : roomy));
      if (square(capacity) > capacity_left(square(gram_.all().rows))) size_ = 0, gram_ = {};
      Buffer<Real> larger(capacity, capacity);
      for (Index j = 0; j < size_; ++j) std::copy_n(gram_.all().column(j), size_, larger.all().column(j));
      gram_ = std::move(larger);
    }
    gram(design_, rows_.scaled(), Vector::Ones(size), Side::columns, size_, gram_.corner(size, size));
    mirror(design_.context(), gram_.corner(size, size), size_);
    size_ = size;
  }

  void set_ridge(const Vector& ridge) {
    if (ridge.head(ridge_.size()) != ridge_) factor_.clear();
    ridge_ = ridge;
    const Vector own = Vector::NullaryExpr(size_, [&](Index j) { return gram_.all()(j, j); });
    added_ = ridge.array() + shift_ * (own.array() + 1e-6 * own.mean());
    diagonal_ = own + added_;
  }

  // image += amount H e_j.
  void add_column(Index j, double amount, double* image) const {
    kernel_.add(size_, amount, gram_.all().column(j), image);
    image[j] += amount * added_[j];
  }

  double rise(const Vector& from, const Vector& to) const override {
    return (to - from).head(size_).dot((from + to).tail(size_)) / 2 + kink_rise(kinks_, from, to);
  }

  double sweep() override {
    double gain = 0;
    for (Index j = 0; j < size_; ++j) {
      const double next = kinks_[j].minimiser(diagonal_[j] * y()[j] - gradient()[j], diagonal_[j]);
      const double change = next - y()[j];
      if (change == 0) continue;
      y()[j] = next;
      add_column(j, change, gradient().data());
      gain += gain_of(change, next, diagonal_[j], kinks_[j].l1);
    }
    return gain;
  }

  std::vector<bool> face() const {
    std::vector<bool> result(size_);
    for (Index j = 0; j < size_; ++j) result[j] = !kinks_[j].is_kink(y()[j]);
    return result;
  }

  Index factor_capacity() const {
    const double side = gram_.all().rows;
    return static_cast<Index>(std::min(side, std::sqrt(std::max(0.0, capacity_left(square(side))))));
  }

  bool face_step_pays(const Sweeps& sweeps) const {
    if (sweeps.remaining() < 3) return false;
    const std::vector<bool> moving = face();
    const Index count = std::ranges::count(moving, true);
    if (count == 0 || count > factor_capacity()) return false;
    const double sweep_cost = static_cast<double>(count) * size_ * sizeof(Real) / 8;
    // While the support still changes, the rate is a poor guide: spend some of the price on sweeps first.
    const double price = 2 + factor_.cost_to_match(moving) / sweep_cost;
    return sweeps.remaining() > price && (sweeps.count() > price / 4 || price < 8);
  }

  // Newton steps on a shrinking face, until one ends inside it. Returns the gain.
  double solve_face() {
    const Vector start = y();
    // Only the face's gradient matters on the way, and a Newton step's effect on that is known.
    Vector slopes = Vector::NullaryExpr(size_, [&](Index j) { return gradient()[j] + kinks_[j].derivative(y()[j]); });
    double gain = 0;
    while (!exact_ && factorise_face()) exact_ = search(factor_.solve(-slopes), slopes, gain);

    const Vector change = y() - start;
    const RankScope alone(nullptr);  // every rank has the whole of this matrix
    const Design matrix(design_.context(), make_dense(size_, size_, false, gram_.all().data, gram_.all().stride));
    gradient() += matrix.multiply(change) + added_.cwiseProduct(change);
    return gain;
  }

  bool factorise_face() {
    design_.context().checkpoint();
    while (!factor_.match(face(), gram_.all(), diagonal_, factor_capacity())) {
      needs_double_ = single;
      if ((shift_ *= 10) > 1) return false;
      set_ridge(Vector(ridge_));
    }
    if (single && factor_.least_pivot(diagonal_) < 300 * least_shift<Real>) needs_double_ = true;
    return true;
  }

  // Minimises along the Newton direction, dropping from it each coordinate that meets a kink. Returns whether none did.
  bool search(Vector direction, Vector& slopes, double& gain) {
    Vector image = -slopes;
    for (bool untouched = true;; untouched = false) {
      const double slope = slopes.dot(direction);
      const double curvature = direction.dot(image);
      if (!(slope < 0 && curvature > 0)) return untouched;
      double length = std::min(-slope / curvature, 2.0);
      Index blocking = -1;
      for (Index j = 0; j < size_; ++j) {
        if (direction[j] == 0) continue;
        const double reach = (kinks_[j].next_kink(y()[j], direction[j]) - y()[j]) / direction[j];
        if (reach <= length) length = reach, blocking = j;
      }
      const double kink = blocking < 0 ? 0 : kinks_[blocking].next_kink(y()[blocking], direction[blocking]);
      for (Index j = 0; j < size_; ++j) y()[j] = kinks_[j].clamp(y()[j] + length * direction[j]);
      slopes += length * image;
      gain -= length * (slope + length * curvature / 2);
      if (blocking < 0) return untouched;
      y()[blocking] = kink;
      add_column(blocking, -direction[blocking], image.data());
      direction[blocking] = 0;
    }
  }

  const Design& design_;
  const kernels::Table<Real>& kernel_ = kernels::best<Real>();
  WeightedRows rows_;
  Buffer<Real> gram_;
  Index size_ = 0;
  FaceFactor<Real> factor_;
  double shift_ = least_shift<Real>;
  Vector ridge_, added_, diagonal_;  // E; E with the shift; the Hessian's whole diagonal
  bool needs_double_ = false;
  bool exact_ = false;  // whether the last step ended on a solved face

  std::vector<ElasticNet> kinks_;  // of the subproblem in hand
};

}  // namespace

template <class Real>
std::unique_ptr<QuadraticModel> make_gram_model(const Design& design, const Vector& curvature) {
  return std::make_unique<GramModel<Real>>(design, curvature);
}

template std::unique_ptr<QuadraticModel> make_gram_model<float>(const Design&, const Vector&);
template std::unique_ptr<QuadraticModel> make_gram_model<double>(const Design&, const Vector&);

}  // namespace glmamp
