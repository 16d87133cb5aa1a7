// The caller's matrix times many vectors at once, such as the points of a path.
#pragma once

#include "design/storage.hpp"

namespace glmamp {

// z = X x, for any number of vectors side by side. Columns that no vector uses need not be read.
void multiply_many(Context& context, const Storage& storage, const ConstVectors& x, Block<double> z);

}  // namespace glmamp
