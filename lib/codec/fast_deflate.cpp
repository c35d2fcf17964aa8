#include "codec/fast_deflate.hpp"

#include <isa-l/igzip_lib.h>

namespace gridcast::internal {

FastDeflate::FastDeflate() : stream_(sizeof(isal_zstream)), tokens_(ISAL_DEF_LVL1_LARGE) {}

std::size_t FastDeflate::compress(std::span<std::uint8_t> in, std::span<std::uint8_t> out,
                                  Framing framing) {
  isal_zstream& stream = *stream_.as<isal_zstream>();
  stream = {};  // ISA-L reads a part that it does not set up, and its choice of matches would vary.
  isal_deflate_stateless_init(&stream);
  stream.level = 1;
  stream.level_buf = tokens_.data();
  stream.level_buf_size = static_cast<std::uint32_t>(tokens_.size());
  stream.next_in = in.data();
  stream.avail_in = static_cast<std::uint32_t>(in.size());
  stream.next_out = out.data();
  stream.avail_out = static_cast<std::uint32_t>(out.size());
  stream.gzip_flag = framing == Framing::Zlib ? IGZIP_ZLIB : IGZIP_DEFLATE;
  stream.end_of_stream = framing == Framing::Piece ? 0 : 1;
  stream.flush = framing == Framing::Piece ? FULL_FLUSH : NO_FLUSH;
  return isal_deflate_stateless(&stream) == COMP_OK ? stream.total_out : 0;
}

}  // namespace gridcast::internal
