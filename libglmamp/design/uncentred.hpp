#pragma once

#include "core/rows.hpp"
#include "design/storage.hpp"

namespace glmamp {

// A matrix that cannot subtract the centres entry by entry, and corrects its products afterwards.
class Uncentred : public Storage {
 public:
  using Storage::Storage;

  void multiply(Context& context, Selection selection, const ConstVectors& x, Vectors z) const final {
    for (Index v = 0; v < x.cols(); ++v) {
      z.col(v) =
          plain_multiply(context, selection.columns, x.col(v)).array() - as_vector(selection.centres).dot(x.col(v));
    }
  }

  void adjoint(Context& context, Selection selection, const ConstVectors& u, Vectors c) const final {
    for (Index v = 0; v < u.cols(); ++v) {
      c.col(v) = plain_adjoint(context, selection.columns, u.col(v)) - u.col(v).sum() * as_vector(selection.centres);
    }
  }

 protected:
  using Operand = Eigen::Ref<const Vector>;

  virtual Vector plain_multiply(Context& context, Indices selected, const Operand& x) const = 0;
  virtual Vector plain_adjoint(Context& context, Indices selected, const Operand& u) const = 0;

  Vector widen(Indices selected, const Operand& x) const {
    Vector wide = Vector::Zero(columns);
    wide(selected) = x;
    return wide;
  }
};

}  // namespace glmamp
