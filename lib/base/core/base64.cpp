#include "base/core/base64.hpp"

namespace gridcast::internal {
namespace {

constexpr std::string_view kAlphabet =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

}  // namespace

std::string encodeBase64(std::string_view bytes) {
  std::string text((bytes.size() + 2) / 3 * 4, '=');
  char* out = text.data();
  const auto put = [&](const auto& three, std::size_t letters) {
    const auto byte = [&](int i) -> unsigned { return static_cast<unsigned char>(three[i]); };
    const unsigned group = byte(0) << 16 | byte(1) << 8 | byte(2);
    for (std::size_t i = 0; i < letters; ++i) *out++ = kAlphabet[(group >> (18 - 6 * i)) % 64];
  };
  for (; bytes.size() >= 3; bytes.remove_prefix(3)) put(bytes, 4);
  if (!bytes.empty()) put(std::string(bytes).append(2, '\0'), bytes.size() + 1);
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
