// A copy of a design's stored columns, each times a factor, laid out for visiting one row at a time.
#pragma once

#include "design/design.hpp"

namespace glmamp {

// Holds a vector w that starts at zero and gains multiples of the rows.
class RowCopy {
 public:
  virtual ~RowCopy() = default;

  virtual double dot(Index row) = 0;               // row . w
  virtual void add(Index row, double factor) = 0;  // w += factor row, once after each `dot`
  virtual void clear() = 0;                        // w = 0

  // The rows that will be visited soon, for the caches' sake.
  virtual void announce(Indices coming) = 0;

  const Vector& squared_lengths() const { return squared_lengths_; }

 protected:
  Vector squared_lengths_;
};

// Whether there are entries to copy, and room for them.
bool can_copy_rows(const Design& design);

// Sums are good to about four digits. `factors` has one for each column, and 0 for the constant one.
std::unique_ptr<RowCopy> copy_rows(const Design& design, const Vector& factors);

}  // namespace glmamp
