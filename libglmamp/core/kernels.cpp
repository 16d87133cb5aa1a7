#include "core/kernels.hpp"

#include <array>

namespace glmamp::kernels {

extern const InstructionSet baseline, avx2, avx512;

const InstructionSet* supported(int rank) {
  std::array<const InstructionSet*, 3> sets{};
  int count = 0;
#ifdef __x86_64__
  const bool has_avx2 =
      __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi2");
  if (has_avx2 && __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512bw")) {
    sets[count++] = &avx512;
  }
  if (has_avx2) sets[count++] = &avx2;
#endif
  sets[count++] = &baseline;
  return rank < count ? sets[rank] : nullptr;
}

}  // namespace glmamp::kernels
