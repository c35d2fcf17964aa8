#include "text/line_reader.hpp"

#include <fmt/format.h>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "text/text_file.hpp"

namespace gridcast::internal {

std::optional<std::string_view> LineReader::next() {
  constexpr std::size_t kLeastRead = 1 << 16;
  while (!ended_ && rest_.find('\n') == std::string_view::npos) {
    const std::size_t kept = rest_.size();
    if (kept > limits::kSceneBytes) {
      throw Error({inputName(path_), fmt::format("line {}", number_ + 1)},
                  fmt::format("longer than the limit of {} MiB", limits::kSceneBytes >> 20));
    }
    const std::size_t wanted = std::min(kept, limits::kSceneBytes - kept) + kLeastRead;
    buffer_.erase(0, buffer_.size() - kept);
    buffer_.resize(kept + wanted);
    const std::size_t count =
        readSome(file_, {reinterpret_cast<std::uint8_t*>(&buffer_[kept]), wanted}, path_);
    buffer_.resize(kept + count);
    rest_ = buffer_;
    ended_ = count < wanted;
  }
  if (rest_.empty()) return std::nullopt;
  ++number_;
  return takeLine(rest_);
}

}  // namespace gridcast::internal
