// A copy of a dense design's columns in 16 bits, made as they are asked for.
//
// It is a quarter of the size, and so is the time to read it. Entries are good to about 1e-4 of a typical one, which is
// enough to find a step; gradients and certificates come from the design itself.
#pragma once

#include "core/buffer.hpp"
#include "design/design.hpp"

namespace glmamp {

class CoarseCopy {
 public:
  // `peaks` bound the size of the entries in each column of `whole`, on this rank.
  CoarseCopy(Design whole, const Vector& peaks);

  // All of these take columns of the whole design, or of a subset of it.
  // The cost of copying those that are still missing; infinite if there is no room.
  double cost(const Design& design) const;
  // Its matrix lives as long as it does. A constant column is stored like any other.
  Design of(const Design& design);
  // Each entry of the copy is within half a step of the true one.
  Vector steps(const Design& design) const { return steps_(positions(design)); }

  // Until it is cleared, it makes no copy if one would not fit beside this many bytes.
  void make_room(double bytes);
  void clear();

 private:
  double whole_bytes() const { return sizeof(Coarse) * most_rows_ * whole_.columns(); }
  std::vector<Index> positions(const Design& design) const;

  std::vector<Index> missing_for(const Design& design) const;

  Design whole_;
  double most_rows_;  // on any rank
  bool by_rows_;
  Vector steps_;
  std::shared_ptr<Buffer<Coarse>> buffer_;
  std::vector<Index> slots_;  // each column's place in the buffer
  Index used_ = 0;
  bool displaced_ = false;
};

}  // namespace glmamp
