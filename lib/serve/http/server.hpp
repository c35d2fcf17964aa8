#pragma once

#include <memory>

#include "serve/http/site.hpp"

namespace gridcast::internal {

/// Serves a site to this computer alone, behind a Guard, and on the calling thread.
///
/// It answers one name itself. `changes/N` gives the site's edition as soon as that is not number
/// N, or else after a while.
class Server {
 public:
  /// Listens on that port of 127.0.0.1, or on a free one if it is 0. Throws an Error if it cannot.
  Server(Site& site, int port);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  /// That of the page, with the token.
  [[nodiscard]] std::string address() const;

  /// Returns once the program has been interrupted.
  void run();

 private:
  class Listener;
  std::unique_ptr<Listener> listener_;
};

}  // namespace gridcast::internal
