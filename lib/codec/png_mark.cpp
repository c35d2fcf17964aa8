#include "codec/png_mark.hpp"

#include <fmt/format.h>

#include "codec/digest.hpp"
#include "codec/png_file.hpp"
#include "codec/png_notes.hpp"

namespace gridcast::internal {
namespace {

/// It follows the header, so the first bytes of a file tell. A text chunk cannot hold every name,
/// so it holds a digest.
std::string chunkOf(const PngMark& mark) {
  constexpr Names<4> kRoles{"golden", "result", "difference", "image"};
  std::string chunk;
  png::appendChunk(chunk, "tEXt",
                   fmt::format("gridcast{}{} v1 {}", '\0',
                               kRoles[static_cast<std::size_t>(mark.role)], digestOf(mark.name)));
  return chunk;
}

}  // namespace

std::string withMark(std::string png, const PngMark& mark) {
  png.insert(png::kHeaderEnd, chunkOf(mark));
  return png;
}

std::string withoutMark(std::string_view png) { return withoutPlainText(png, "gridcast"); }

bool hasMark(const fs::path& path, const PngMark& mark) {
  const std::string chunk = chunkOf(mark);
  return readStart(path, png::kHeaderEnd + chunk.size()).ends_with(chunk);
}

bool hasMarkOfRole(const fs::path& path, PngMark::Role role) {
  constexpr std::size_t kDigestAndChecksum = 16 + 4;
  std::string start = chunkOf({role, ""});
  start.resize(start.size() - kDigestAndChecksum);
  return readStart(path, png::kHeaderEnd + start.size()).ends_with(start);
}

}  // namespace gridcast::internal
