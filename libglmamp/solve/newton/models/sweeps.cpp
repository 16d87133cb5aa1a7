#include "solve/newton/models/sweeps.hpp"

#include <cmath>

namespace glmamp {

Sweeps::Sweeps(CoordinateDescent& descent, Index size, double accuracy, Index period)
    : descent_(descent), accuracy_(accuracy), period_(period), anchor_(descent.state.head(size)) {}

void Sweeps::sweep() {
  Vector& state = descent_.state;
  const Index size = anchor_.size();
  // Extrapolating first means that the last word is a sweep's, which leaves exact zeros.
  if (count() > 0 && count() % period_ == 0) {
    Vector proposal = anderson_.extrapolate(state, state.head(size) - anchor_);
    const double rise = anderson_.has_history() ? descent_.rise(state, proposal) : 0;
    if (rise < 0) {
      state = std::move(proposal);
      total_ -= rise;
    }
    anchor_ = state.head(size);
  }
  gains_.push_back(descent_.sweep());
  total_ += gains_.back();
}

void Sweeps::record_jump(double gain) {
  total_ += gain;
  gains_.clear();
  anderson_.reset();
  anchor_ = descent_.state.head(anchor_.size());
}

double Sweeps::remaining(Index window) const {
  const double last = gains_.back();
  if (!(last > 0)) return 0;
  window = std::min(count() - 1, std::max(window, 4 * period_));
  const double rate = window == 0 ? 0.5 : std::min(std::pow(last / gains_[count() - 1 - window], 1.0 / window), 0.9999);
  return std::max(0.0, std::log(square(accuracy_) * total_ * (1 - rate) / last) / std::log(rate));
}

}  // namespace glmamp
