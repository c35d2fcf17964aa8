#include "imaging/codec/png_file.hpp"

#include <fmt/format.h>
#include <libdeflate.h>

#include <array>
#include <bit>

#include "base/core/error.hpp"
#include "base/system/buffer.hpp"
#include "imaging/codec/file_facts.hpp"

namespace gridcast::internal::png {
namespace {

std::uint32_t bigEndian(std::string_view bytes) { return numberAt(bytes, 0, 4, std::endian::big); }

struct Chunk {
  std::string_view type;
  std::string_view content;
};

Chunk readChunk(std::string_view file, std::size_t offset) {
  const std::string_view rest = file.substr(offset);
  const std::size_t size = bigEndian(rest);
  if (rest.size() < kChunkOverhead + size) {
    throw Error(
        fmt::format("truncated PNG: the file ends inside or before the chunk at byte {}", offset));
  }
  const Chunk chunk{rest.substr(4, 4), rest.substr(8, size)};
  if (crc32(rest.substr(4, 4 + size)) != bigEndian(rest.substr(8 + size))) {
    throw Error(fmt::format("corrupt PNG: wrong checksum (CRC) in the {} chunk at byte {}",
                            chunk.type, offset));
  }
  return chunk;
}

/// 0 for a type that does not exist.
int channelsOf(ColorType type) {
  switch (type) {
    case ColorType::Grey:
    case ColorType::Palette: return 1;
    case ColorType::GreyAlpha: return 2;
    case ColorType::Rgb: return 3;
    case ColorType::Rgba: return 4;
  }
  return 0;
}

bool suits(std::string_view transparency, ColorType type) {
  if (type == ColorType::Palette) return transparency.size() <= 256;
  return transparency.size() == (type == ColorType::Grey ? 2 : type == ColorType::Rgb ? 6 : 0);
}

bool hasValidDepth(const Header& header) {
  const int least = channelsOf(header.colorType) == 1 ? 1 : 8;
  const int most = header.colorType == ColorType::Palette ? 8 : 16;
  return channelsOf(header.colorType) > 0 && header.bitDepth >= least && header.bitDepth <= most &&
         std::has_single_bit(static_cast<unsigned>(header.bitDepth));
}

}  // namespace

std::size_t Header::filteredBytes() const {
  struct InterlacePass {
    int left, top, across, down;
  };
  const auto bytesOfPass = [this](InterlacePass pass) -> std::size_t {
    const std::size_t width = (size.width - pass.left + pass.across - 1) / pass.across;
    const std::size_t height = (size.height - pass.top + pass.down - 1) / pass.down;
    return width == 0 ? 0 : height * (1 + (width * channelsOf(colorType) * bitDepth + 7) / 8);
  };
  if (!interlaced) return bytesOfPass({0, 0, 1, 1});
  constexpr std::array<InterlacePass, 7> kAdam7{{{0, 0, 8, 8},
                                                 {4, 0, 8, 8},
                                                 {0, 4, 4, 8},
                                                 {2, 0, 4, 4},
                                                 {0, 2, 2, 4},
                                                 {1, 0, 2, 2},
                                                 {0, 1, 1, 2}}};
  std::size_t total = 0;
  for (const InterlacePass pass : kAdam7) total += bytesOfPass(pass);
  return total;
}

Header readHeader(std::string_view bytes) {
  const auto [type, content] = readChunk(bytes, kSignature.size());
  if (type != "IHDR" || content.size() != 13)
    throw Error("corrupt PNG: it does not begin with IHDR");
  const Header header{checkedSize(bigEndian(content), bigEndian(content.substr(4))),
                      bytesOf(content)[8], static_cast<ColorType>(content[9]), content[12] == 1};
  if (!hasValidDepth(header) || content[10] != 0 || content[11] != 0 || bytesOf(content)[12] > 1) {
    throw Error("corrupt PNG: its header names a format that does not exist");
  }
  return header;
}

File readFile(std::string_view bytes) {
  File file{.header = readHeader(bytes)};
  for (std::size_t offset = kHeaderEnd;;) {
    const auto [type, content] = readChunk(bytes, offset);
    offset += kChunkOverhead + content.size();
    if (type == "IEND") {
      file.hasMoreFrames |= bytes.find(kSignature, offset) != std::string_view::npos;
      return file;
    }
    if (type == "IDAT") {
      file.data.push_back(content);
    } else if (type == "tRNS") {
      if (suits(content, file.header.colorType)) file.transparency = content;
    } else if (type == "eXIf") {
      file.exif = content;
    } else if (type == "fdAT") {
      file.hasMoreFrames = true;
    } else if (type == "PLTE") {
      if (content.size() > 3 * std::size_t{256} || content.size() % 3 != 0)
        throw Error("corrupt PNG: its palette has the wrong length");
      file.palette = content;
    } else if (const bool critical = (type[0] & 0x20) == 0; critical) {
      throw Error(fmt::format("unsupported PNG: it needs the unknown chunk {}", type));
    }
  }
}

std::uint32_t crc32(std::string_view bytes) {
  return libdeflate_crc32(0, bytes.data(), bytes.size());
}

void appendBigEndian(std::string& out, std::uint32_t value) {
  for (const int shift : {24, 16, 8, 0}) out += static_cast<char>(value >> shift);
}

void appendChunk(std::string& out, std::string_view type, std::string_view content) {
  appendBigEndian(out, static_cast<std::uint32_t>(content.size()));
  const std::size_t start = out.size();
  out.append(type).append(content);
  appendBigEndian(out, crc32(std::string_view(out).substr(start)));
}

void appendHeader(std::string& out, const Header& header) {
  std::string content;
  appendBigEndian(content, header.size.width);
  appendBigEndian(content, header.size.height);
  content += {static_cast<char>(header.bitDepth), static_cast<char>(header.colorType), 0, 0,
              static_cast<char>(header.interlaced)};
  out += kSignature;
  appendChunk(out, "IHDR", content);
}

}  // namespace gridcast::internal::png
