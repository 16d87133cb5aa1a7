// Prints the coverage tables of docs/inference.md. Arguments keep only the rows of one loss, or the debiased ones, and
// of one noise.
#include <cstdio>

#include "../tests/infer/simulation.hpp"

using namespace simulation;

namespace {

constexpr const char* designs[] = {"gaussian", "correlated", "0/1/2"};

// The range of a percentage over the designs.
std::string range(const std::vector<Study>& studies, Tally Study::* tally, double (Tally::*measure)() const) {
  const auto value = [&](const Study& study) { return ((study.*tally).*measure)(); };
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%.1f-%.1f", value(*std::ranges::min_element(studies, {}, value)),
                value(*std::ranges::max_element(studies, {}, value)));
  return text.data();
}

void unpenalised_row(Setting setting, double ratio) {
  setting.rows = ratio < 0.05 ? 1000 : 600;
  setting.columns = static_cast<int>(std::lround(ratio * setting.rows));
  std::vector<Study> studies;
  for (const char* design : designs) {
    setting.design = design;
    studies.emplace_back(setting, std::max(12000 / setting.columns, 100));
  }
  const std::string label =
      setting.signal > 0 ? "signal " + std::to_string(std::lround(setting.signal)) : setting.noise;
  std::printf("| %s | %s | %g | %s | %s | %s | %s |\n", setting.loss.c_str(),
              setting.loss == "poisson" ? "" : label.c_str(), ratio,
              range(studies, &Study::corrected, &Tally::coverage).c_str(),
              range(studies, &Study::corrected, &Tally::size).c_str(),
              range(studies, &Study::classical, &Tally::coverage).c_str(),
              range(studies, &Study::classical, &Tally::size).c_str());
  std::fflush(stdout);
}

void debiased_row(const char* loss, const char* noise, double lambda, double alpha) {
  std::vector<Study> studies;
  for (const char* design : {"gaussian", "0/1/2"}) {
    studies.emplace_back(Setting{loss, 300, 600, design, noise, 0.02}, 40,
                         [&](Fit& fit) { fit.set("lambda", lambda).set("alpha", alpha); });
  }
  std::printf("| debiased %s | %s | %g | %g | %s | %s | %s |\n", loss, noise, lambda, alpha,
              range(studies, &Study::corrected, &Tally::coverage).c_str(),
              range(studies, &Study::corrected, &Tally::size).c_str(),
              range(studies, &Study::corrected, &Tally::withheld).c_str());
}

}  // namespace

int main(int count, char** arguments) {
  const auto rows = [&](const Setting& setting, std::initializer_list<double> ratios) {
    if (count > 1 && !setting.loss.starts_with(arguments[1])) return;
    if (count > 2 && setting.noise != arguments[2]) return;
    for (const double ratio : ratios) unpenalised_row(setting, ratio);
  };
  for (const char* loss : {"square", "huber", "logcosh", "absolute", "quantile"}) {
    for (const char* noise : {"normal", "t3"}) rows({loss, 0, 0, "", noise}, {0.01, 0.2, 0.5});
  }
  rows({"huber", 0, 0, "", "cauchy"}, {0.5});
  rows({"quantile", 0, 0, "", "cauchy"}, {0.01, 0.2, 0.5});
  rows({"poisson", 0, 0}, {0.01, 0.2, 0.5});
  rows({"logistic", 0, 0, "", "", 0.5, 2}, {0.01, 0.1, 0.2});
  rows({"logistic", 0, 0, "", "", 0.5, 1}, {0.3});
  if (count > 1 && std::string_view(arguments[1]) != "debiased") return 0;
  debiased_row("square", "normal", 0.15, 1);
  debiased_row("square", "t3", 0.3, 0.5);
  debiased_row("square", "normal", 1, 0);
  debiased_row("huber", "t3", 0.1, 1);
  debiased_row("absolute", "t3", 0.08, 1);
  debiased_row("logistic", "", 0.04, 1);
  debiased_row("poisson", "", 0.1, 1);
}
