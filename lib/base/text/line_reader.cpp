#include "base/text/line_reader.hpp"

#include <fmt/format.h>

#include "base/core/error.hpp"
#include "base/core/limits.hpp"
#include "base/text/text_file.hpp"

namespace gridcast::internal {

std::optional<std::string_view> LineReader::next() {
  constexpr std::size_t kBlock = 1 << 16;
  for (std::size_t searched = 0; !ended_ && rest_.find('\n', searched) == std::string_view::npos;) {
    searched = rest_.size();
    if (searched > limits::kSceneBytes) {
      throw Error({inputName(path_), fmt::format("line {}", number_ + 1)},
                  fmt::format("longer than the limit of {} MiB", limits::kSceneBytes >> 20));
    }
    buffer_.erase(0, buffer_.size() - searched);
    buffer_.resize(searched + kBlock);
    const std::size_t count =
        readAvailable(file_, {reinterpret_cast<std::uint8_t*>(&buffer_[searched]), kBlock}, path_);
    buffer_.resize(searched + count);
    rest_ = buffer_;
    ended_ = count == 0;
  }
  if (rest_.empty()) return std::nullopt;
  ++number_;
  return takeLine(rest_);
}

}  // namespace gridcast::internal
