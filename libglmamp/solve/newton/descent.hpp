// Damped proximal Newton steps on a subset of the columns.
//
// The objective is the problem's own, or one in which the loss and the penalty are each replaced by a Moreau envelope.
// A model may outlive the curvature that it was made from: it then serves as the metric of a conjugate-gradient
// iteration, until that has wasted the price of a new one.
#pragma once

#include "solve/newton/chords.hpp"
#include "solve/newton/models/chooser.hpp"
#include "solve/problem/certificate.hpp"

namespace glmamp {

// The envelopes at z + step u and at x + step v. A row's is taken before its weight, which u leaves out too.
struct Smoothing {
  double step = 0;  // 0 for the problem's own objective
  Vector u, v;
};

class Descent {
 public:
  // Starts with no columns.
  Descent(const Problem& whole, Vector z, Smoothing smoothing = {});

  // `columns` are the present ones at the positions `kept`, followed by new ones; `x` is a point of the whole problem.
  void set_columns(Indices columns, Indices kept, const Vector& x, const Vector* c);
  void set_smoothing(Smoothing smoothing);

  // Damping is the same in all directions, and so holds back the flat ones of nearly collinear columns.
  void weaken_damping();
  // Returns false if no step lowers the objective.
  bool step(double accuracy);

  const Problem& problem() const { return part_; }
  const Smoothing& smoothing() const { return smoothing_; }
  const Vector& x() const { return x_; }
  const Vector& z() const { return z_; }
  const Vector& scores() const { return rows_.first; }
  // X'u, computed when first needed. A caller who has it for about the same scores can save that pass.
  const Vector& correlations();
  void offer_correlations(const Vector& u, Vector c);
  const Vector& penalty_gradient() const { return columns_.first; }

  // A bound on twice the gain that was left before the last step; infinite if the model cannot vouch for one.
  double trusted_decrement() const { return trusted_decrement_; }
  // Whether each digit of a step's accuracy costs as much as the first.
  bool pays_by_the_digit() const { return models_.is_iterative(); }
  double step_cost() const { return models_.iteration_cost(); }
  // With no model that fits in memory, or with kinks in the penalty and as good as kinks in the loss.
  bool is_outmatched() const { return !has_model_ || (!kinks_.empty() && chord_steps_ > 10); }

  // For how many steps the Hessian has been too near singular to trust.
  Index doubtful_steps() const { return doubtful_steps_; }

  // Whether a factor in double precision has confirmed that.
  bool is_singular() const { return models_.doubt() > 1 && models_.doubt() < infinity; }
  // Whether the last step's Hessian, with no damping, was well clear of singular.
  bool has_shown_curvature() const { return has_shown_curvature_; }
  // On the way to infinity, each step moves some predictor by about 1 however small its gain.
  bool may_be_escaping() const { return may_be_escaping_; }

 private:
  struct Direction {
    Vector d;
    double limit;       // how far it can be followed
    bool changes_face;  // whether its full length moves a coordinate on to or off a kink
  };

  double mean_curvature() const;
  double useful_accuracy(double wanted) const;
  bool wants_uniform_curvature() const;
  Vector uniform_curvature() const;
  Vector chord_curvature();
  double share_in_bend() const;
  bool uses_chords() const;
  void evaluate(const Vector& x, const Vector& z);
  double kink_slope(const Vector& x, const Vector& d, bool arriving) const;
  Direction classify(Vector d) const;
  Direction conjugate(Direction plain, const Vector& gradient, double decrement);
  double search(const Direction& direction, const Vector& dz, const Vector& target, double initial_slope);
  void watch_for_escape(const Vector& dz, double decrement);
  double least_damping(const Vector& gradient) const;
  void adapt_damping(double length, double decrement, const Vector& d);

  const Problem& whole_;
  Problem part_;
  Smoothing smoothing_;
  std::vector<ElasticNet> kinks_;                            // the penalty without its ridge; empty if that is smooth
  ModelChooser models_{part_.design, !whole_.may_escape()};  // only an exact step can rule out an escape

  Vector x_, z_;
  std::optional<Vector> c_;
  mutable std::optional<double> mean_curvature_;
  Derivatives rows_, columns_;
  double natural_step_;  // the ratio of distances to scores at the start
  Chords row_chords_, column_chords_;
  double largest_size_ = 0;  // of x and z, since z was last computed afresh
  double damping_ = 0, damping_gain_ = 0.01;
  Index chord_steps_ = 0, doubtful_steps_ = 0;  // in a row

  Vector last_direction_, last_gradient_;
  double last_decrement_ = 0;
  double contraction_ = 1;
  double trusted_decrement_ = infinity;
  Index steps_ = 0, slow_steps_ = 0;
  bool has_model_ = true, has_shown_curvature_ = false, may_be_escaping_ = false;
};

}  // namespace glmamp
