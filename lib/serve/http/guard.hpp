#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gridcast::internal {

/// Where a request says that it is going, and where it comes from.
struct RequestClaims {
  std::string target;
  std::vector<std::string> hosts;  ///< The value of each such header, as for the next.
  std::vector<std::string> origins;
};

/// Keeps out other users of this computer, who lack the token, and other sites in the user's
/// browser, even if they have learnt the token or made their name lead here.
class Guard {
 public:
  /// Draws a new token.
  Guard();

  /// "/TOKEN/". In the path, the token goes along with every relative link.
  [[nodiscard]] const std::string& root() const { return root_; }

  /// Why the request is forbidden, if it is.
  [[nodiscard]] std::optional<std::string_view> objectionTo(const RequestClaims& request) const;

  /// What an allowed target asks for: the decoded path after the root, without a query.
  [[nodiscard]] std::string nameIn(std::string_view target) const;

 private:
  [[nodiscard]] bool hasToken(std::string_view target) const;

  std::string root_;
};

}  // namespace gridcast::internal
