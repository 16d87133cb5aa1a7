// Exact zeros for a loss with a kink.
#pragma once

#include "solve/problem/certificate.hpp"

namespace glmamp {

// Under such a loss a coefficient may approach a kink of its penalty without reaching it. This moves those that are
// nearer to one than the certificate can resolve on to it, as far as the certificate still holds.
void snap_to_kinks(const Problem& problem, Iterate& at);

}  // namespace glmamp
