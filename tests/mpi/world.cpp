#include "mpi/world.hpp"

#include <cstring>

namespace support {
namespace {

int first_row(int64_t n, int of_rank, Split split) {
  if (of_rank == ranks() || (split == Split::all_on_first && of_rank > 0)) return static_cast<int>(n);
  if (split == Split::first_empty) return of_rank < 2 ? 0 : static_cast<int>(n * (of_rank - 1) / (ranks() - 1));
  return static_cast<int>(n * of_rank * of_rank / (ranks() * ranks()));
}

}  // namespace

int rank(MPI_Comm communicator) {
  int own = 0;
  MPI_Comm_rank(communicator, &own);
  return own;
}

int ranks(MPI_Comm communicator) {
  int count = 0;
  MPI_Comm_size(communicator, &count);
  return count;
}

Numbers own_rows(const Numbers& all, Split split) {
  return {all.begin() + first_row(std::ssize(all), rank(), split),
          all.begin() + first_row(std::ssize(all), rank() + 1, split)};
}

Problem own_rows(Problem problem, Split split) {
  const int first = first_row(problem.x.rows(), rank(), split);
  for (VectorXd* rows : {&problem.y, &problem.weights, &problem.offset})
    *rows = vector(own_rows(numbers(*rows), split));
  problem.x = problem.x.middleRows(first, problem.y.size()).eval();
  return problem;
}

Fit world_fit() {
  Fit fit;
  return fit.check(glmamp_fit_set_communicator(fit.get(), MPI_COMM_WORLD));
}

Problem draw_problem(const char* loss, Columns columns, int n, int p, double l1, double l2) {
  Random random(n * p);
  Problem problem = make_problem(loss, columns, n, p, random);
  for (double& weight : problem.weights) weight = random.chance(0.05) ? 0 : random.uniform(0.5, 2);
  problem.offset = random.normals(n, 1) / 4;
  problem.x.col(0) = 4 * problem.x.col(0).array() + 2;
  problem.l1 = l1 * std::sqrt(n);
  problem.l2 = l2 * n;
  return problem;
}

void expect_agreement(const Numbers& values) {
  int size = static_cast<int>(values.size());
  MPI_Bcast(&size, 1, MPI_INT, 0, MPI_COMM_WORLD);
  Numbers first = values;
  first.resize(size);
  MPI_Bcast(first.data(), size, MPI_DOUBLE, 0, MPI_COMM_WORLD);
  EXPECT_TRUE(first.size() == values.size() && std::memcmp(first.data(), values.data(), size * sizeof(double)) == 0)
      << "rank " << rank() << " has " << testing::PrintToString(values) << ", unlike rank 0";
}

void expect_near(const Numbers& actual, const Numbers& expected, double tolerance) {
  ASSERT_EQ(actual.size(), expected.size());
  for (size_t k = 0; k < actual.size(); ++k) {
    if (actual[k] == expected[k] || (std::isnan(actual[k]) && std::isnan(expected[k]))) continue;
    ASSERT_NEAR(actual[k], expected[k], tolerance * std::max(1.0, std::abs(expected[k]))) << "at " << k;
  }
}

Twins::Twins(const Problem& problem, Split split, Layout layout)
    : split(split), spread(make_fit(own_rows(problem, split), layout, world_fit())), alone(make_fit(problem)) {
  set("tol", 1e-11).set("threads", 1);
}

Twins& Twins::each(const std::function<void(Fit&)>& change) {
  change(spread);
  change(alone);
  return *this;
}

Twins& Twins::unset(const char* name) {
  return each([&](Fit& fit) { fit.check(glmamp_fit_unset(fit.get(), name)); });
}

Twins& Twins::run() { return each(&Fit::run); }

Twins& Twins::run_path() {
  return each([](Fit& fit) { fit.check(glmamp_fit_run_path(fit.get())); });
}

void Twins::number(const char* name, double tolerance) {
  SCOPED_TRACE(name);
  const double value = spread.number(name);
  expect_agreement({value});
  expect_near({value}, {alone.number(name)}, tolerance);
}

void Twins::vector(const char* name, double tolerance) {
  SCOPED_TRACE(name);
  const Numbers values = spread.vector(name);
  expect_agreement(values);
  expect_near(values, alone.vector(name), tolerance);
}

void Twins::rows(const char* name, double tolerance) {
  SCOPED_TRACE(name);
  expect_near(spread.vector(name), own_rows(alone.vector(name), split), tolerance);
}

// Objectives within 1e-11 of the least put the estimates within about its square root.
void Twins::expect_same_optimum() {
  EXPECT_EQ(alone.outcome(), GLMAMP_CONVERGED);
  EXPECT_EQ(spread.outcome(), GLMAMP_CONVERGED) << "by " << spread.text("methods");
  number("objective", 1e-10);
  number("intercept", 1e-4);
  vector("coefficients", 1e-4);
  rows("fitted", 1e-3);
}

}  // namespace support
