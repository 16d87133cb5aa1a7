#pragma once

#include "api/handle.hpp"
#include "design/storage.hpp"
#include "model/loss.hpp"

struct glmamp_design : glmamp::api::Handle {
  std::shared_ptr<glmamp::Storage> storage;
  int threads = 0;
};

namespace glmamp::api {

// Throws unless the handle holds a matrix. Only a rank's block may have no rows.
std::shared_ptr<const Storage> checked_storage(const glmamp_design* design, bool is_block = false);

struct LinearModel {
  double intercept;
  In slopes;
};

// See glmamp_fit_predict. `null_direction` is empty, or the fit's result of that name.
void predict(Context& context, const Storage& storage, const Loss& loss, LinearModel model, In null_direction,
             const double* offset, const glmamp_scale& scale, double* predictions, Index rows);

}  // namespace glmamp::api
