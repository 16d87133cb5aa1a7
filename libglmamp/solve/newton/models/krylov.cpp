// The matrix-free model: conjugate gradients on products with the design.
#include "core/conjugate_gradients.hpp"
#include "core/cost.hpp"
#include "core/rows.hpp"
#include "design/gram.hpp"
#include "solve/newton/models/model.hpp"

namespace glmamp {
namespace {

class Krylov final : public QuadraticModel {
 public:
  Krylov(const Design& design, const Vector& curvature, bool single)
      : design_(design), curvature_(curvature), typical_(mean_rows(curvature)) {
    // Many products repay a compact copy of the rows that matter.
    const WeightedRows rows(curvature);
    const double most_rows = max_ranks(rows.size());
    const bool fits = 4 * most_rows * design.columns() <= design.context().memory_limit;
    if (!single || !fits || most_rows == 0 || !design.is_dense()) return;
    work_ = 2 * design.product_cost();
    design_ = design.single_precision_copy(rows.scaled());
    curvature_.setOnes(rows.size());
    product_share_ = 0.4;
  }

  Vector minimise(const Subproblem& subproblem) override {
    const Vector ridge = subproblem.ridge.array() + least_shift<double> * typical_;
    Matrix middle;
    Matrix image;
    const auto apply = [&](const Vector& d) -> Vector {
      design_.sweep_rows(
          d, middle, image,
          [&](Range rows) {
            middle.col(0).segment(rows.begin, rows.size()).array() *=
                curvature_.segment(rows.begin, rows.size()).array();
          },
          true);
      return image + ridge.cwiseProduct(d);
    };
    const double product =
        2 * product_share_ * design_.product_cost() + cost::vector_entry * (design_.total_rows() + design_.columns());
    const double most_products = std::clamp(subproblem.work_limit / product, 5.0, 100.0 + 5.0 * design_.columns());
    Vector step = Vector::Zero(design_.columns());
    work_ += product * conjugate_gradients(apply, (ridge.array() + typical_).inverse(), -subproblem.gradient,
                                           subproblem.accuracy, static_cast<Index>(most_products), step);
    return subproblem.x + step;
  }

  double work() const override { return work_; }

 private:
  Design design_;
  Vector curvature_;
  double typical_;
  double product_share_ = 1;  // of the cost in double precision
  double work_ = 0;
};

}  // namespace

std::unique_ptr<QuadraticModel> make_krylov_model(const Design& design, const Vector& curvature, bool single) {
  return std::make_unique<Krylov>(design, curvature, single);
}

}  // namespace glmamp
