// Packs of numbers as wide as the instruction set's registers. A loop's body is written once, for a pack or a scalar.
//
// Everything here has internal linkage, and no library's inline function is used: the linker could hand one
// instruction set's copy to code that runs on an older processor.
#pragma once

#ifdef __AVX2__
#include <immintrin.h>
#endif

#include "core/kernels.hpp"

namespace glmamp::kernels {
namespace {  // NOLINT(cert-dcl59-cpp,google-build-namespaces)

template <class Number, int bytes>
using PackOf __attribute__((vector_size(bytes))) = Number;

// Compilers make poor code of the portable conversions.
#if defined(__AVX512F__)
using Doubles = PackOf<double, 64>;
using Floats = PackOf<float, 64>;
inline Doubles widen(PackOf<float, 32> pack) { return _mm512_maskz_cvtps_pd(0xff, pack); }
inline auto widen(PackOf<Coarse, 32> pack) {
  return PackOf<int, 64>(_mm512_maskz_cvtepi16_epi32(0xffff, __m256i(pack)));
}
#elif defined(__AVX2__)
using Doubles = PackOf<double, 32>;
using Floats = PackOf<float, 32>;
inline Doubles widen(PackOf<float, 16> pack) { return _mm256_cvtps_pd(pack); }
inline auto widen(PackOf<Coarse, 16> pack) { return PackOf<int, 32>(_mm256_cvtepi16_epi32(__m128i(pack))); }
#else
using Doubles = PackOf<double, 16>;
using Floats = PackOf<float, 16>;
inline Doubles widen(PackOf<float, 8> pack) { return __builtin_convertvector(pack, Doubles); }
inline auto widen(PackOf<Coarse, 8> pack) { return __builtin_convertvector(pack, PackOf<int, 16>); }
#endif

template <class Lane, class Real>
Lane load(const Real* from) {
  if constexpr (std::is_floating_point_v<Lane>) {
    return *from;
  } else {
    PackOf<Real, sizeof(Lane) / sizeof(Lane{}[0]) * sizeof(Real)> pack;
    __builtin_memcpy(&pack, from, sizeof pack);
    if constexpr (sizeof pack == sizeof(Lane))
      return pack;
    else
      return __builtin_convertvector(widen(pack), Lane);
  }
}

template <class Number, class Lane>
void store(Number* to, Lane lane) {
  __builtin_memcpy(to, &lane, sizeof lane);
}

// Combines a pack's numbers.
template <class Lane>
double fold(Lane lane, const auto& combine) {
  if constexpr (std::is_floating_point_v<Lane>) {
    return lane;
  } else if constexpr (sizeof lane == 2 * sizeof lane[0]) {
    return combine(lane[0], lane[1]);
  } else {
    PackOf<std::remove_cvref_t<decltype(lane[0])>, sizeof lane / 2> halves[2];
    __builtin_memcpy(halves, &lane, sizeof lane);
    return fold(combine(halves[0], halves[1]), combine);
  }
}

inline constexpr auto larger = [](auto a, auto b) { return a > b ? a : b; };
auto magnitude(auto lane) { return larger(lane, -lane); }
double total(auto lane) {
  return fold(lane, [](auto a, auto b) { return a + b; });
}

// Calls body(Lane{}, range) on whole packs, then on the scalars that are left.
template <class Number = double, class Body>
void packs_then_scalars(Index begin, Index end, const Body& body) {
  constexpr Index width = sizeof(Doubles) / sizeof(Number);
  const Index middle = end - (end - begin) % width;
  body(std::conditional_t<std::is_same_v<Number, float>, Floats, Doubles>{}, begin, middle, width);
  if (middle < end) body(Number{}, middle, end, 1);
}

// The sum of term(Lane{}, i), in two chains of additions.
template <class Number = double>
double sum_of(Index size, const auto& term) {
  double result = 0;
  packs_then_scalars<Number>(0, size, [&]<class Lane>(Lane lane, Index begin, Index end, Index step) {
    Lane even{}, odd{};
    Index i = begin;
    for (; i + step < end; i += 2 * step) even += term(lane, i), odd += term(lane, i + step);
    if (i < end) even += term(lane, i);
    result += total(even + odd);
  });
  return result;
}

}  // namespace
}  // namespace glmamp::kernels
