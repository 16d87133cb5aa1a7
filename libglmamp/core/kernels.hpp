// The inner loops, compiled for each instruction set from core/simd/. A line is a contiguous column or row of float
// or double; all sums are in double.
#pragma once

#include <cstdint>

namespace glmamp::kernels {

using Index = std::int64_t;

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
  const double* input[max_vectors];
  double* output[max_vectors];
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
  void (*pass)(const Pass<Real>&);
  double (*dot)(Index size, const Real* line, const double* vector);
  void (*add)(Index size, double factor, const Real* line, double* vector);
  // (a, b) = (cosine a + sine b, cosine b - sine a).
  void (*rotate)(Index size, Real cosine, Real sine, Real* a, Real* b);
  // With d = (line - shift) unit, adds up weight d, weight |d| and weight d^2: over the line, or for each position.
  void (*moments_along)(Index size, const Real* line, double shift, double unit, const double* weight, double* sums);
  void (*moments_across)(Index size, const Real* line, const Real* shift, const double* unit, double weight,
                         double* const* sums);
};

struct InstructionSet {
  const char* name;
  Table<float> single;
  Table<double> twice;
};

// The sets that this processor runs, best first. Returns null past the last.
const InstructionSet* supported(int rank);

template <class Real>
const Table<Real>& best();

}  // namespace glmamp::kernels
