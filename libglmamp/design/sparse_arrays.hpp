// The caller's compressed arrays, checked, and copied only if their indices are unsorted or repeated.
#pragma once

#include <algorithm>
#include <vector>

#include "core/basics.hpp"
#include "core/error.hpp"

namespace glmamp {

template <class Int>
class SparseArrays {
 protected:
  SparseArrays(Index lines, Index length, const Int* starts, const Int* indices, const double* entries, Index stored,
               Index base)
      : lines_(lines), length_(length), starts_(starts), indices_(indices), entries_(entries), base_(base) {
    if (!check_structure(stored)) sort_and_merge();
  }

  Index stored() const { return starts_[lines_] - base_; }
  Range extent(Index line) const { return {starts_[line] - base_, starts_[line + 1] - base_}; }
  Index position(Index e) const { return indices_[e] - base_; }

  void for_each_in_line(Index line, const auto& visit) const {
    const Range range = extent(line);
    for (Index e = range.begin; e < range.end; ++e) visit(position(e), entries_[e]);
  }

  Index lines_, length_;
  const Int *starts_, *indices_;
  const double* entries_;
  Index base_;

 private:
  // Returns whether the indices of each line increase.
  bool check_structure(Index count) const {
    require(starts_[0] == base_, "starts begins with ", starts_[0], ", but must begin with the base ", base_);
    for (Index l = 0; l < lines_; ++l) require(starts_[l] <= starts_[l + 1], "starts decreases at position ", l + 2);
    require(stored() == count, "starts accounts for ", stored(), " entries, but stored is ", count);
    // Loops over all entries at once run without the lines' unpredictable ends.
    const auto is_outside =
        [least = static_cast<Int>(base_),
         most = static_cast<Int>(std::min<Index>(length_ - 1 + base_, std::numeric_limits<Int>::max()))](Int index) {
          return index < least || index > most;
        };
    if (std::count_if(indices_, indices_ + count, is_outside) > 0) {
      const Index e = std::find_if(indices_, indices_ + count, is_outside) - indices_;
      fail("indices is ", indices_[e], " at position ", e + 1, ", but must lie in [", base_, ", ", length_ - 1 + base_,
           "]");
    }
    Index descents = 0;
    for (Index e = 1; e < count; ++e) descents += indices_[e - 1] >= indices_[e];
    for (Index l = 1; l < lines_ && count > 1; ++l) {
      const Index begin = extent(l).begin;
      const Index e = std::clamp<Index>(begin, 1, count - 1);
      descents -= int{e == begin} & int{extent(l).size() > 0} & int{indices_[e - 1] >= indices_[e]};
    }
    return descents == 0;
  }

  // Switches to a tidy copy of the caller's arrays.
  void sort_and_merge() {
    own_starts_.push_back(0);
    own_indices_.reserve(stored());
    own_entries_.reserve(stored());
    std::vector<std::pair<Index, double>> line;
    for (Index l = 0; l < lines_; ++l) {
      line.clear();
      for_each_in_line(l, [&](Index at, double entry) { line.emplace_back(at, entry); });
      std::ranges::stable_sort(line, {}, &std::pair<Index, double>::first);
      for (std::size_t k = 0; k < line.size(); ++k) {
        if (k == 0 || line[k].first != line[k - 1].first) {
          own_indices_.push_back(static_cast<Int>(line[k].first));
          own_entries_.push_back(0);
        }
        own_entries_.back() += line[k].second;
      }
      own_starts_.push_back(static_cast<Int>(own_indices_.size()));
    }
    starts_ = own_starts_.data();
    indices_ = own_indices_.data();
    entries_ = own_entries_.data();
    base_ = 0;
  }

  std::vector<Int> own_starts_, own_indices_;
  std::vector<double> own_entries_;
};

}  // namespace glmamp
