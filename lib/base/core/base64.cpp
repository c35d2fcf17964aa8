#include "base/core/base64.hpp"

#include <algorithm>
#include <array>

namespace gridcast::internal {
namespace {

constexpr std::string_view kAlphabet =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// The two letters for each twelve bits.
constexpr auto kPairs = [] {
  std::array<std::array<char, 2>, 1 << 12> pairs{};
  for (std::size_t i = 0; i < pairs.size(); ++i) pairs[i] = {kAlphabet[i / 64], kAlphabet[i % 64]};
  return pairs;
}();

char* putGroup(const char* three, char* out) {
  const auto byte = [&](int i) -> unsigned { return static_cast<unsigned char>(three[i]); };
  const unsigned group = byte(0) << 16 | byte(1) << 8 | byte(2);
  for (const unsigned half : {group >> 12, group % (1 << 12)})
    out = std::copy_n(kPairs[half].data(), 2, out);
  return out;
}

}  // namespace

void appendBase64(std::string& text, std::string_view bytes) {
  const std::size_t start = text.size();
  text.resize(start + (bytes.size() + 2) / 3 * 4);
  char* out = &text[start];
  for (; bytes.size() >= 3; bytes.remove_prefix(3)) out = putGroup(bytes.data(), out);
  if (bytes.empty()) return;
  char* const end = putGroup(std::string(bytes).append(2, '\0').data(), out);
  std::fill(out + bytes.size() + 1, end, '=');
}

std::string encodeBase64(std::string_view bytes) {
  std::string text;
  appendBase64(text, bytes);
  return text;
}

std::optional<std::string> decodeBase64(std::string_view text) {
  std::string bytes;
  std::size_t pending = 0;
  int bits = 0;
  for (const char letter : text.substr(0, text.find_last_not_of("= \t\r\n") + 1)) {
    if (letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n') continue;
    const std::size_t digit = kAlphabet.find(letter);
    if (digit == std::string_view::npos) return std::nullopt;
    pending = pending << 6 | digit;
    for (bits += 6; bits >= 8; bits -= 8) bytes += static_cast<char>(pending >> (bits - 8));
  }
  return bytes;
}

}  // namespace gridcast::internal
