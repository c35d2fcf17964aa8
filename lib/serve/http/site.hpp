#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gridcast::internal {

constexpr std::string_view kHtmlType = "text/html; charset=utf-8";
constexpr std::string_view kJsonType = "application/json";
constexpr std::string_view kPngType = "image/png";
constexpr std::string_view kBytesType = "application/octet-stream";

struct Content {
  std::string_view type;
  std::string bytes;
};

/// One state of the files that a site shows.
struct Edition {
  int number = 0;
  std::string problem;  ///< Why it cannot be shown, if that is known.
};

/// What a Server serves. All calls come from one thread, and only for requests that have passed the
/// guard. A `name` is the decoded path after the token, which is empty for the page itself.
///
/// Nothing in place of a Content means that there is no such name. An Error means a bad request.
class Site {
 public:
  virtual ~Site() = default;

  virtual std::optional<Content> get(const std::string& name) = 0;
  virtual std::optional<Content> post(const std::string& name, std::string_view body) = 0;

  /// Looks whether the files have changed. It is called often while a page is waiting for that.
  virtual Edition edition() = 0;
};

}  // namespace gridcast::internal
