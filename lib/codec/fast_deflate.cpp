#include "codec/fast_deflate.hpp"

#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <cstddef>
#include <cstring>

namespace gridcast::internal {

FastDeflate::FastDeflate() : stream_(sizeof(isal_zstream)), tokens_(ISAL_DEF_LVL1_LARGE) {}

std::size_t FastDeflate::compress(std::span<std::uint8_t> in, std::span<std::uint8_t> out,
                                  Framing framing) {
  isal_zstream& stream = *stream_.as<isal_zstream>();
  // ISA-L does not set up every field. Its two large arrays come last, and need no clearing.
  std::memset(&stream, 0, offsetof(isal_zstream, internal_state.buffer));
  isal_deflate_init(&stream);
  stream.level = 1;
  stream.level_buf = tokens_.data();
  stream.level_buf_size = static_cast<std::uint32_t>(tokens_.size());
  stream.next_in = in.data();
  stream.next_out = out.data();
  stream.avail_out = static_cast<std::uint32_t>(out.size());
  stream.gzip_flag = framing == Framing::Zlib ? IGZIP_ZLIB : IGZIP_DEFLATE;

  // Version 2.30's assembly hashes the stream's own address as it starts, so the bytes would vary
  // from run to run. A few bytes on their own make its portable code do the start.
  const std::size_t start = std::min<std::size_t>(8, in.size() / 2);
  stream.avail_in = static_cast<std::uint32_t>(start);
  stream.flush = SYNC_FLUSH;
  if (isal_deflate(&stream) != COMP_OK || stream.avail_in > 0) return 0;

  stream.avail_in = static_cast<std::uint32_t>(in.size() - start);
  stream.end_of_stream = framing == Framing::Piece ? 0 : 1;
  stream.flush = framing == Framing::Piece ? FULL_FLUSH : NO_FLUSH;
  const isal_zstate_state whole = framing == Framing::Piece ? ZSTATE_NEW_HDR : ZSTATE_END;
  const bool isWhole = isal_deflate(&stream) == COMP_OK && stream.avail_in == 0 &&
                       stream.avail_out > 0 && stream.internal_state.state == whole;
  return isWhole ? stream.total_out : 0;
}

}  // namespace gridcast::internal
