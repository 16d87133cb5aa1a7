// Matrices known only through the caller's products.
#include <cmath>

#include "core/error.hpp"
#include "core/probe.hpp"
#include "design/uncentred.hpp"

namespace glmamp {
namespace {

class Operator final : public Uncentred {
 public:
  Operator(Index rows, Index columns, ProductCallback multiply, ProductCallback adjoint, void* context)
      : Uncentred(Kind::products_only, rows, columns, false),
        multiply_(multiply),
        adjoint_(adjoint),
        context_(context) {}

  double bytes() const override { return 0; }
  double product_cost(Indices /*selected*/) const override { return 100.0 * (rows + columns); }  // a fast transform's
  void check_finite() const override {}  // each product is checked

  PowerSums power_sums(Context& context, const Vector& weights, const Vector& unit, bool exact) const override {
    PowerSums result{call(context, adjoint_, weights, columns) / sum_rows(weights), Matrix::Zero(columns, 3)};
    // Summed over all unit vectors v, (X'v)^2 is each column's sum of squares; over random ones, it is so on average.
    constexpr Index random_probes = 8;
    const Index probes = exact ? rows : random_probes;
    for (Index k = 0; k < probes; ++k) {
      Vector v = exact ? Vector(Vector::Unit(rows, k)) : random_probe(rows, context.seed + k) / std::sqrt(probes);
      v.array() *= weights.array().sqrt();
      const Vector d = (call(context, adjoint_, v, columns) - sum_rows(v) * result.shift).cwiseProduct(unit);
      result.sums.col(1) += d.cwiseAbs();
      result.sums.col(2) += d.cwiseAbs2();
    }
    if (!exact) pool_similar(result.sums.col(2));
    return result;
  }

 private:
  // Most operators have columns of one length, which the mean of the noisy estimates gives far better than each.
  static void pool_similar(Eigen::Ref<Vector> squares) {
    const double median = median_rows(squares, Vector::Ones(squares.size()));
    const Eigen::ArrayXd similar = (squares.array() > median / 1000 && squares.array() < median * 10).cast<double>();
    const double mean = (similar * squares.array()).sum() / std::max(similar.sum(), 1.0);
    squares = (similar > 0).select(mean, squares);
  }

  Vector plain_multiply(Context& context, Indices selected, const Operand& x) const override {
    return call(context, multiply_, widen(selected, x), rows);
  }
  Vector plain_adjoint(Context& context, Indices selected, const Operand& u) const override {
    return call(context, adjoint_, u, columns)(selected);
  }

  Vector call(Context& context, ProductCallback product, const Operand& input, Index length) const {
    context.checkpoint();
    Vector output = Vector::Zero(length);
    const int code = product(context_, input.size(), input.data(), length, output.data());
    require<CallbackFailed>(code == 0, "the design's product callback failed with code ", code);
    require<CallbackFailed>(output.allFinite() || !std::isfinite(input.squaredNorm()),
                            "the design's product callback returned a number that is not finite");
    return output;
  }

  ProductCallback multiply_, adjoint_;
  void* context_;
};

}  // namespace

std::shared_ptr<Storage> make_operator(Index rows, Index columns, ProductCallback multiply, ProductCallback adjoint,
                                       void* context) {
  check_shape(rows, columns);
  require(columns > 0, "an operator must have at least 1 column");
  require(multiply != nullptr && adjoint != nullptr, "a product callback is a null pointer");
  return std::make_shared<Operator>(rows, columns, multiply, adjoint, context);
}

void check_adjoint(Context& context, const Storage& storage) {
  const std::vector<Index> columns = all_indices(storage.columns);
  const std::vector<double> centres(storage.columns);
  const Vector v = random_probe(storage.columns, context.seed);
  const Vector u = random_probe(storage.rows, context.seed + 1);
  Vector z(storage.rows);
  Vector c(storage.columns);
  storage.multiply(context, {columns, centres}, v, z);
  storage.adjoint(context, {columns, centres}, u, c);
  // The tolerance admits products in single precision.
  require<CallbackFailed>(std::abs(u.dot(z) - v.dot(c)) <= 1e-5 * (z.stableNorm() + c.stableNorm()),
                          "the design's callbacks are not each other's transposes: for random u and v, u.(X v) is ",
                          u.dot(z), " but (X' u).v is ", v.dot(c));
}

std::shared_ptr<Storage> with_spectrum(const Storage& storage, In spectrum) {
  require<InvalidState>(storage.kind == Storage::Kind::products_only, "only an operator takes a spectrum");
  auto copy = std::make_shared<Operator>(static_cast<const Operator&>(storage));
  copy->known_spectrum.assign(spectrum.begin(), spectrum.end());
  return copy;
}

}  // namespace glmamp
