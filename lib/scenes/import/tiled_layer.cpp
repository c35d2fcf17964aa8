#include "scenes/import/tiled_layer.hpp"

#include <fmt/format.h>
#include <zstd.h>

#include <algorithm>
#include <cstring>

#include "base/core/base64.hpp"
#include "imaging/codec/zlib.hpp"

namespace gridcast::internal {
namespace {

enum class Compression { None, Zlib, Gzip, Zstd };
constexpr Names<4> namesOf(Compression /*tag*/) { return {"", "zlib", "gzip", "zstd"}; }

/// Whether `packed` is exactly `size` bytes. Nothing is ever inflated beyond that.
bool unpack(Compression compression, std::string_view packed, void* out, std::size_t size) {
  if (compression == Compression::None) {
    if (packed.size() == size) std::memcpy(out, packed.data(), size);
    return packed.size() == size;
  }
  if (compression == Compression::Zstd)
    return ZSTD_decompress(out, size, packed.data(), packed.size()) == size;
  const Wrapping wrapping = compression == Compression::Zlib ? Wrapping::Zlib : Wrapping::Gzip;
  return inflateStream(packed, wrapping, {static_cast<std::uint8_t*>(out), size}) == size;
}

std::vector<Gid> fromBase64(const Node& data, const Node& layer, std::size_t count) {
  const auto packed = decodeBase64(data.text());
  if (!packed) data.expected("base64");
  std::vector<Gid> gids(count);
  if (!unpack(layer["compression"].name<Compression>(Compression::None), *packed, gids.data(),
              count * sizeof(Gid))) {
    data.fail(
        fmt::format("the data is damaged, or does not hold exactly {} tiles, which is the limit "
                    "that the layer's size sets",
                    count));
  }
  return gids;
}

std::vector<Gid> fromCsv(const Node& data) {
  std::vector<Gid> gids;
  for (std::string_view rest = trimmed(data.text("a list of tile ids")); !rest.empty();) {
    const std::string_view field = rest.substr(0, rest.find(','));
    const auto gid = parseNumber<Gid>(trimmed(field));
    if (!gid)
      data.fail(fmt::format("found {} as tile {}; expected a tile id", inQuotes(trimmed(field)),
                            gids.size()));
    gids.push_back(*gid);
    rest.remove_prefix(std::min(rest.size(), field.size() + 1));
  }
  return gids;
}

std::vector<Gid> fromList(const Node& data) {
  std::vector<Gid> gids;
  for (const std::int64_t id : data.integers("a list of tile ids")) {
    if (id < 0 || id > UINT32_MAX) data.at(gids.size()).expected("a tile id");
    gids.push_back(static_cast<Gid>(id));
  }
  return gids;
}

Rect areaOf(const Node& holder) {
  constexpr int kFarthest = 1 << 29;
  return {
      holder["x"].integer(-kFarthest, kFarthest, 0), holder["y"].integer(-kFarthest, kFarthest, 0),
      holder["width"].integer(1, limits::kMapSide), holder["height"].integer(1, limits::kMapSide)};
}

}  // namespace

std::vector<TileChunk> readTileLayer(const Node& layer) {
  const Node data = layer["data"];
  const bool isBlank =
      !data || (data.isText() ? trimmed(data.text()).empty() : data.length("tile data") == 0);
  const std::vector<Node> holders = layer["chunks"] ? layer["chunks"].items("a list of chunks")
                                    : isBlank       ? std::vector<Node>{}
                                                    : std::vector{layer};
  const bool isBase64 = layer["encoding"] && layer["encoding"].text() == "base64";
  std::vector<TileChunk> chunks;
  std::size_t total = 0;
  for (const Node& holder : holders) {
    const Rect area = areaOf(holder);
    const std::size_t count = Size{area.width, area.height}.area();
    total += count;
    if (total > 2 * Size{limits::kMapSide, limits::kMapSide}.area()) {
      holder.fail(fmt::format("the chunks hold more than a map at the limit of {} cells a side",
                              limits::kMapSide));
    }
    const Node tiles = holder["data"];
    chunks.push_back({area, tiles.isList() ? fromList(tiles)
                            : isBase64     ? fromBase64(tiles, layer, count)
                                           : fromCsv(tiles)});
    if (chunks.back().gids.size() != count) {
      tiles.fail(fmt::format("found {} tiles; expected {} x {}", chunks.back().gids.size(),
                             area.width, area.height));
    }
  }
  return chunks;
}

}  // namespace gridcast::internal
