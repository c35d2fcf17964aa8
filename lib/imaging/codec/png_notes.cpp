#include "imaging/codec/png_notes.hpp"

#include "imaging/codec/file_facts.hpp"
#include "imaging/codec/png_file.hpp"
#include "imaging/codec/zlib.hpp"

namespace gridcast::internal {
namespace {

/// Ancillary, private, and safe to copy.
constexpr std::string_view kAttachmentType = "gcAt";

struct FoundChunk {
  std::size_t start;
  std::string_view content;
};

std::optional<FoundChunk> findChunk(std::string_view file, std::string_view type,
                                    std::string_view start) {
  if (!file.starts_with(png::kSignature)) return std::nullopt;
  for (std::size_t at = png::kSignature.size(); at + png::kChunkOverhead <= file.size();) {
    const std::size_t length = numberAt(file, at, 4, std::endian::big);
    const std::string_view content = file.substr(at + 8, length);
    if (file.substr(at + 4, 4) == type && content.starts_with(start))
      return FoundChunk{at, content};
    at += png::kChunkOverhead + length;
  }
  return std::nullopt;
}

std::string withoutChunk(std::string file, std::string_view type, std::string_view start) {
  if (const auto chunk = findChunk(file, type, start))
    file.erase(chunk->start, png::kChunkOverhead + chunk->content.size());
  return file;
}

/// The keyword ends in a zero, and another says that deflate follows.
std::string leadOf(std::string_view keyword) { return std::string(keyword).append(2, '\0'); }

}  // namespace

std::string withText(std::string png, std::string_view keyword, std::string_view text) {
  Buffer packed(2 * text.size() + 64);
  packed.reset(deflateStream(text, DeflateLevel::Tight, {packed.data(), packed.size()}).value());
  std::string chunk;
  png::appendChunk(chunk, "zTXt", leadOf(keyword).append(packed.view()));
  png.insert(png::kHeaderEnd, chunk);
  return png;
}

std::optional<std::string> readText(std::string_view png, std::string_view keyword) {
  const std::string lead = leadOf(keyword);
  const auto chunk = findChunk(png, "zTXt", lead);
  if (!chunk) return std::nullopt;
  constexpr std::size_t kLongestText = 1'000'000;
  Buffer text(kLongestText);
  const auto size =
      inflateStream(chunk->content.substr(lead.size()), Wrapping::Zlib, {text.data(), text.size()});
  return size ? std::optional(std::string(text.view().substr(0, *size))) : std::nullopt;
}

std::string withAttachment(std::string png, std::string_view file) {
  png.resize(png.size() - png::kChunkOverhead);
  png::appendChunk(png, kAttachmentType, file);
  png::appendChunk(png, "IEND", "");
  return png;
}

std::optional<std::string_view> readAttachment(std::string_view png) {
  const auto chunk = findChunk(png, kAttachmentType, "");
  return chunk ? std::optional(chunk->content) : std::nullopt;
}

std::string withoutAttachment(std::string png) {
  return withoutChunk(std::move(png), kAttachmentType, "");
}

std::string withoutPlainText(std::string png, std::string_view keyword) {
  return withoutChunk(std::move(png), "tEXt", std::string(keyword) + '\0');
}

}  // namespace gridcast::internal
