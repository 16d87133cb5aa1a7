#include "theory/sweep/penalty_step.hpp"

#include "theory/integrals/prox_rule.hpp"

namespace glmamp::theory {
namespace {

// On one of the prior's components, a function of the argument h = gain * truth + N(0, blur) is
// mean + slope * (h - E h) + a wiggle that is uncorrelated with h and the truth.
struct Piece {
  double mean, slope, wiggle;
};

// Splits such a function into a multiple of the truth and a remainder, as sums of squares.
template <class PieceOf>
Overlaps project(const Mixture& prior, const Message& x1, const PieceOf& piece_of) {
  Overlaps result{.rho = mean_square(prior)};
  for (std::size_t k = 0; k < prior.size(); ++k) {
    const auto [weight, mean, variance] = prior[k];
    const Piece piece = piece_of(k);
    result.gain += weight * (piece.mean * mean + piece.slope * x1.gain() * variance) / result.rho;
  }
  for (std::size_t k = 0; k < prior.size(); ++k) {
    const auto [weight, mean, variance] = prior[k];
    const Piece piece = piece_of(k);
    result.remainder +=
        weight * (square(piece.mean - result.gain * mean) + square(piece.slope * x1.gain() - result.gain) * variance +
                  square(piece.slope) * x1.blur() + piece.wiggle);
  }
  return result;
}

}  // namespace

PenaltyStep penalty_step(const Term& penalty, const Mixture& prior, const Message& x1, bool with_value) {
  const double step = x1.step();
  PenaltyStep result{};
  Steepness overall;
  double support = 0;
  double null = 0;
  std::vector<Moments> parts;
  for (const auto& [weight, mean, variance] : prior) {
    const Moments& part = parts.emplace_back(
        gaussian_moments({penalty, 0, step}, x1.gain() * mean, square(x1.gain()) * variance + x1.blur(), with_value));
    overall.slope += weight * part.slope;
    overall.curvature += weight * part.curvature;
    result.value += weight * part.value;
    const bool is_null = mean == 0 && variance == 0;
    (is_null ? null : support) += weight;
    (is_null ? result.false_positive_rate : result.true_positive_rate) += weight * part.nonzero;
  }
  result.nonzero = result.true_positive_rate + result.false_positive_rate;
  result.true_positive_rate /= support;
  result.false_positive_rate = null > 0 ? result.false_positive_rate / null : not_a_number;
  result.slope = overall.slope;
  result.overlaps = project(
      prior, x1, [&](std::size_t k) { return Piece{parts[k].point, parts[k].slope, parts[k].wiggle * step * step}; });

  // The reply is curvature * h - score, which has no mean slope, over the map's own.
  const Overlaps reply = project(prior, x1, [&](std::size_t k) {
    const Moments& part = parts[k];
    const double centre = x1.gain() * prior[k].mean;
    return Piece{
        overall.slope < 0.5 ? (part.point - overall.slope * centre) / step : overall.curvature * centre - part.score,
        overall.curvature_above({part.slope, part.curvature}, step), part.wiggle};
  });
  // An estimate that never moves would reply with infinite precision.
  const double slope = std::max(overall.slope, 1e-60 * std::min(1.0, x1.Q / (x1.Q + penalty.net.l2)));
  result.reply = {overall.curvature / slope, reply.gain / slope, reply.remainder / slope / slope};
  return result;
}

}  // namespace glmamp::theory
