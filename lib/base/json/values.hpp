#pragma once

#include <filesystem>

#include "base/core/raster.hpp"
#include "base/core/vec2.hpp"
#include "base/json/writer.hpp"

namespace gridcast::internal {

inline Json toJson(const std::vector<std::filesystem::path>& names) {
  Json list = Json::list();
  for (const auto& name : names) list.push(textOf(name));
  return list;
}
inline Json toJson(Cell cell) { return Json::list({cell.x, cell.y}); }
inline Json toJson(Vec2 point) { return Json::list({point.x, point.y}); }
inline Json toJson(Size size) { return Json::list({size.width, size.height}); }
inline Json toJson(Rect area) { return Json::list({area.x, area.y, area.width, area.height}); }

}  // namespace gridcast::internal
