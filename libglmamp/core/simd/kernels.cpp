// Compiled once for each instruction set: see packs.hpp for what that forbids.
#include "core/kernels.hpp"

#include "core/simd/packs.hpp"

namespace glmamp::kernels {
namespace {

template <class Real, int vectors, bool dots, bool adds, bool shifted>
void fused_pass(const Pass<Real>& given) {
  // Local copies, which the stores to the output cannot alias.
  const Pass<Real> pass = given;
  const Lines<Real> dotted = dots ? *pass.dotted : Lines<Real>{};
  const Lines<Real> added = adds ? *pass.added : Lines<Real>{};
  double results[vectors][group] = {};
  Sum<Real> factors[vectors][group];
  for (int v = 0; v < vectors; ++v) {
    for (int l = 0; l < group; ++l) factors[v][l] = static_cast<Sum<Real>>(added.factor[v][l]);
  }
  packs_then_scalars<Sum<Real>>(pass.begin, pass.end, [&]<class Lane>(Lane, Index begin, Index end, Index step) {
    Lane sums[vectors][group] = {};
    for (Index i = begin; i < end; i += step) {
      const auto entry = [&](const Lines<Real>& lines, int l) {
        if constexpr (std::is_same_v<Real, Coarse>)
          return load<Lane>(lines.entries[l] + i);
        else if constexpr (shifted)
          return load<Lane>(lines.entries[l] + i) - load<Lane>(pass.shift + i);
        else
          return load<Lane>(lines.entries[l] + i) - lines.centre[l];
      };
      if constexpr (dots) {
#pragma GCC unroll 4
        for (int l = 0; l < group; ++l) {
          // The processor's own prefetcher loses track among so many streams.
          if constexpr (adds) __builtin_prefetch(dotted.entries[l] + i + 2048 / sizeof(Real));
          for (int v = 0; v < vectors; ++v) sums[v][l] += entry(dotted, l) * load<Lane>(pass.input[v] + i);
        }
      }
      if constexpr (adds) {
        Lane outputs[vectors];
        for (int v = 0; v < vectors; ++v) outputs[v] = load<Lane>(pass.output[v] + i);
#pragma GCC unroll 4
        for (int l = 0; l < group; ++l) {
          for (int v = 0; v < vectors; ++v) outputs[v] += factors[v][l] * entry(added, l);
        }
        for (int v = 0; v < vectors; ++v) store(pass.output[v] + i, outputs[v]);
      }
    }
    for (int v = 0; dots && v < vectors; ++v) {
      for (int l = 0; l < group; ++l) results[v][l] += total(sums[v][l]);
    }
  });
  if constexpr (dots) __builtin_memcpy(pass.dotted->factor, results, sizeof results);
}

template <class Real, int vectors, bool shifted>
void pass_with(const Pass<Real>& pass) {
  if (pass.added == nullptr) return fused_pass<Real, vectors, true, false, shifted>(pass);
  if (pass.dotted == nullptr) return fused_pass<Real, vectors, false, true, shifted>(pass);
  fused_pass<Real, vectors, true, true, shifted>(pass);
}

template <class Real>
void pass(const Pass<Real>& pass) {
  if (pass.shift != nullptr) return pass.vectors == 1 ? pass_with<Real, 1, true>(pass) : pass_with<Real, 2, true>(pass);
  pass.vectors == 1 ? pass_with<Real, 1, false>(pass) : pass_with<Real, 2, false>(pass);
}

template <class Real, class Packed>
void copy(const Copy<Real>& given, Packed* __restrict to) {
  const Copy<Real> from = given;
  const auto loop = [&](const auto& position, const auto& centre) {
    constexpr Index line = 64 / sizeof(Real);
    constexpr Index run = 32;
    const auto one = [&](Index k) {
      const double entry = (from.line[position(k)] - centre(k)) * from.factor * from.factors[k];
      if constexpr (std::is_same_v<Packed, Coarse>)
        to[k] = static_cast<Coarse>(static_cast<std::int32_t>(entry + 32768.5) - 32768);
      else
        to[k] = static_cast<Packed>(entry);
    };
    Index begin = 0;
    for (; begin + run <= from.size; begin += run) {
      for (Index k = 0; k < run; k += line) __builtin_prefetch(from.next_line + position(begin + k));
      for (Index k = 0; k < run; ++k) one(begin + k);
    }
    for (; begin < from.size; ++begin) one(begin);
  };
  const auto loop_over = [&](const auto& position) {
    if (from.centres != nullptr) return loop(position, [&](Index k) { return from.centres[k]; });
    loop(position, [&](Index) { return from.centre; });
  };
  if (from.positions != nullptr) return loop_over([&](Index k) { return from.positions[k]; });
  loop_over([](Index k) { return k; });
}

template <class Real>
double dot(Index size, const Real* line, const double* vector) {
  return sum_of(size, [=]<class Lane>(Lane, Index i) { return load<Lane>(line + i) * load<Lane>(vector + i); });
}

template <class Real>
void add(Index size, double factor, const Real* __restrict line, double* __restrict vector) {
  for (Index i = 0; i < size; ++i) vector[i] += factor * line[i];
}

// A tile of products stays in registers. Tiles at the edge repeat the last line.
template <class Real>
void inner_products(Real alpha, Index size, const Real* lines, Index stride, Index first, Index count, Real* result,
                    Index result_stride) {
  constexpr int down = 4;
  constexpr int across = 3;
  const auto line = [=](Index l) { return lines + (l < count ? l : count - 1) * stride; };
  for (Index top = first; top < count; top += down) {
    for (Index left = 0; left < top + down && left < count; left += across) {
      const Real* const rows[down] = {line(top), line(top + 1), line(top + 2), line(top + 3)};
      const Real* const columns[across] = {line(left), line(left + 1), line(left + 2)};
      packs_then_scalars<Real>(0, size, [&]<class Lane>(Lane, Index begin, Index end, Index step) {
        Lane sums[across][down] = {};
        for (Index k = begin; k < end; k += step) {
#pragma GCC unroll 12
          for (int t = 0; t < across * down; ++t)
            sums[t % across][t / across] += load<Lane>(rows[t / across] + k) * load<Lane>(columns[t % across] + k);
        }
#pragma GCC unroll 12
        for (int t = 0; t < across * down; ++t) {
          const Index i = top + t % down;
          const Index j = left + t / down;
          if (j <= i && i < count)
            result[i + j * result_stride] += alpha * static_cast<Real>(total(sums[t / down][t % down]));
        }
      });
    }
  }
}

template <class Real>
void rotate(Index size, Real cosine, Real sine, Real* __restrict a, Real* __restrict b) {
  for (Index i = 0; i < size; ++i) {
    const Real first = a[i];
    a[i] = cosine * first + sine * b[i];
    b[i] = cosine * b[i] - sine * first;
  }
}

template <class Lane>
struct Moments {
  Lane first, absolute, second, most;

  void add(Lane d, auto weight) {
    const Lane weighted = weight * d;
    first += weighted;
    absolute += magnitude(weighted);
    second += weighted * d;
    most = larger(most, magnitude(d));
  }
};

template <class Real>
void moments_along(Index size, const Real* line, double shift, double unit, const double* weight, double* sums) {
  packs_then_scalars(0, size, [&]<class Lane>(Lane, Index begin, Index end, Index step) {
    Moments<Lane> moments{};
    for (Index i = begin; i < end; i += step) {
      __builtin_prefetch(line + i + 2048 / sizeof(Real));
      moments.add((load<Lane>(line + i) - shift) * unit, load<Lane>(weight + i));
    }
    sums[0] += total(moments.first);
    sums[1] += total(moments.absolute);
    sums[2] += total(moments.second);
    sums[3] = larger(sums[3], fold(moments.most, larger));
  });
}

template <class Real>
void moments_across(Index size, const Lines<Real>& given, const Real* shift, const double* unit, double* const* sums) {
  const Lines<Real> lines = given;
  double* const to[] = {sums[0], sums[1], sums[2], sums[3]};
  packs_then_scalars(0, size, [&]<class Lane>(Lane, Index begin, Index end, Index step) {
    for (Index i = begin; i < end; i += step) {
      Moments<Lane> moments{load<Lane>(to[0] + i), load<Lane>(to[1] + i), load<Lane>(to[2] + i), load<Lane>(to[3] + i)};
#pragma GCC unroll 4
      for (int l = 0; l < group; ++l) {
        __builtin_prefetch(lines.entries[l] + i + 1024 / sizeof(Real));
        moments.add((load<Lane>(lines.entries[l] + i) - load<Lane>(shift + i)) * load<Lane>(unit + i),
                    lines.factor[0][l]);
      }
      store(to[0] + i, moments.first), store(to[1] + i, moments.absolute), store(to[2] + i, moments.second),
          store(to[3] + i, moments.most);
    }
  });
}

template <bool adds, bool weighted>
double add_then_dot(Index size, float factor, const Coarse* added, float* vector, const float* weight,
                    const Coarse* dotted, const Coarse* next) {
  return sum_of<float>(size, [=]<class Lane>(Lane, Index i) {
    __builtin_prefetch(next + i);
    Lane entry = load<Lane>(vector + i);
    if constexpr (adds) store(vector + i, entry += factor * load<Lane>(added + i));
    if constexpr (weighted) entry *= load<Lane>(weight + i);
    return entry * load<Lane>(dotted + i);
  });
}

double add_then_dot(Index size, float factor, const Coarse* added, float* vector, const float* weight,
                    const Coarse* dotted, const Coarse* next) {
  const auto chosen = weight != nullptr ? (factor != 0 ? add_then_dot<true, true> : add_then_dot<false, true>)
                                        : (factor != 0 ? add_then_dot<true, false> : add_then_dot<false, false>);
  return chosen(size, factor, added, vector, weight, dotted, next);
}

double weighted_square(Index size, const Coarse* line, const float* weight) {
  return sum_of<float>(size, [=]<class Lane>(Lane, Index i) {
    return load<Lane>(line + i) * load<Lane>(line + i) * load<Lane>(weight + i);
  });
}

void coarse_pass(const Pass<Coarse>& pass) {
  pass.vectors == 1 ? pass_with<Coarse, 1, false>(pass) : pass_with<Coarse, 2, false>(pass);
}

template <class Real>
constexpr Table<Real> table{copy<Real, float>,   copy<Real, double>,  copy<Real, Coarse>,   pass<Real>,
                            dot<Real>,           add<Real>,           inner_products<Real>, rotate<Real>,
                            moments_along<Real>, moments_across<Real>};

}  // namespace

#define GLMAMP_QUOTE(name) #name
#define GLMAMP_NAME_OF(name) GLMAMP_QUOTE(name)
extern constinit const InstructionSet GLMAMP_INSTRUCTION_SET{
    GLMAMP_NAME_OF(GLMAMP_INSTRUCTION_SET), table<float>, table<double>, {coarse_pass, add_then_dot, weighted_square}};

}  // namespace glmamp::kernels
