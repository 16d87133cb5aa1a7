// Every row of the tables in tests/reference, which come from an independent implementation.
#include <fstream>
#include <sstream>

#include "theory/handles.hpp"

namespace {

using namespace support;

std::vector<std::string> split(const std::string& line, char separator) {
  std::vector<std::string> fields;
  std::istringstream stream(line);
  for (std::string field; std::getline(stream, field, separator);) fields.push_back(field);
  return fields;
}

struct Row {
  std::string line;
  std::map<std::string, std::string> text;
  double operator[](const std::string& column) const { return std::stod(text.at(column)); }
};

std::vector<Row> read(const std::string& name, std::size_t count) {
  std::ifstream file(GLMAMP_TESTS_DIR "/reference/" + name);
  std::vector<std::string> columns;
  std::vector<Row> rows;
  for (std::string line; std::getline(file, line);) {
    std::erase(line, '\r');
    const std::vector<std::string> fields = split(line, ',');
    if (columns.empty()) {
      columns = fields;
      continue;
    }
    rows.push_back({line, {}});
    for (std::size_t k = 0; k < fields.size(); ++k) rows.back().text[columns[k]] = fields[k];
  }
  EXPECT_EQ(rows.size(), count);
  return rows;
}

// `results` maps each column of the tables to its result.
template <class Handle>
void compare(Handle& handle, const Row& row, const std::map<std::string, std::string>& results) {
  for (const auto& [column, result] : results) {
    if (!row.text.contains(column)) continue;
    EXPECT_TRUE(close(handle[result], row[column])) << column << " in " << row.line.substr(0, 90);
  }
}

Evolution evolution_of(const Row& row) {
  const std::map<std::string, std::string> spectra{{"marchenko_pastur", "gaussian"},
                                                   {"row_orthogonal", "orthogonal"},
                                                   {"squared_uniform", "uniform"},
                                                   {"empirical", "empirical"}};
  const std::string& teacher = row.text.at("teacher");
  Evolution evolution({{"ratio", row["alpha"]},
                       {"loss", row.text.at("loss")},
                       {"l1", row["lambda1"]},
                       {"l2", row["lambda2"]},
                       {"spectrum", spectra.at(row.text.at("spectrum"))},
                       {"spectrum_scale", row["eigenvalue_scale"]},
                       {"teacher", teacher == "noisy_sign" ? "sign" : teacher},
                       {"noise_variance", row["teacher_noise_variance"]},
                       {"density", row["prior_nonzero_fraction"]},
                       {"variance", row["prior_nonzero_variance"]}});
  if (row["huber_threshold"] > 0) evolution.set({{"threshold", row["huber_threshold"]}});
  Numbers eigenvalues;
  for (const std::string& field : split(row.text.at("bulk_eigenvalues"), ';')) eigenvalues.push_back(std::stod(field));
  if (!eigenvalues.empty()) evolution.set({{"eigenvalues", eigenvalues}});
  return evolution;
}

void compare(Evolution& evolution, const Row& row) {
  std::map<std::string, std::string> results{{"angle_rad", "angle"},
                                             {"nonzero_fraction", "nonzero"},
                                             {"objective_per_coordinate", "free_energy"},
                                             {"loss_per_sample", "training_loss"},
                                             {"generalisation_error", "test_error"}};
  for (const char* name : {"rho_x", "rho_z", "m_x", "q_x", "chi_x", "m_z", "q_z", "chi_z", "mse"}) results[name] = name;
  for (const std::string part : {"Q", "m", "chi"}) {
    for (const char* message : {"1x", "2x", "1z", "2z"}) results[part + "_hat_" + message] = part + message;
  }
  compare(evolution, row, results);
}

Robust robust_of(const Row& row) {
  const std::string& loss = row.text.at("loss");
  const std::string& noise = row.text.at("noise");
  Robust robust({{"ratio", row["delta"]}, {"loss", loss}, {"noise", noise}, {"noise_scale", row["noise_scale"]}});
  if (row["loss_parameter"] > 0) robust.set({{loss == "quantile" ? "tau" : "threshold", row["loss_parameter"]}});
  if (noise == "student") robust.set({{"noise_df", row["student_dof"]}});
  if (noise == "contaminated") {
    for (const char* name : {"outlier_fraction", "outlier_location", "outlier_sd"}) robust.set({{name, row[name]}});
  }
  return robust;
}

void compare(Robust& robust, const Row& row) {
  std::map<std::string, std::string> results{{"tau_squared", "extra_variance"}};
  for (const char* name : {"b", "mse", "rmse", "mae", "fisher_information", "mse_lower_bound"}) results[name] = name;
  compare(robust, row, results);
}

TEST(Reference, FixedPoints) {
  for (const Row& row : read("glm_state_evolution.csv", 72)) compare(evolution_of(row).run(), row);
}

TEST(Reference, Trajectories) {
  Evolution evolution;
  for (const Row& row : read("glm_trajectory.csv", 24)) {
    if (row["t"] == 0) evolution = evolution_of(row);
    compare(evolution.call(glmamp_evolution_step), row);
    EXPECT_EQ(evolution["iterations"], row["t"] + 1);
  }
}

TEST(Reference, RobustFixedPoints) {
  for (const Row& row : read("robust_state_evolution.csv", 27)) compare(robust_of(row).run(), row);
}

TEST(Reference, RobustTrajectories) {
  Robust robust;
  for (const Row& row : read("robust_trajectory.csv", 24)) {
    if (row["t"] == 0) robust = robust_of(row).set({{"start", row["tau_squared"]}});
    compare(robust.call(glmamp_robust_evolution_step), row);
  }
}

}  // namespace
