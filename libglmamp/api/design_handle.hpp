#pragma once

#include "api/handle.hpp"
#include "design/storage.hpp"
#include "model/loss.hpp"

struct glmamp_design : glmamp::api::Handle {
  std::shared_ptr<glmamp::Storage> storage;
};

namespace glmamp::api {

// Throws unless the handle holds a matrix. Only a rank's block may have no rows.
std::shared_ptr<const Storage> checked_storage(const glmamp_design* design, bool is_block = false);

// The predictions of intercept + offset + storage * slopes; see glmamp_design_predict.
void predict(Context& context, const std::shared_ptr<const Storage>& storage, const Loss& loss, double intercept,
             In slopes, const double* offset, const glmamp_scale& scale, double* predictions, Index rows);

}  // namespace glmamp::api
