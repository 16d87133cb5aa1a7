// Solves an unpenalised problem on nearly collinear columns in a whitened basis, by the usual methods. As in lm, a
// column that those before it explain gets the coefficient 0.
#pragma once

#include "design/whitening.hpp"
#include "solve/solver.hpp"

namespace glmamp {

class Whitened final : public Method {
 public:
  // A penalty or a bound would not survive the change of basis.
  static bool is_possible(const Problem& problem);
  // Returns null if the columns need no whitening.
  static std::unique_ptr<Method> make(const Problem& problem, const Vector& start);

  Whitened(const Problem& problem, std::vector<Index> columns, std::unique_ptr<Whitening> basis, const Vector& start);

  const char* name() const override { return "whitened"; }
  Outcome step() override;
  Index patience() const override { return 100; }  // the inner solver knows when to stop
  void retarget() override;

 private:
  const Problem& problem_;
  std::vector<Index> columns_;
  std::unique_ptr<Whitening> basis_;  // null if the remaining columns need none
  Problem whitened_;
  Solver solver_;
};

}  // namespace glmamp
