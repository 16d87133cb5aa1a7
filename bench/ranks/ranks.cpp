// usage: bench_ranks even|lopsided JOB. Times a fit with one thread on each rank, and prints a line for
// bench/ranks/run. In a lopsided fit rank 0 holds every row, so the work of the others is just what all ranks repeat.
// Without arguments it prints the number of jobs.
#include <glmamp_mpi.h>
#include <sys/resource.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <random>

#include "support/fit.hpp"

namespace {

using namespace support;

struct Job {
  const char* name;
  int64_t rows, columns;
  double correlation;  // between a row's neighbouring entries
  int64_t gap;         // between a sparse row's entries, on average; 1 is dense
  std::string_view loss;
  void (*run)(Fit&);
};

const Job jobs[] = {
    {"logistic ridge", 20000, 2000, 0, 1, "logistic", [](Fit& fit) { fit.set("l2", 100).run(); }},
    {"Huber, robust AMP", 20000, 2000, 0, 1, "huber",
     [](Fit& fit) { fit.set("solver", "amp").set("scale", 1).set("intercept", 0).run(); }},
    {"logistic", 200000, 200, 0.9, 1, "logistic", [](Fit& fit) { fit.run(); }},
    {"lasso", 20000, 2000, 0.9, 1, "square", [](Fit& fit) { fit.set("lambda", 0.002).run(); }},
    {"lasso path", 40000, 200, 0.5, 1, "square",
     [](Fit& fit) { fit.set("validation", "none").check(glmamp_fit_run_path(fit.get())); }},
    {"hinge ridge", 50000, 200, 0, 1, "hinge", [](Fit& fit) { fit.set("l2", 100).run(); }},
    {"sparse logistic ridge", 100000, 20000, 0, 400, "logistic", [](Fit& fit) { fit.set("l2", 1000).run(); }},
    {"sparse lasso", 100000, 20000, 0, 400, "square", [](Fit& fit) { fit.set("lambda", 0.008).run(); }},
};

// Each row has a seed of its own, so the data do not depend on the ranks. The first 50 columns carry the signal.
struct Block {
  Block(const Job& job, int64_t first, int64_t end) {
    const bool sparse = job.gap > 1;
    entries.reserve((end - first) * (job.columns / job.gap + (sparse ? 2 : 0)));
    if (sparse) indices.reserve(entries.capacity());
    for (int64_t row = first; row < end; ++row) add_row(job, std::mt19937(row));
    design.check(
        sparse ? glmamp_design_set_sparse_int32(design.get(), end - first, job.columns, GLMAMP_ROW_MAJOR, starts.data(),
                                                indices.data(), entries.data(), std::ssize(entries), 0)
               : glmamp_design_set_dense(design.get(), end - first, job.columns, GLMAMP_ROW_MAJOR, entries.data(), 0));
  }

  void add_row(const Job& job, std::mt19937 generator) {
    const auto draw = [&] { return (static_cast<double>(generator()) / 0x1p32 - 0.5) * std::sqrt(12); };
    const auto skip = [&] { return job.gap > 1 ? static_cast<int32_t>(generator() % (2 * job.gap - 1)) : 0; };
    double signal = draw();
    double entry = draw();
    for (int32_t j = skip(); j < job.columns; j += 1 + skip()) {
      entry = job.correlation * entry + std::sqrt(1 - job.correlation * job.correlation) * draw();
      entries.push_back(entry * std::sqrt(job.gap));
      if (job.gap > 1) indices.push_back(j);
      if (j < 50) signal += (j % 2 == 0 ? 0.2 : -0.1) * entries.back();
    }
    starts.push_back(static_cast<int32_t>(entries.size()));
    y.push_back(job.loss == "logistic" || job.loss == "hinge" ? std::copysign(1, signal) : signal);
  }

  Numbers entries, y;
  std::vector<int32_t> starts{0}, indices;
  Design design;
};

struct Traffic {
  double short_sums = 0, long_sums = 0, bytes = 0, seconds = 0;
} traffic;

int record(void* history, int64_t /*iteration*/, double /*objective*/, double /*certificate*/) {
  static_cast<std::vector<Traffic>*>(history)->push_back(traffic);
  return 0;
}

double median_rise(const std::vector<Traffic>& history, double Traffic::* field) {
  Numbers rises;
  for (size_t k = 1; k < history.size(); ++k) rises.push_back(history[k].*field - history[k - 1].*field);
  std::ranges::sort(rises);
  return rises.empty() ? history.at(0).*field : rises[rises.size() / 2];
}

double over_ranks(MPI_Op operation, double value) {
  PMPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_DOUBLE, operation, MPI_COMM_WORLD);
  return value;
}

void measure(const Job& job, bool lopsided) {
  int rank = 0;
  int ranks = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  const auto first_row = [&](int of) { return lopsided && of > 0 ? job.rows : job.rows * of / ranks; };
  const Block block(job, first_row(rank), first_row(rank + 1));

  double seconds = INFINITY;
  double working = INFINITY;
  Fit fit;
  std::vector<Traffic> history;
  for (int repeat = 0; repeat < 3; ++repeat) {
    fit = Fit();
    fit.check(glmamp_fit_set_communicator(fit.get(), MPI_COMM_WORLD));
    fit.check(glmamp_fit_set_progress(fit.get(), record, &history));
    fit.give(block.design).respond(block.y).set("loss", std::string(job.loss).c_str()).set("threads", 1);
    history.clear();
    traffic = {};
    MPI_Barrier(MPI_COMM_WORLD);
    const double start = MPI_Wtime();
    job.run(fit);
    const double elapsed = MPI_Wtime() - start;
    seconds = std::min(seconds, over_ranks(MPI_MAX, elapsed));
    working = std::min(working, elapsed - traffic.seconds);
  }
  if (fit.outcome() != GLMAMP_CONVERGED) throw std::runtime_error(fit.text("outcome"));

  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  const double megabytes = over_ranks(MPI_MAX, usage.ru_maxrss * 1024e-6);
  const double most = over_ranks(MPI_MAX, working);
  const double least = over_ranks(MPI_MIN, working);
  const double design_bytes = over_ranks(MPI_SUM, 8.0 * block.entries.size() + 4.0 * block.indices.size());
  if (rank > 0) return;
  std::printf("%s\t%ld x %ld, %.0f MB\t%s\t", job.name, job.rows, job.columns, design_bytes / 1e6,
              fit.text("methods").c_str());
  std::printf("%.17g\t%g\t%g\t%g\t%g\t", fit.number("objective"), seconds, megabytes, most, least);
  std::printf("%zu\t%g\t%g\t%g\t%g\t%g\t%g\n", history.size(), traffic.short_sums, traffic.long_sums, traffic.bytes,
              median_rise(history, &Traffic::short_sums), median_rise(history, &Traffic::long_sums),
              median_rise(history, &Traffic::bytes));
}

}  // namespace

// MPI's profiling interface shows each call that the sum callback makes.
int MPI_Allreduce(const void* input, void* output, int count, MPI_Datatype type, MPI_Op operation, MPI_Comm group) {
  ++(count <= 16 ? traffic.short_sums : traffic.long_sums);
  traffic.bytes += 8.0 * count;
  traffic.seconds -= MPI_Wtime();
  const int code = PMPI_Allreduce(input, output, count, type, operation, group);
  traffic.seconds += MPI_Wtime();
  return code;
}

int main(int argc, char** argv) {
  if (argc != 3) return std::printf("%zu\n", std::size(jobs)) < 0;
  MPI_Init(&argc, &argv);
  measure(jobs[std::stoul(argv[2]) % std::size(jobs)], argv[1] == std::string_view("lopsided"));
  return MPI_Finalize();
}
