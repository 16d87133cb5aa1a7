#pragma once

#include "design/design.hpp"

namespace glmamp {

// The greatest square in each row, over the entries that are stored. The design has no constant column.
Vector largest_squares(const Design& design);

}  // namespace glmamp
