#include "base/json/node.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "base/core/text.hpp"
#include "base/json/parser.hpp"

namespace gridcast::internal {
namespace {

using nlohmann::json;

std::string describe(const json& value) {
  if (value.is_object()) return "an object";
  if (value.is_array())
    return "a list of " + counted(static_cast<std::int64_t>(value.size()), "item");
  if (!value.is_string()) return value.dump();
  const auto& text = value.get_ref<const std::string&>();
  if (parseNumber<double>(trimmed(text))) return inQuotes(text) + ", a number in quotes";
  if (parseNumber<double>(replaceAll(text, ",", ".")))
    return inQuotes(text) + ", which has a decimal comma and is taken for text";
  return inQuotes(text);
}

/// 640 and 640.0 are both whole.
std::optional<std::int64_t> wholeNumber(const json& value) {
  if (!value.is_number()) return std::nullopt;
  const auto number = value.get<double>();
  if (number != std::floor(number) || std::abs(number) > 0x1p53) return std::nullopt;
  return static_cast<std::int64_t>(number);
}

}  // namespace

bool Range::contains(double value) const {
  return (low == End::Included ? value >= least : value > least) &&
         (high == End::Included ? value <= most : value < most);
}

std::string Range::toString() const {
  if (low == End::Included && high == End::Included)
    return fmt::format("a number from {:g} to {:g}", least, most);
  return fmt::format("a number {} {:g} and {} {:g}", low == End::Included ? "at least" : "above",
                     least, high == End::Included ? "at most" : "below", most);
}

Node::operator bool() const { return value_ != nullptr && !value_->is_null(); }
bool Node::isNumber() const { return value_ != nullptr && value_->is_number(); }
bool Node::isText() const { return value_ != nullptr && value_->is_string(); }
bool Node::isList() const { return value_ != nullptr && value_->is_array(); }
bool Node::isObject() const { return value_ != nullptr && value_->is_object(); }

Node Node::operator[](std::string_view key) const {
  const json* member = nullptr;
  if (isObject()) {
    const auto& members = value_->get_ref<const json::object_t&>();
    if (const auto found = members.find(key); found != members.end()) member = &found->second;
  }
  return {member, *origins_, pointerTo(pointer_, key)};
}

Node Node::at(std::size_t index) const {
  return {&value_->at(index), *origins_, fmt::format("{}/{}", pointer_, index)};
}

std::size_t Node::length(std::string_view what, std::size_t least, std::size_t most) const {
  if (!isList() || value_->size() < least) expected(what);
  if (value_->size() <= most) return value_->size();
  const bool commaMaySplit =
      least == most && value_->size() <= 2 * most && value_->front().is_number();
  expected(
      fmt::format("{}{}", what, commaMaySplit ? " (a decimal comma splits a number in two)" : ""));
}

std::vector<Node> Node::items(std::string_view what, std::size_t least, std::size_t most) const {
  std::vector<Node> nodes;
  for (std::size_t i = 0, count = length(what, least, most); i < count; ++i) nodes.push_back(at(i));
  return nodes;
}

std::vector<std::string> Node::keys() const {
  std::vector<std::string> names;
  if (!*this) return names;
  if (!isObject()) expected("an object");
  for (const auto& member : value_->get_ref<const json::object_t&>()) names.push_back(member.first);
  return names;
}

void Node::allowKeys(std::span<const std::string_view> known) const {
  for (const std::string& key : keys()) {
    if (hasItem(known, key)) continue;
    std::string hint;
    if (const auto near = nearName(key, known)) {
      hint = fmt::format("; {}did you mean \"{}\"?",
                         lowerCase(key) == near ? "keys are lower case, so " : "", *near);
    }
    (*this)[key].fail(fmt::format("unknown key {}{} Allowed here: {}", inQuotes(key),
                                  hint.empty() ? "." : hint, alternatives(known)));
  }
}

std::string_view Node::oneOf(std::initializer_list<std::string_view> choices) const {
  std::string_view found;
  for (const std::string_view key : choices) {
    if (!(*this)[key]) continue;
    if (!found.empty()) {
      const std::string& other = (*this)[found].origin().file;
      const std::string merged =
          other == (*this)[key].origin().file
              ? ""
              : fmt::format(
                    R"(. "{}" comes from {}, and the two were merged; set the one that you do not want to null)",
                    found, other);
      (*this)[key].fail(fmt::format(R"(found both "{}" and "{}"; give only one of {}{})", found,
                                    key, alternatives(choices), merged));
    }
    found = key;
  }
  return found;
}

double Node::number(Range range, std::optional<double> fallback) const {
  if (!*this && fallback) return *fallback;
  if (!isNumber() || !range.contains(value_->get<double>())) expected(range.toString());
  return value_->get<double>();
}

int Node::integer(int least, int most, std::optional<int> fallback) const {
  if (!*this && fallback) return *fallback;
  const auto value = *this ? wholeNumber(*value_) : std::nullopt;
  if (!value || *value < least || *value > most) {
    expected(fmt::format("a whole number from {} to {}{}", least,
                         value > most ? "the limit of " : "", most));
  }
  return static_cast<int>(*value);
}

std::string Node::dump() const { return value_ == nullptr ? "null" : value_->dump(); }

std::uint64_t Node::bits() const {
  if (isNumber() && value_->is_number_integer()) return value_->get<std::uint64_t>();
  const auto value = *this ? wholeNumber(*value_) : std::nullopt;
  if (!value) expected("a whole number of up to 64 bits");
  return static_cast<std::uint64_t>(*value);
}

std::vector<std::int64_t> Node::integers(std::string_view what) const {
  std::vector<std::int64_t> values(length(what));
  for (std::size_t i = 0; i < values.size(); ++i) {
    const auto value = wholeNumber((*value_)[i]);
    if (!value) at(i).expected("a whole number");
    values[i] = *value;
  }
  return values;
}

bool Node::boolean(bool fallback) const {
  if (!*this) return fallback;
  if (!value_->is_boolean()) expected("true or false");
  return value_->get<bool>();
}

const std::string& Node::text(std::string_view what) const {
  if (!isText()) expected(what);
  return value_->get_ref<const std::string&>();
}

Color Node::color() const {
  const auto parsed = isText() ? parseColor(text()) : std::nullopt;
  if (!parsed) expected(R"(a colour as "#rrggbb" or "#rrggbbaa")");
  return *parsed;
}

Vec2 Node::point() const {
  const auto parts = items("[x, y]", 2, 2);
  return {parts[0].number(kAnyNumber), parts[1].number(kAnyNumber)};
}

Size Node::size(int most) const {
  const auto parts = items("[width, height]", 2, 2);
  return {parts[0].integer(1, most), parts[1].integer(1, most)};
}

Rect Node::rect() const {
  const auto parts = items("[x, y, width, height]", 4, 4);
  constexpr int kMost = limits::kImageSide;
  return {parts[0].integer(0, kMost), parts[1].integer(0, kMost), parts[2].integer(1, kMost),
          parts[3].integer(1, kMost)};
}

fs::path Node::path() const {
  const std::string& name = text("the name of a file");
  if (name.empty() || name.find('\0') != std::string::npos) expected("the name of a file");
  const fs::path file = origin().folder / pathOf(name);
  return isStandardStream(file) ? "." / file : file;
}

const Origin& Node::origin() const {
  for (std::string pointer = pointer_;; pointer.erase(pointer.rfind('/'))) {
    if (const auto found = origins_->find(pointer); found != origins_->end()) return found->second;
  }
}

Location Node::location() const { return {origin().file, placeOf(origin().prefix + pointer_)}; }

void Node::fail(std::string_view cause) const { throw Error(location(), cause); }

void Node::expected(std::string_view what) const {
  fail(fmt::format("{}; expected {}", value_ == nullptr ? "missing" : "found " + describe(*value_),
                   what));
}

}  // namespace gridcast::internal
