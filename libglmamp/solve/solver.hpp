// Runs a sequence of methods, each taking over from the best point of the one before, until one is certified.
#pragma once

#include <string>

#include "solve/method.hpp"

namespace glmamp {

// May return null, to pass the turn to the next.
using MethodMaker = std::function<std::unique_ptr<Method>(const Problem&, const Vector& start)>;

// The default solver's methods for this problem, from the cheapest to the one that always converges.
std::vector<MethodMaker> automatic_methods(const Problem& problem);

class Solver {
 public:
  // `monotone` reports the best iterate so far; the papers' solvers report their latest.
  Solver(const Problem& problem, std::vector<MethodMaker> methods, const Vector& start, bool monotone);

  // After an exception, the next step restarts the present method from the reported iterate.
  Outcome step();
  // The problem's loss or penalty has changed.
  void retarget();
  void replace_methods(std::vector<MethodMaker> methods);
  // Frees the default solver's matrices. The next step restarts the present method.
  void free_matrices();

  const Iterate& iterate() const { return iterate_; }
  const Method* method() const { return method_.get(); }
  bool has_shown_curvature() const { return has_shown_curvature_; }
  const std::string& methods_run() const { return methods_run_; }

 private:
  // The least of each measure so far, and the steps since one of them fell.
  struct Record {
    double objective = infinity, error = infinity, kkt = infinity;
    double least_move = infinity, last_move = infinity;  // of any coordinate, in one step
    double distance = infinity;  // what is left of the way, if the moves keep shrinking at their rate
    Index idle_steps = 0;
    // The least of the error and of the residual when either last halved, and the steps since.
    double halved_error = infinity, halved_kkt = infinity;
    Index slow_steps = 0;
    void update(const Certificate& latest, double move);
  };

  Outcome advance();
  // What the latest step, for which the method returned `outcome`, means for the fit.
  Outcome judge(Outcome outcome);
  bool has_escaped(const Iterate& latest) const;
  void start_method();
  void consider(const Iterate& latest);
  bool is_good_enough() const;
  void evaluate_start();

  const Problem& problem_;
  std::vector<MethodMaker> makers_;
  bool monotone_;
  bool has_shown_curvature_ = false;
  std::size_t stage_ = 0;
  std::unique_ptr<Method> method_;
  Record record_;
  Iterate iterate_;
  std::string methods_run_;
};

}  // namespace glmamp
