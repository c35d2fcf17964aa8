#include "imaging/codec/pnm.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/core/error.hpp"
#include "imaging/codec/file_facts.hpp"

namespace gridcast::internal {
namespace {

constexpr std::string_view kBlanks = " \t\r\n\v\f";
constexpr std::string_view kEndsOfWord = " \t\r\n\v\f#";

[[noreturn]] void failAsShort() {
  throw Error("truncated image: the PNM file ends before the picture does");
}

class PnmReader {
 public:
  explicit PnmReader(std::string_view bytes)
      : bytes_(bytes),
        rest_(bytes.substr(2)),
        isText_(bytes[1] == '2' || bytes[1] == '3'),
        channels_(bytes[1] == '2' || bytes[1] == '5' ? 1 : 3) {
    const int width = number("the width", INT32_MAX);
    size_ = checkedSize(width, number("the height", INT32_MAX));
  }

  [[nodiscard]] Size size() const { return size_; }

  Picture decode() {
    if (const int most = number("the largest sample", INT32_MAX); most != 255)
      throw Error(fmt::format("found a PNM file with samples up to {}; expected 255", most));
    if (rest_.size() <= size_.area() * channels_) failAsShort();
    if (!isText_) rest_.remove_prefix(1);
    Picture picture{Image(size_, PixelFormat::Rgb8)};
    std::uint8_t* out = picture.image.row(0);
    for (std::size_t left = size_.area() * channels_; left > 0; --left)
      out = std::fill_n(out, 3 / channels_, sample());
    skipBlanks();
    if (isPnm(rest_)) {
      picture.omission = Omission::LaterFrames;
    } else if (isText_ && !rest_.empty()) {
      fail(fmt::format("found more samples than {} x {} pixels have", size_.width, size_.height));
    }
    return picture;
  }

 private:
  void skipBlanks() {
    const auto skipTo = [this](std::size_t at) { rest_.remove_prefix(std::min(at, rest_.size())); };
    for (skipTo(rest_.find_first_not_of(kBlanks)); rest_.starts_with('#');
         skipTo(rest_.find_first_not_of(kBlanks))) {
      skipTo(rest_.find_first_of("\r\n"));
    }
  }

  int number(std::string_view what, int most) {
    skipBlanks();
    if (rest_.empty()) failAsShort();
    const std::string_view word = rest_.substr(0, rest_.find_first_of(kEndsOfWord));
    const int value = parseNumber<int>(word).value_or(-1);
    if (value < 0 || value > most) fail(fmt::format("found {}; expected {}", inQuotes(word), what));
    rest_.remove_prefix(word.size());
    return value;
  }

  std::uint8_t sample() {
    if (isText_) return static_cast<std::uint8_t>(number("a whole number from 0 to 255", 255));
    const std::uint8_t byte = *bytesOf(rest_);
    rest_.remove_prefix(1);
    return byte;
  }

  [[noreturn]] void fail(std::string_view cause) const {
    throw Error(fmt::format("line {} of this PNM file: {}",
                            1 + std::count(bytes_.data(), rest_.data(), '\n'), cause));
  }

  std::string_view bytes_;
  std::string_view rest_;
  bool isText_;
  std::size_t channels_;
  Size size_;
};

}  // namespace

bool isPnm(std::string_view bytes) {
  return bytes.starts_with("P2") || bytes.starts_with("P3") || bytes.starts_with("P5") ||
         bytes.starts_with("P6");
}

Size sizeOfPnm(std::string_view bytes) { return PnmReader(bytes).size(); }

Picture decodePnm(std::string_view bytes) { return PnmReader(bytes).decode(); }

}  // namespace gridcast::internal
