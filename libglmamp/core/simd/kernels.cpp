// Compiled once for each instruction set. It uses no library's inline functions: the linker could hand this file's
// copy of one to code that runs on an older processor.
#include "core/kernels.hpp"

namespace glmamp::kernels {
namespace {

#if defined(__AVX512F__)
constexpr int width = 8;
#elif defined(__AVX2__)
constexpr int width = 4;
#else
constexpr int width = 2;
#endif

using Pack = double __attribute__((vector_size(8 * width)));

template <class Lane, class Real>
Lane load(const Real* from) {
  if constexpr (sizeof(Lane) == sizeof(double)) {
    return *from;
  } else {
    Pack pack;
    for (int k = 0; k < width; ++k) pack[k] = from[k];
    return pack;
  }
}

template <class Lane>
void store(double* to, Lane lane) {
  __builtin_memcpy(to, &lane, sizeof lane);
}

double total(double lane) { return lane; }
double total(Pack pack) {
  double sum = 0;
  for (int k = 0; k < width; ++k) sum += pack[k];
  return sum;
}

// Calls body(Lane{}, range) on whole packs, then on the scalars that are left.
template <class Body>
void packs_then_scalars(Index begin, Index end, const Body& body) {
  const Index middle = end - (end - begin) % width;
  body(Pack{}, begin, middle, width);
  if (middle < end) body(0.0, middle, end, 1);
}

template <class Real, int vectors, bool dots, bool adds, bool shifted>
void fused_pass(const Pass<Real>& given) {
  // Local copies, which the stores to the output cannot alias.
  const Pass<Real> pass = given;
  const Lines<Real> dotted = dots ? *pass.dotted : Lines<Real>{};
  const Lines<Real> added = adds ? *pass.added : Lines<Real>{};
  double results[vectors][group] = {};
  packs_then_scalars(pass.begin, pass.end, [&]<class Lane>(Lane, Index begin, Index end, Index step) {
    Lane sums[vectors][group] = {};
    for (Index i = begin; i < end; i += step) {
      const auto entry = [&](const Lines<Real>& lines, int l) {
        if constexpr (shifted)
          return load<Lane>(lines.entries[l] + i) - load<Lane>(pass.shift + i);
        else
          return load<Lane>(lines.entries[l] + i) - lines.centre[l];
      };
      if constexpr (dots) {
        for (int l = 0; l < group; ++l) {
          // The processor's own prefetcher loses track among so many streams.
          if constexpr (adds) __builtin_prefetch(dotted.entries[l] + i + 2048 / sizeof(Real));
          for (int v = 0; v < vectors; ++v) sums[v][l] += entry(dotted, l) * load<Lane>(pass.input[v] + i);
        }
      }
      if constexpr (adds) {
        Lane outputs[vectors];
        for (int v = 0; v < vectors; ++v) outputs[v] = load<Lane>(pass.output[v] + i);
        for (int l = 0; l < group; ++l) {
          for (int v = 0; v < vectors; ++v) outputs[v] += added.factor[v][l] * entry(added, l);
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
    constexpr Index run = 64 / sizeof(Real);
    const auto one = [&](Index k) {
      to[k] = static_cast<Packed>((from.line[position(k)] - centre(k)) * from.factor * from.factors[k]);
    };
    Index begin = 0;
    for (; begin + run <= from.size; begin += run) {
      __builtin_prefetch(from.next_line + position(begin));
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
  double result = 0;
  packs_then_scalars(0, size, [&]<class Lane>(Lane, Index begin, Index end, Index step) {
    Lane sum{};
    for (Index i = begin; i < end; i += step) sum += load<Lane>(line + i) * load<Lane>(vector + i);
    result += total(sum);
  });
  return result;
}

template <class Real>
void add(Index size, double factor, const Real* __restrict line, double* __restrict vector) {
  for (Index i = 0; i < size; ++i) vector[i] += factor * line[i];
}

template <class Real>
void rotate(Index size, Real cosine, Real sine, Real* __restrict a, Real* __restrict b) {
  for (Index i = 0; i < size; ++i) {
    const Real first = a[i];
    a[i] = cosine * first + sine * b[i];
    b[i] = cosine * b[i] - sine * first;
  }
}

template <class Real>
void moments_along(Index size, const Real* line, double shift, double unit, const double* weight, double* sums) {
  packs_then_scalars(0, size, [&]<class Lane>(Lane, Index begin, Index end, Index step) {
    Lane first{}, absolute{}, second{};
    for (Index i = begin; i < end; i += step) {
      const Lane d = (load<Lane>(line + i) - shift) * unit;
      const Lane weighted = load<Lane>(weight + i) * d;
      first += weighted;
      absolute += weighted < 0 ? -weighted : weighted;
      second += weighted * d;
    }
    sums[0] += total(first);
    sums[1] += total(absolute);
    sums[2] += total(second);
  });
}

template <class Real>
void moments_across(Index size, const Real* line, const Real* shift, const double* unit, double weight,
                    double* const* sums) {
  double* __restrict first = sums[0];
  double* __restrict absolute = sums[1];
  double* __restrict second = sums[2];
  packs_then_scalars(0, size, [&]<class Lane>(Lane, Index begin, Index end, Index step) {
    for (Index i = begin; i < end; i += step) {
      const Lane d = (load<Lane>(line + i) - load<Lane>(shift + i)) * load<Lane>(unit + i);
      const Lane weighted = weight * d;
      store(first + i, load<Lane>(first + i) + weighted);
      store(absolute + i, load<Lane>(absolute + i) + (weighted < 0 ? -weighted : weighted));
      store(second + i, load<Lane>(second + i) + weighted * d);
    }
  });
}

template <class Real>
constexpr Table<Real> table{copy<Real, float>, copy<Real, double>, pass<Real>,          dot<Real>,
                            add<Real>,         rotate<Real>,       moments_along<Real>, moments_across<Real>};

}  // namespace

#define GLMAMP_QUOTE(name) #name
#define GLMAMP_NAME_OF(name) GLMAMP_QUOTE(name)
extern constinit const InstructionSet GLMAMP_INSTRUCTION_SET{GLMAMP_NAME_OF(GLMAMP_INSTRUCTION_SET), table<float>,
                                                             table<double>};

}  // namespace glmamp::kernels
