#include "ownership/marks.hpp"

#include <fmt/format.h>

#include "base/core/names.hpp"
#include "base/system/file.hpp"
#include "imaging/codec/digest.hpp"
#include "imaging/codec/png_file.hpp"
#include "imaging/codec/png_notes.hpp"

namespace gridcast::internal {
namespace {

/// In the order of Purpose.
constexpr Names<6> kPngPurposes{"golden", "result", "difference", "image", "output", "texture"};

/// A text chunk cannot hold every name, so it holds a digest.
std::string chunkOf(const Mark& mark) {
  std::string chunk;
  png::appendChunk(
      chunk, "tEXt",
      fmt::format("gridcast{}{} v1 {}", '\0', kPngPurposes[static_cast<std::size_t>(mark.purpose)],
                  digestOf(mark.name)));
  return chunk;
}

bool isOfPng(Purpose purpose) { return static_cast<std::size_t>(purpose) < kPngPurposes.size(); }

bool holds(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

}  // namespace

std::string withMark(std::string start, const Mark& mark) {
  if (isOfPng(mark.purpose)) start.insert(png::kHeaderEnd, chunkOf(mark));
  return start;
}

std::string withoutMark(std::string png) { return withoutPlainText(std::move(png), "gridcast"); }

bool hasMark(const fs::path& file, const Mark& mark) {
  switch (mark.purpose) {
    case Purpose::Frame: return holds(readEnd(file, 64), kFrameStampStart);
    case Purpose::ReportPage: return holds(readStart(file, 1024), "<title>gridcast report</title>");
    case Purpose::Summary: return readStart(file, kSummaryStart.size()) == kSummaryStart;
    case Purpose::PictureList:
      return readStart(file, kPictureListStart.size()) == kPictureListStart;
    case Purpose::Junit: return holds(readStart(file, 128), R"(<testsuites name="gridcast")");
    case Purpose::ResultsJson: {
      const std::string start = readStart(file, 40);
      return start.starts_with(R"({"version": )") &&
             (holds(start, R"(, "cases": [)") || holds(start, R"(, "orphan_pictures")"));
    }
    default: {
      const std::string chunk = chunkOf(mark);
      return readStart(file, png::kHeaderEnd + chunk.size()).ends_with(chunk);
    }
  }
}

std::optional<Purpose> purposeOfPng(const fs::path& file) {
  constexpr std::size_t kChunkContent = png::kHeaderEnd + 8;
  const std::string start = readStart(file, kChunkContent + 32);
  for (std::size_t i = 0; i < kPngPurposes.size(); ++i) {
    if (start.find(fmt::format("gridcast{}{} v1 ", '\0', kPngPurposes[i])) == kChunkContent)
      return static_cast<Purpose>(i);
  }
  return std::nullopt;
}

}  // namespace gridcast::internal
