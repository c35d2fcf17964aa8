#include "serve/http/guard.hpp"

#include <fmt/format.h>

#include <random>

#include "base/core/error.hpp"
#include "base/core/names.hpp"

namespace gridcast::internal {
namespace {

/// With any port, since a tunnel may have another at its near end.
bool isThisComputer(std::string_view host) {
  const std::size_t colon = host.rfind(':');
  if (colon != std::string_view::npos && parseNumber<std::uint16_t>(host.substr(colon + 1)))
    host = host.substr(0, colon);
  return hasItem(Names<3>{"127.0.0.1", "localhost", "[::1]"}, lowerCase(host));
}

std::string newToken() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", random(), random(), random(), random());
}

}  // namespace

Guard::Guard() : root_('/' + newToken() + '/') {}

bool Guard::hasToken(std::string_view target) const {
  if (target.size() < root_.size()) return false;
  // Every letter is looked at, so that the time does not tell how many were right.
  int difference = 0;
  for (std::size_t i = 0; i < root_.size(); ++i) difference |= root_[i] ^ target[i];
  return difference == 0;
}

std::optional<std::string_view> Guard::objectionTo(const RequestClaims& request) const {
  if (request.hosts.size() != 1 || !isThisComputer(request.hosts.front()))
    return "the Host of this request is not 127.0.0.1 or localhost";
  for (const std::string& origin : request.origins) {
    if (lowerCase(origin) != "http://" + lowerCase(request.hosts.front()))
      return "this request comes from another site";
  }
  if (!hasToken(request.target))
    return "this is not the whole address that gridcast printed; each start has a new one";
  return std::nullopt;
}

std::string Guard::nameIn(std::string_view target) const {
  const std::string_view path = target.substr(0, target.find('?')).substr(root_.size());
  std::string name;
  for (std::size_t i = 0; i < path.size(); ++i) {
    auto byte = static_cast<std::uint8_t>(path[i]);
    if (byte == '%') {
      const std::string_view digits = path.substr(i + 1, 2);
      const char* const end = digits.data() + digits.size();
      if (digits.size() < 2 || std::from_chars(digits.data(), end, byte, 16).ptr != end)
        throw Error("the address has a % without two hexadecimal digits");
      i += 2;
    }
    name += static_cast<char>(byte);
  }
  return name;
}

}  // namespace gridcast::internal
