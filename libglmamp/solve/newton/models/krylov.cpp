// The matrix-free model: conjugate gradients on products with the design.
#include "core/conjugate_gradients.hpp"
#include "core/cost.hpp"
#include "core/rows.hpp"
#include "solve/newton/models/model.hpp"

namespace glmamp {
namespace {

class Krylov final : public QuadraticModel {
 public:
  Krylov(const Design& design, const Vector& curvature) : design_(design), curvature_(curvature) {}

  Vector minimise(const Subproblem& subproblem) override {
    const double typical = sum_rows(curvature_) / design_.rows();
    const Vector ridge = subproblem.ridge.array() + least_shift<double> * typical;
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
    const double product = 2 * design_.product_cost() + cost::vector_entry * (design_.rows() + design_.columns());
    const double most_products = std::clamp(subproblem.work_limit / product, 5.0, 100.0 + 5.0 * design_.columns());
    Vector step = Vector::Zero(design_.columns());
    work_ = product * conjugate_gradients(apply, (ridge.array() + typical).inverse(), -subproblem.gradient,
                                          subproblem.accuracy, static_cast<Index>(most_products), step);
    return subproblem.x + step;
  }

  double work() const override { return work_; }

 private:
  const Design& design_;
  Vector curvature_;
  double work_ = 0;
};

}  // namespace

std::unique_ptr<QuadraticModel> make_krylov_model(const Design& design, const Vector& curvature) {
  return std::make_unique<Krylov>(design, curvature);
}

}  // namespace glmamp
