// An iteration that improves a point and certifies it. Whether that is good enough is for Solver to say.
#pragma once

#include <optional>
#include <string_view>

#include "core/outcome.hpp"
#include "solve/problem/certificate.hpp"

namespace glmamp {

class Method {
 public:
  virtual ~Method() = default;

  virtual const char* name() const = 0;

  // Returns running, or why the method cannot go on: diverged, stalled or no_finite_solution.
  virtual Outcome step() = 0;
  const Iterate& iterate() const { return iterate_; }

  // How many steps without progress mean that no more is coming.
  virtual Index patience() const = 0;

  // The problem's loss or penalty has changed, but not its bounds. Carries on from here, with whatever is still of use.
  virtual void retarget() {}

  // Whether the last step has shown that the objective curves in every direction. The optimum that it approaches is
  // then finite, and the columns are not collinear.
  virtual bool has_shown_curvature() const { return false; }
  // The last certificate spoke of the problem as it was.
  void forget_certificate() { iterate_.certificate = {}; }

  // The method's own quantities, by their names among a fit's results.
  virtual std::optional<Vector> inspect(std::string_view /*name*/) const { return std::nullopt; }

 protected:
  Iterate iterate_;
};

}  // namespace glmamp
