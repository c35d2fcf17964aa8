#pragma once

#include <string>

#include "codec/image_writer.hpp"

namespace gridcast::internal {

/// Says, in a text chunk, why gridcast wrote a PNG and under what name. That is how a later run
/// knows a file to be its own. A copy under another name is not.
struct PngMark {
  enum class Role { Golden, Result, Difference, FromLibrary };
  Role role;
  std::string name;
};

/// Puts the mark into an encoded PNG.
std::string withMark(std::string png, const PngMark& mark);
std::string withoutMark(std::string_view png);

/// False too if the file is missing or cannot be read.
bool hasMark(const fs::path& path, const PngMark& mark);

/// The same for a mark with any name.
bool hasMarkOfRole(const fs::path& path, PngMark::Role role);

}  // namespace gridcast::internal
