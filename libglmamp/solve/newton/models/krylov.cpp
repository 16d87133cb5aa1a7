// The matrix-free model: conjugate gradients on products with the design.
#include "core/rows.hpp"
#include "design/coarse.hpp"
#include "solve/newton/models/model.hpp"

namespace glmamp {
namespace {

class Krylov final : public QuadraticModel {
 public:
  Krylov(const Design& design, const Vector& curvature, bool coarse, double product_cost)
      : design_(design),
        coarse_(coarse ? std::optional(design.coarse_copy()->of(design)) : std::nullopt),
        curvature_(curvature),
        typical_(mean_rows(curvature)),
        product_cost_(product_cost) {}

  // Keeping z = X d beside the direction d gives each step's length early, so that one pass serves for both products.
  Vector minimise(const Subproblem& subproblem) override {
    const Design& design = coarse_ ? *coarse_ : design_;
    const double unit = subproblem.gradient.cwiseAbs().maxCoeff();
    const Eigen::ArrayXd ridge = subproblem.ridge.array() + least_shift<double> * typical_;
    const Eigen::ArrayXd scaling = (ridge + typical_).inverse();
    Eigen::ArrayXd residual = -subproblem.gradient / unit;
    Eigen::ArrayXd direction = scaling * residual;
    Vector step = Vector::Zero(residual.size());
    Vector z = design.multiply(direction);
    if (!coarse_) image_ = Vector::Zero(z.size());
    Matrix scaled;
    Matrix scaled_z;

    const double first_size = (residual * direction).sum();
    const double most = std::clamp(subproblem.work_limit / product_cost_, 5.0, 100.0 + 5.0 * design.columns());
    Index products = 0;
    for (double size = first_size; size > square(subproblem.accuracy) * first_size && products < most && !crawls_;) {
      const double curvature = dot_rows(curvature_, z.cwiseAbs2()) + (ridge * direction.square()).sum();
      if (!(curvature > 0)) break;
      const double length = size / curvature;
      if (image_) *image_ += unit * length * z;
      design.sweep_columns(
          curvature_.cwiseProduct(z), scaled, scaled_z,
          [&](Range columns) {
            for (Index j = columns.begin; j < columns.end; ++j) {
              step[j] += length * direction[j];
              residual[j] -= length * (scaled(j, 0) + ridge[j] * direction[j]);
              scaled(j, 0) = scaling[j] * residual[j];
            }
          },
          true);
      const double previous = std::exchange(size, (residual * scaled.array()).sum());
      direction = scaled.array() + size / previous * direction;
      z = scaled_z + size / previous * z;
      ++products;
      // A fit needs about five digits in all.
      const double needed = products * std::log(1e-10) / std::log(std::min(size / first_size, 0.5));
      crawls_ = coarse_ && products >= 10 && needed * product_cost_ > subproblem.work_limit;
    }
    work_ = (products + 1) * product_cost_;
    return subproblem.x + unit * step;
  }

  std::optional<Vector> take_image() override { return std::exchange(image_, std::nullopt); }
  double work() const override { return work_; }
  bool crawls() const override { return crawls_; }

 private:
  const Design& design_;
  std::optional<Design> coarse_;
  Vector curvature_;
  std::optional<Vector> image_;
  double typical_, product_cost_;
  double work_ = 0;
  bool crawls_ = false;
};

}  // namespace

std::unique_ptr<QuadraticModel> make_krylov_model(const Design& design, const Vector& curvature, bool coarse,
                                                  double product_cost) {
  return std::make_unique<Krylov>(design, curvature, coarse, product_cost);
}

}  // namespace glmamp
