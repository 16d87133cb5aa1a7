#pragma once

#include <memory>

#include "core/blas.hpp"

namespace glmamp {

// An uninitialised column-major matrix, with each column on its own cache lines.
template <class Real>
class Buffer {
 public:
  Buffer() = default;
  Buffer(Index rows, Index columns) {
    constexpr Index line = 64 / sizeof(Real);
    // An odd number of lines keeps the columns from competing for the same cache sets.
    const Index stride = ((rows + line - 1) / line | 1) * line;
    const std::size_t bytes = stride * columns * sizeof(Real);
    constexpr std::size_t alignment = 64;
    std::size_t space = bytes + alignment;
    memory_ = std::make_unique_for_overwrite<std::byte[]>(space);
    void* start = memory_.get();
    std::align(alignment, bytes, start, space);

    block_ = {static_cast<Real*>(start), rows, columns, stride};
  }

  Block<Real> all() const { return block_; }
  Block<Real> corner(Index rows, Index columns) const { return block_.part({0, rows}, {0, columns}); }

 private:
  std::unique_ptr<std::byte[]> memory_;
  Block<Real> block_;
};

}  // namespace glmamp
