// The values of a handle's options, each checked against its table as it is set.
#pragma once

#include <map>
#include <string>
#include <variant>
#include <vector>

#include "api/table.hpp"
#include "core/basics.hpp"

namespace glmamp::api {

using Value = std::variant<double, std::string, std::vector<double>>;

// Throws unless every value lies in the interval, such as "[0, inf)". Positions count from 1.
void check_values(std::string_view name, In values, std::string_view range);

class Options {
 public:
  explicit Options(Table table) : table_(table) {}

  // A number also sets a vector, to that one element.
  void set_number(std::string_view name, double value);
  void set_text(std::string_view name, std::string_view text);
  void set_vector(std::string_view name, In values);
  void unset(std::string_view name);

  bool given(std::string_view name) const { return values_.contains(name); }
  // These fall back on the table's default. With none, a number is NaN and a vector is empty.
  double number(std::string_view name) const;
  bool flag(std::string_view name) const { return number(name) != 0; }
  std::string_view text(std::string_view name) const;
  In vector(std::string_view name) const;

  // Throws if any of these is given and does not apply. `reason` continues "the option ... has no effect".
  void refuse_unless(bool applies, std::initializer_list<std::string_view> names, std::string_view reason) const;

 private:
  Table table_;
  std::map<std::string_view, Value> values_;
};

}  // namespace glmamp::api
