// Every rank runs every test and draws the whole problem, so it can hold its spread fit against one of its own.
// A check must not return early, as ASSERT does: the other ranks would wait for this one.
#pragma once

#include <gtest/gtest.h>

#include "fit/problems.hpp"
#include "glmamp_mpi.h"

namespace support {

int rank(MPI_Comm communicator = MPI_COMM_WORLD);
int ranks(MPI_Comm communicator = MPI_COMM_WORLD);
inline bool is_last() { return rank() == ranks() - 1; }

enum class Split { unequal, first_empty, all_on_first };
inline constexpr Split all_splits[] = {Split::unequal, Split::first_empty, Split::all_on_first};

// This rank's part of what goes by rows.
Numbers own_rows(const Numbers& all, Split split = Split::unequal);
Problem own_rows(Problem problem, Split split = Split::unequal);

// A new fit on the ranks of the world.
Fit world_fit();

// A problem with weights, an offset and columns that are not centred, and penalties in their natural units.
Problem draw_problem(const char* loss, Columns columns, int n, int p, double l1 = 0, double l2 = 0);

// Expects that every rank has these very bits.
void expect_agreement(const Numbers& values);
void expect_near(const Numbers& actual, const Numbers& expected, double tolerance);

// One problem, on all ranks and on this one alone.
struct Twins {
  explicit Twins(const Problem& problem, Split split = Split::unequal, Layout layout = Layout::column_major);

  Twins& each(const std::function<void(Fit&)>& change);
  template <class Value>
  Twins& set(const char* name, const Value& value) {
    return each([&](Fit& fit) { fit.set(name, value); });
  }
  Twins& unset(const char* name);
  Twins& run();
  Twins& run_path();

  // These expect a result to match.
  void number(const char* name, double tolerance);
  void vector(const char* name, double tolerance);
  void rows(const char* name, double tolerance);
  void expect_same_optimum();

  Split split;
  Fit spread, alone;
};

}  // namespace support
