#include "api/design_handle.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>

#include "api/tables.hpp"
#include "design/products.hpp"

namespace glmamp::api {
namespace {

bool is_by_rows(const glmamp_layout& layout) {
  const int code = code_of(layout);
  require(code == GLMAMP_COLUMN_MAJOR || code == GLMAMP_ROW_MAJOR, "layout is ", code,
          ", but must be 0 (column-major) or 1 (row-major)");
  return code == GLMAMP_ROW_MAJOR;
}

void check_sizes(const Storage& storage, Index columns, Index rows) {
  require(storage.columns == columns, "the design has ", storage.columns, " columns, but there are ", columns,
          " coefficients");
  require(storage.rows == rows, "the design has ", storage.rows, " rows, but there is room for ", rows, " predictions");
}

// `slopes` and `predictions` have a column for each intercept, whose lengths the caller has checked.
void predict_many(Context& context, const Storage& storage, const Loss& loss, In intercepts, In slopes,
                  const double* offset, const glmamp_scale& scale, double* predictions) {
  const int code = code_of(scale);
  require(code == GLMAMP_LINK || code == GLMAMP_RESPONSE, "scale is ", code, ", but must be 0 (link) or 1 (response)");
  check_values("intercept", intercepts, "(-inf, inf)");
  check_values("coefficients", slopes, "(-inf, inf)");
  const In shift = offset == nullptr ? In() : checked_array(offset, storage.rows, "offset");
  check_values("offset", shift, "(-inf, inf)");

  const CallScope scope(context);
  const Block<double> links{predictions, storage.rows, std::ssize(intercepts), storage.rows};
  multiply_many(context, storage, Matrix::Map(slopes.data(), storage.columns, links.columns), links);

  std::atomic<bool> finite = true;
  const Index parts = std::min(context.parts_for(static_cast<double>(links.rows) * links.columns), links.columns);
  context.parallel(std::max<Index>(parts, 1), [&](Index part) {
    for (Index model = part; model < links.columns; model += parts) {
      auto z = Vector::Map(links.column(model), links.rows);
      if (!std::isfinite(z.sum())) finite = false;
      z.array() += intercepts[model];
      if (!shift.empty()) z += as_vector(shift);
      if (code == GLMAMP_RESPONSE) z = z.unaryExpr([&](double link) { return loss.response(link); });
    }
  });
  if (!finite) storage.check_finite();
}

}  // namespace

std::shared_ptr<const Storage> checked_storage(const glmamp_design* design, bool is_block) {
  const bool refused = deref(design, "design").message[0] != 0;
  require<InvalidState>(design->storage != nullptr, "the design holds no matrix yet", refused ? ": " : "",
                        design->message.data());
  require(is_block || design->storage->rows > 0, "the design has 0 rows, but must have at least 1");
  return design->storage;
}

void predict(Context& context, const Storage& storage, const Loss& loss, LinearModel model, In null_direction,
             const double* offset, const glmamp_scale& scale, double* predictions, Index rows) {
  // `predictions` may be the offset's array, and stays as it is after a failure.
  check_sizes(storage, std::ssize(model.slopes), rows);
  checked_array(predictions, rows, "predictions");
  Vector z(rows);
  predict_many(context, storage, loss, {&model.intercept, 1}, model.slopes, offset, scale, z.data());
  if (!null_direction.empty()) {
    Vector change(rows);
    predict_many(context, storage, loss, null_direction.first(1), null_direction.subspan(1), nullptr, GLMAMP_LINK,
                 change.data());
    z = (change.array().abs() > 1).select(not_a_number, z);
  }
  std::ranges::copy(z, predictions);
}

}  // namespace glmamp::api

using namespace glmamp;
using namespace glmamp::api;

GLMAMP_DEFINE_HANDLE(glmamp_design)

glmamp_status glmamp_design_set_dense(glmamp_design* design, int64_t rows, int64_t columns, glmamp_layout layout,
                                      const double* entries, int64_t leading_dimension) {
  return guard(design,
               [&] { design->storage = make_dense(rows, columns, is_by_rows(layout), entries, leading_dimension); });
}

glmamp_status glmamp_design_set_dense_float(glmamp_design* design, int64_t rows, int64_t columns, glmamp_layout layout,
                                            const float* entries, int64_t leading_dimension) {
  return guard(design,
               [&] { design->storage = make_dense(rows, columns, is_by_rows(layout), entries, leading_dimension); });
}

glmamp_status glmamp_design_set_sparse(glmamp_design* design, int64_t rows, int64_t columns, glmamp_layout layout,
                                       const int64_t* starts, const int64_t* indices, const double* entries,
                                       int64_t stored, int64_t base) {
  return guard(design, [&] {
    design->storage = make_sparse(rows, columns, is_by_rows(layout), starts, indices, entries, stored, base);
  });
}

glmamp_status glmamp_design_set_sparse_int32(glmamp_design* design, int64_t rows, int64_t columns, glmamp_layout layout,
                                             const int32_t* starts, const int32_t* indices, const double* entries,
                                             int64_t stored, int64_t base) {
  return guard(design, [&] {
    design->storage = make_sparse(rows, columns, is_by_rows(layout), starts, indices, entries, stored, base);
  });
}

glmamp_status glmamp_design_set_operator(glmamp_design* design, int64_t rows, int64_t columns,
                                         glmamp_product_callback multiply, glmamp_product_callback multiply_transposed,
                                         void* context) {
  return guard(design, [&] { design->storage = make_operator(rows, columns, multiply, multiply_transposed, context); });
}

glmamp_status glmamp_design_set_spectrum(glmamp_design* design, const double* values, int64_t length) {
  return guard(design, [&] {
    const auto storage = checked_storage(design);
    const In spectrum = checked_array(values, length, "spectrum");
    const Index rank = std::min(storage->rows, storage->columns);
    require(length == 1 || length == rank, "the spectrum has length ", length, ", but must have length 1 or ", rank);
    check_values("spectrum", spectrum, "[0, inf)");
    design->storage = with_spectrum(*storage, spectrum);
  });
}

glmamp_status glmamp_design_set_threads(glmamp_design* design, int64_t threads) {
  return guard(design, [&] {
    Options(fit_options).set_number("threads", static_cast<double>(threads));  // which checks the range
    design->threads = static_cast<int>(threads);
  });
}

glmamp_status glmamp_design_predict(glmamp_design* design, const char* loss, double intercept,
                                    const double* coefficients, int64_t columns, const double* offset,
                                    glmamp_scale scale, double* predictions, int64_t rows) {
  return guard(design, [&] {
    Context context;
    context.threads = design->threads;
    predict(context, *checked_storage(design), *make_loss(checked_text(loss, "loss")),
            {intercept, checked_array(coefficients, columns, "coefficients")}, {}, offset, scale, predictions, rows);
  });
}

glmamp_status glmamp_design_predict_many(glmamp_design* design, const char* loss, const double* intercepts,
                                         int64_t models, const double* coefficients, int64_t columns,
                                         const double* offset, glmamp_scale scale, double* predictions, int64_t rows) {
  return guard(design, [&] {
    const auto storage = checked_storage(design);
    const In checked_intercepts = checked_array(intercepts, models, "intercepts");
    check_sizes(*storage, columns, rows);
    require(models <= std::numeric_limits<Index>::max() / std::max(rows, columns),
            "there are too many models: ", models);
    checked_array(predictions, rows * models, "predictions");
    Context context;
    context.threads = design->threads;
    predict_many(context, *storage, *make_loss(checked_text(loss, "loss")), checked_intercepts,
                 checked_array(coefficients, columns * models, "coefficients"), offset, scale, predictions);
  });
}
