#include "base/system/listener.hpp"

#include <fcntl.h>
#include <sys/socket.h>

namespace gridcast::internal {

void prepareListener(int socket) {
  const int on = 1;
  setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
  fcntl(socket, F_SETFD, FD_CLOEXEC);
}

}  // namespace gridcast::internal
