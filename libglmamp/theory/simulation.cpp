#include "theory/simulation.hpp"

#include <algorithm>
#include <boost/random/discrete_distribution.hpp>
#include <boost/random/laplace_distribution.hpp>
#include <boost/random/normal_distribution.hpp>
#include <boost/random/poisson_distribution.hpp>
#include <boost/random/student_t_distribution.hpp>
#include <boost/random/uniform_01.hpp>
#include <numeric>
#include <random>

#include "core/blas.hpp"
#include "theory/boundaries.hpp"

namespace glmamp::theory {
namespace {

// Boost's distributions, unlike the standard library's, give the same draws on every platform.
class Random {
 public:
  Random(std::uint64_t seed, std::uint32_t stream) {
    std::seed_seq sequence{static_cast<std::uint32_t>(seed), static_cast<std::uint32_t>(seed >> 32U), stream};
    engine_.seed(sequence);
  }

  template <class Distribution>
  double operator()(Distribution distribution) {
    return static_cast<double>(distribution(engine_));
  }
  double normal() { return (*this)(boost::random::normal_distribution<>()); }

  std::vector<double> from(const Mixture& mixture, Index count) {
    std::vector<double> weights(mixture.size());
    std::ranges::transform(mixture, weights.begin(), &Component::weight);
    const boost::random::discrete_distribution<std::size_t> choice(weights);
    std::vector<double> values(count);
    for (double& value : values) {
      const Component& part = mixture[choice(engine_)];
      value = part.mean + std::sqrt(part.variance) * normal();
    }
    return values;
  }

  std::vector<double> from(const Noise& noise, Index count) {
    if (noise.law != Noise::Law::laplace && noise.law != Noise::Law::student) return from(noise.mixture(), count);
    std::vector<double> values(count);
    for (double& value : values) {
      value =
          noise.scale * (noise.law == Noise::Law::laplace ? (*this)(boost::random::laplace_distribution<>())
                                                          : (*this)(boost::random::student_t_distribution<>(noise.df)));
    }
    return values;
  }

 private:
  std::mt19937_64 engine_;
};

// Works through a matrix's rows in blocks, with a checkpoint before each.
template <class Body>
void by_blocks(Block<double> matrix, const Checkpoint& checkpoint, const Body& body) {
  for (Index first = 0; first < matrix.rows; first += 256) {
    checkpoint();
    const Range rows{first, std::min(first + 256, matrix.rows)};
    body(matrix.part(rows, {0, matrix.columns}), rows);
  }
}

void fill_gaussian(Block<double> matrix, double sd, Random& random, const Checkpoint& checkpoint) {
  for (Index j = 0; j < matrix.columns; ++j) {
    checkpoint();
    std::generate_n(matrix.column(j), matrix.rows, [&] { return sd * random.normal(); });
  }
}

// Makes the columns orthonormal by a triangular change with a positive diagonal, which takes Gaussian ones to Haar's
// law.
bool orthonormalise(Block<double> matrix, const Checkpoint& checkpoint) {
  std::vector<double> entries(matrix.columns * matrix.columns);
  const Block<double> gram{entries.data(), matrix.columns, matrix.columns, matrix.columns};
  by_blocks(matrix, checkpoint,
            [&](Block<double> part, Range) { blas::syrk(1.0, blas::Op::transposed, part, 1.0, gram); });
  if (!blas::potrf(gram)) return false;
  by_blocks(matrix, checkpoint, [&](Block<double> part, Range) { blas::trsm(gram, part); });
  return true;
}

// The second pass removes the rounding error of the first.
void fill_haar(Block<double> matrix, Random& random, const Checkpoint& checkpoint) {
  do {
    fill_gaussian(matrix, 1, random, checkpoint);
  } while (!orthonormalise(matrix, checkpoint) || !orthonormalise(matrix, checkpoint));
}

// Evenly spaced quantiles of the spectrum.
std::vector<double> singular_values(const Spectrum& spectrum, Index count) {
  std::vector<double> listed = spectrum.eigenvalues;
  std::ranges::sort(listed);
  std::vector<double> values(count, std::sqrt(spectrum.scale));
  for (Index k = 0; k < count; ++k) {
    const double level = (k + 0.5) / count;
    if (spectrum.law == Spectrum::Law::uniform) values[k] *= square(1 - spectrum.ratio) + 4 * spectrum.ratio * level;
    if (spectrum.law == Spectrum::Law::empirical)
      values[k] *= std::sqrt(listed[static_cast<Index>(level * listed.size())]);
  }
  return values;
}

void fill_design(Block<double> x, const Spectrum& spectrum, Random& random, const Checkpoint& checkpoint) {
  if (spectrum.law == Spectrum::Law::gaussian) {
    return fill_gaussian(x, std::sqrt(spectrum.scale / x.rows), random, checkpoint);
  }
  const Index rank = std::min(x.rows, x.columns);
  std::vector<double> entries(rank * (x.rows + x.columns));
  const Block<double> left{entries.data(), x.rows, rank, x.rows};
  const Block<double> right{entries.data() + rank * x.rows, x.columns, rank, x.columns};
  fill_haar(left, random, checkpoint);
  fill_haar(right, random, checkpoint);
  const std::vector<double> values = singular_values(spectrum, rank);
  for (Index k = 0; k < rank; ++k) {
    for (Index j = 0; j < x.columns; ++j) right(j, k) *= values[k];
  }
  by_blocks(left, checkpoint, [&](Block<double> part, Range rows) {
    blas::gemm(1.0, blas::Op::plain, part, blas::Op::transposed, right, 0.0, x.part(rows, {0, x.columns}));
  });
}

std::vector<double> times(const Sample& sample, In coefficients) {
  std::vector<double> product(sample.rows);
  for (Index j = 0; j < sample.columns; ++j) {
    for (Index i = 0; i < sample.rows; ++i) product[i] += sample.x[i + j * sample.rows] * coefficients[j];
  }
  return product;
}

double count_with_mean(double rate, Random& random) {
  // Past this, the law is Gaussian to within the accuracy of the exact method's logarithms.
  if (rate > 1e12) return std::round(rate + std::sqrt(rate) * random.normal());
  return random(boost::random::poisson_distribution<Index>(rate));
}

std::vector<double> responses(const Teacher& teacher, In predictor, Random& random) {
  std::vector<double> y = random.from(teacher.noise, std::ssize(predictor));
  for (std::size_t i = 0; i < y.size(); ++i) {
    const double z = predictor[i];
    switch (teacher.kind) {
      case Teacher::Kind::linear:
        y[i] += z;
        break;
      case Teacher::Kind::sign:
        y[i] = y[i] + z > 0 ? 1 : -1;
        break;
      case Teacher::Kind::logistic:
        y[i] = random(boost::random::uniform_01<>()) < 1 / (1 + std::exp(-z)) ? 1 : -1;
        break;
      case Teacher::Kind::poisson:
        y[i] = count_with_mean(std::exp(z), random);
    }
  }
  return y;
}

double mean_product(In a, In b) { return std::inner_product(a.begin(), a.end(), b.begin(), 0.0) / a.size(); }
double mean(In values) { return std::accumulate(values.begin(), values.end(), 0.0) / values.size(); }

Overlaps overlaps(In truth, In estimate) {
  Overlaps result{.rho = mean_product(truth, truth)};
  if (result.rho > 0) result.gain = mean_product(truth, estimate) / result.rho;
  for (std::size_t j = 0; j < truth.size(); ++j) {
    result.remainder += square(estimate[j] - result.gain * truth[j]) / truth.size();
  }
  return result;
}

}  // namespace

Sample draw(const Problem& problem, Index rows, Index columns, std::uint64_t seed, const Checkpoint& checkpoint) {
  if (problem.teacher.kind == Teacher::Kind::poisson) {
    check_count_variance(mean_square(problem.prior) * Eigenvalues(problem.spectrum).mean / problem.spectrum.ratio);
  }
  // A stream for each part, so that changing one part's law leaves the others as they were.
  Random for_design(seed, 0);
  Random for_responses(seed, 1);
  Sample sample{rows, columns, std::vector<double>(rows * columns), Random(seed, 2).from(problem.prior, columns),
                {},   {}};
  fill_design({sample.x.data(), rows, columns, rows}, problem.spectrum, for_design, checkpoint);
  sample.predictor = times(sample, sample.truth);
  sample.y = responses(problem.teacher, sample.predictor, for_responses);
  return sample;
}

Measurement measure(const Problem& problem, const Sample& sample, In estimate) {
  const std::vector<double> fitted = times(sample, estimate);
  std::vector<double> losses(sample.rows);
  problem.loss.convex->value(sample.y, fitted, losses);

  Measurement result;
  result.x = overlaps(sample.truth, estimate);
  result.z = overlaps(sample.predictor, fitted);
  result.training_loss = mean(losses);
  result.objective = result.training_loss * sample.rows / sample.columns + mean(problem.penalty.values(0, estimate));
  result.test_error = test_error(problem, result.x, result.x.rho * mean_product(sample.x, sample.x) * sample.columns);

  double support = 0;
  for (Index j = 0; j < sample.columns; ++j) {
    support += sample.truth[j] != 0;
    (sample.truth[j] != 0 ? result.true_positive_rate : result.false_positive_rate) += estimate[j] != 0;
    result.mae += std::abs(estimate[j] - sample.truth[j]) / sample.columns;
  }
  result.nonzero = (result.true_positive_rate + result.false_positive_rate) / sample.columns;
  result.true_positive_rate /= support;
  result.false_positive_rate /= sample.columns - support;
  return result;
}

}  // namespace glmamp::theory
