// Proximal Newton on a growing working set, for smooth losses. A step improves the working set's coefficients, then
// reads the whole design once, to certify them and to find the columns that should join.
#pragma once

#include "solve/method.hpp"
#include "solve/newton/descent.hpp"
#include "solve/newton/screen.hpp"
#include "solve/newton/working_set.hpp"

namespace glmamp {

class Newton final : public Method {
 public:
  // With `has_remedies`, it hands nearly collinear columns over to whitening, and an overfull support to continuation.
  Newton(const Problem& problem, const Vector& start, bool has_remedies);

  const char* name() const override { return "newton"; }
  Outcome step() override;
  Index patience() const override { return 8; }
  bool has_shown_curvature() const override { return descent_.has_shown_curvature() && !descent_.may_be_escaping(); }
  void retarget() override { problem_changed_ = true; }

 private:
  bool improve_working_set();
  Evidence evidence() const;

  const Problem& problem_;
  bool has_remedies_;
  WorkingSet working_set_{true};
  Screen screen_{problem_};
  Descent descent_;
  Vector c_;  // X'u on all columns
  bool problem_changed_ = true;
};

}  // namespace glmamp
