#pragma once

#include "command.hpp"
#include "serve/http/site.hpp"

namespace gridcast::internal::cli {

/// How `view` and `review` offer their page.
class PageServing {
 public:
  void declare(Parameters& parameters);

  /// Prints the address, opens it, and serves the site until the program is interrupted.
  [[nodiscard]] Exit serve(Site& site) const;

 private:
  int port_ = 0;
  bool leavesBrowser_ = false;
};

}  // namespace gridcast::internal::cli
