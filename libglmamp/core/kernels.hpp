// The inner loops, compiled for each instruction set from core/simd/. A line is a contiguous column or row.
// Sums are in double, or for coarse lines in float.
#pragma once

#include <cstdint>
#include <type_traits>

namespace glmamp::kernels {

using Index = std::int64_t;

using Coarse = std::int16_t;
template <class Real>
using Sum = std::conditional_t<std::is_same_v<Real, Coarse>, float, double>;

inline constexpr int group = 4;        // lines handled at once
inline constexpr int max_vectors = 2;  // vectors multiplied at once

template <class Real>
struct Lines {
  const Real* entries[group];
  double centre[group];
  double factor[max_vectors][group];
};

// One loop over [begin, end) with two optional jobs, on lines less their centres and less `shift`:
//   dotted->factor[v][l] = dotted line l . input[v]      output[v] += sum_l added->factor[v][l] added line l
// Doing both at once hides the second, whose lines are in cache, behind the first's reads from memory.
template <class Real>
struct Pass {
  Lines<Real>* dotted;
  const Lines<Real>* added;
  const double* shift;  // for each position; where it is given, the centres are ignored
  const Sum<Real>* input[max_vectors];
  Sum<Real>* output[max_vectors];
  int vectors;
  Index begin, end;
};

// to[k] = (line[positions[k]] - centres[k]) factor factors[k]. Without positions they are 0, 1, ...; without
// centres, `centre` stands for each.
template <class Real>
struct Copy {
  Index size;
  const Real *line, *next_line;  // the second is fetched ahead
  const Index* positions;
  const double* centres;
  double centre;
  const double* factors;
  double factor;
};

template <class Real>
struct Table {
  void (*copy_to_float)(const Copy<Real>&, float* to);
  void (*copy_to_double)(const Copy<Real>&, double* to);
  void (*copy_to_coarse)(const Copy<Real>&, Coarse* to);  // rounds
  void (*pass)(const Pass<Real>&);
  double (*dot)(Index size, const Real* line, const double* vector);
  void (*add)(Index size, double factor, const Real* line, double* vector);
  // result(i, j) += alpha line i . line j, for j <= i and first <= i < count.
  void (*inner_products)(Real alpha, Index size, const Real* lines, Index stride, Index first, Index count,
                         Real* result, Index result_stride);
  // (a, b) = (cosine a + sine b, cosine b - sine a).
  void (*rotate)(Index size, Real cosine, Real sine, Real* a, Real* b);
  // With d = (line - shift) unit, adds up weight d, weight |d| and weight d^2: over the line, or for each position
  // over lines whose first factors are their weights.
  // The fourth result is the greatest |d|.
  void (*moments_along)(Index size, const Real* line, double shift, double unit, const double* weight, double* sums);
  void (*moments_across)(Index size, const Lines<Real>& lines, const Real* shift, const double* unit,
                         double* const* sums);
};

// Coarse lines have no centres and no shift.
struct CoarseTable {
  void (*pass)(const Pass<Coarse>&);
  // vector += factor added; then returns the sum of dotted weight vector, where null weights are 1. `next` is fetched
  // ahead.
  double (*add_then_dot)(Index size, float factor, const Coarse* added, float* vector, const float* weight,
                         const Coarse* dotted, const Coarse* next);
  double (*weighted_square)(Index size, const Coarse* line, const float* weight);
};

struct InstructionSet {
  const char* name;
  Table<float> single;
  Table<double> twice;
  CoarseTable coarse;
};

// The sets that this processor runs, best first. Returns null past the last.
const InstructionSet* supported(int rank);

template <class Real>
const auto& best() {
  static const InstructionSet& set = *supported(0);
  if constexpr (std::is_same_v<Real, Coarse>) {
    return set.coarse;
  } else if constexpr (std::is_same_v<Real, float>) {
    return set.single;
  } else {
    return set.twice;
  }
}

}  // namespace glmamp::kernels
