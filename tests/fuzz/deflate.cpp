#include <stdexcept>

#include "../unit/support/deflate_proof.hpp"
#include "target.hpp"

namespace gridcast::internal::testing {

/// Two bytes give the width. Then each five give a run: its length, a colour, and whether to copy
/// earlier pixels instead, from as far back as the colour says.
void parse(std::string_view input) {
  constexpr std::size_t kMostBytes = 300'000;
  if (input.size() < 2) return;
  const std::uint8_t* bytes = bytesOf(input);
  const int width = 1 + (bytes[0] + 256 * bytes[1]) % 16'384;
  const std::size_t rowBytes = std::size_t{3} * width;
  std::string samples;
  for (std::size_t i = 2; i + 5 <= input.size() && samples.size() < kMostBytes; i += 5) {
    const int way = bytes[i + 4] % 4;
    const std::size_t back =
        way == 1 ? rowBytes : std::size_t{3} * (1 + bytes[i + 1] + 256 * bytes[i + 2]);
    for (int n = 0; n < 3 * (1 + bytes[i] * bytes[i] / 16); ++n)
      samples +=
          way > 0 && back <= samples.size() ? samples[samples.size() - back] : input[i + 1 + n % 3];
  }
  Image image({width, 1 + static_cast<int>(samples.size() / rowBytes)}, PixelFormat::Rgb8);
  samples.resize(image.bytes().size());
  std::copy_n(bytesOf(samples), samples.size(), image.row(0));
  for (const auto mode : {PieceDeflater::Mode::Phrases, PieceDeflater::Mode::Residuals}) {
    if (const std::string flaw = flawInDeflating(image, mode); !flaw.empty())
      throw std::logic_error(flaw);
  }
  if (const std::string flaw = flawInMatching(image); !flaw.empty()) throw std::logic_error(flaw);
}

}  // namespace gridcast::internal::testing
