#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/system/paths.hpp"

namespace gridcast::internal {

/// Why gridcast wrote a file.
enum class Purpose {
  // A text chunk after a PNG's header says these, together with the name that the file was given.
  Golden,
  Result,
  Difference,
  LibraryImage,
  DefaultOutput,
  ImportedTexture,
  // These are written into the content, by whoever makes it.
  Frame,
  ReportPage,
  Summary,
  ResultsJson,
  PictureList,
  Junit,
};

/// What a file says of itself. A copy of a PNG under another name does not have the copy's mark.
struct Mark {
  Purpose purpose;
  std::string name;  ///< Only for the purposes of a PNG.
};

constexpr std::string_view kFrameStampStart{"gridcast\0frame v", 16};
constexpr std::string_view kSummaryStart = "### gridcast: ";
constexpr std::string_view kPictureListStart = "gridcast pictures v";

/// Puts a PNG's mark after its header. Content for any other purpose comes back as it is.
std::string withMark(std::string start, const Mark& mark);
std::string withoutMark(std::string png);

/// False too if the file is missing or cannot be read.
bool hasMark(const fs::path& file, const Mark& mark);

/// The purpose that a PNG is marked with, under whatever name.
std::optional<Purpose> purposeOfPng(const fs::path& file);

}  // namespace gridcast::internal
