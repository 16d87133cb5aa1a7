#include "api/options.hpp"

#include <charconv>
#include <cmath>

#include "core/error.hpp"

namespace glmamp::api {
namespace {

double parse(std::string_view text) {
  double value = not_a_number;
  std::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

class Interval {
 public:
  explicit Interval(std::string_view range)
      : low_(parse(range.substr(1))),
        high_(parse(range.substr(range.find(' ') + 1))),
        has_low_(range.front() == '['),
        has_high_(range.back() == ']') {}

  bool contains(double x) const { return (has_low_ ? x >= low_ : x > low_) && (has_high_ ? x <= high_ : x < high_); }

 private:
  double low_, high_;
  bool has_low_, has_high_;
};

std::string rule(std::string_view range) { return range == "(-inf, inf)" ? "be finite" : concat("lie in ", range); }

void require_type(const Entry& entry, bool matches, const char* given) {
  require(matches, "the option ", entry.name, " has type ", type_name(entry.type), ", but was given ", given);
}

}  // namespace

void check_values(std::string_view name, In values, std::string_view range) {
  const Interval interval(range);
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!interval.contains(values[i])) {
      fail(name, " is ", values[i], " at position ", i + 1, ", but must ", rule(range));
    }
  }
}

void Options::set_number(std::string_view name, double value) {
  const Entry& entry = find(table_, name, "option");
  if (entry.type == Type::vector) return set_vector(name, {&value, 1});
  require_type(entry, entry.type != Type::text, "a number");
  if (!Interval(entry.range).contains(value)) fail(name, " is ", value, ", but must ", rule(entry.range));
  require(entry.type == Type::number || value == std::floor(value), name, " is ", value, ", but must be whole");
  values_[entry.name] = value;
}

void Options::set_text(std::string_view name, std::string_view text) {
  const Entry& entry = find(table_, name, "option");
  require_type(entry, entry.type == Type::text, "text");
  const std::string choices = std::string("|").append(entry.range).append("|");
  const auto is_listed = [&](std::string_view choice) {
    return choices.contains(std::string("|").append(choice).append("|"));
  };
  if (!is_listed(text) || text.contains('|')) {
    const std::string_view ours = our_spelling(text);
    fail(name, " is \"", text, "\", but must be one of ", entry.range,
         is_listed(ours) ? concat("; glmamp's is ", ours) : "");
  }
  values_[entry.name] = std::string(text);
}

void Options::set_vector(std::string_view name, In values) {
  const Entry& entry = find(table_, name, "option");
  require_type(entry, entry.type == Type::vector, "a vector");
  require(!values.empty(), name, " is empty");
  check_values(name, values, entry.range);
  values_[entry.name] = std::vector<double>(values.begin(), values.end());
}

void Options::unset(std::string_view name) { values_.erase(find(table_, name, "option").name); }

double Options::number(std::string_view name) const {
  return given(name) ? std::get<double>(values_.at(name)) : parse(find(table_, name, "option").fallback);
}

std::string_view Options::text(std::string_view name) const {
  if (given(name)) return std::get<std::string>(values_.at(name));
  return find(table_, name, "option").fallback;
}

In Options::vector(std::string_view name) const {
  return given(name) ? In(std::get<std::vector<double>>(values_.at(name))) : In();
}

void Options::refuse_unless(bool applies, std::initializer_list<std::string_view> names,
                            std::string_view reason) const {
  for (const std::string_view name : names)
    require(applies || !given(name), "the option ", name, " has no effect ", reason);
}

}  // namespace glmamp::api
