#include "base/json/writer.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

namespace gridcast::internal {

Json::Json(double value) : text_(std::isfinite(value) ? fmt::format("{}", value + 0.0) : "null") {}

Json::Json(std::string_view text)
    : text_(nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)) {}

Json Json::verbatim(std::string text) {
  Json json;
  json.text_ = std::move(text);
  return json;
}

Json Json::list(const std::vector<Json>& items) {
  Json json = verbatim("[]");
  for (const Json& item : items) json.push(item);
  return json;
}

Json Json::object(std::initializer_list<std::pair<std::string_view, Json>> members) {
  Json json = verbatim("{}");
  for (const auto& [key, value] : members) json.add(key, value);
  return json;
}

Json& Json::insert(std::string_view text) {
  const char bracket = text_.back();
  text_.pop_back();
  text_.append(text_.size() > 1 ? ", " : "").append(text).push_back(bracket);
  return *this;
}

}  // namespace gridcast::internal
