#include "imaging/codec/pnm.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>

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
    const int width = number("the width", 0, INT32_MAX);
    size_ = checkedSize(width, number("the height", 0, INT32_MAX));
  }

  [[nodiscard]] Size size() const { return size_; }

  Picture decode() {
    most_ = number("the largest sample, from 1 to 65535", 1, UINT16_MAX);
    const bool isDeep = most_ > UINT8_MAX;
    const std::size_t sampleBytes = size_.area() * channels_ * (isDeep ? 2 : 1);
    if (!isText_) skipEndOfHeader(sampleBytes);
    if (rest_.size() < sampleBytes) failAsShort();
    Picture picture{Image(size_, isDeep ? PixelFormat::Rgba16 : PixelFormat::Rgb8)};
    if (isDeep) {
      readSamples<std::uint16_t, 4>(picture.image);
    } else {
      readSamples<std::uint8_t, 3>(picture.image);
    }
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

  /// The header ends in one blank, and the samples may begin with any byte. So only their length
  /// tells whether CR and LF are one line end, as a program on Windows writes it in text mode.
  void skipEndOfHeader(std::size_t sampleBytes) {
    if (rest_.empty()) failAsShort();
    const std::string_view header(bytes_.data(), rest_.data());
    const bool isCrLf =
        rest_.starts_with("\r\n") &&
        (rest_.size() != sampleBytes + 1 || header.find("\r\n") != std::string_view::npos);
    rest_.remove_prefix(isCrLf ? 2 : 1);
    if (!isCrLf || rest_.size() <= sampleBytes) return;
    throw Error(
        "the lines of this PNM file end in CRLF, and it is longer than its picture, as when it is "
        "written in text mode or converted by git; open it with \"wb\", and keep it as binary");
  }

  int number(std::string_view what, int least, int most) {
    skipBlanks();
    if (rest_.empty()) failAsShort();
    const std::string_view word = rest_.substr(0, rest_.find_first_of(kEndsOfWord));
    const int value = parseNumber<int>(word).value_or(-1);
    if (value < least || value > most)
      fail(fmt::format("found {}; expected {}", inQuotes(word), what));
    rest_.remove_prefix(word.size());
    return value;
  }

  std::uint32_t sample(std::size_t bytes) {
    const std::uint32_t value =
        isText_ ? number("a sample", 0, INT32_MAX) : numberAt(rest_, 0, bytes, std::endian::big);
    if (value > most_)
      fail(
          fmt::format("found the sample {}; its header says that the largest is {}", value, most_));
    if (!isText_) rest_.remove_prefix(bytes);
    return value;
  }

  /// Stretches them to the whole range of `Sample`, so different ones stay different.
  template <class Sample, std::size_t kSamplesInPixel>
  void readSamples(Image& image) {
    constexpr std::uint32_t kFull = std::numeric_limits<Sample>::max();
    const auto next = [this] {
      const std::uint32_t value = sample(sizeof(Sample));
      return static_cast<Sample>(most_ == kFull ? value : (value * kFull + most_ / 2) / most_);
    };
    std::array<Sample, 4> pixel{0, 0, 0, kFull};
    std::uint8_t* out = image.row(0);
    for (std::size_t left = size_.area(); left > 0; --left) {
      pixel[0] = next();
      pixel[1] = channels_ == 1 ? pixel[0] : next();
      pixel[2] = channels_ == 1 ? pixel[0] : next();
      std::memcpy(out, pixel.data(), kSamplesInPixel * sizeof(Sample));
      out += kSamplesInPixel * sizeof(Sample);
    }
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
  std::uint32_t most_ = 0;
};

}  // namespace

bool isPnm(std::string_view bytes) {
  return bytes.starts_with("P2") || bytes.starts_with("P3") || bytes.starts_with("P5") ||
         bytes.starts_with("P6");
}

Size sizeOfPnm(std::string_view bytes) { return PnmReader(bytes).size(); }

Picture decodePnm(std::string_view bytes) { return PnmReader(bytes).decode(); }

}  // namespace gridcast::internal
