#include "base/system/listener.hpp"

#include "base/system/windows/api.hpp"

namespace gridcast::internal {

/// The programs that we start get no handle but their standard streams.
void prepareListener(int socket) {
  const BOOL on = TRUE;
  setsockopt(socket, SOL_SOCKET, SO_EXCLUSIVEADDRUSE, reinterpret_cast<const char*>(&on),
             sizeof on);
}

}  // namespace gridcast::internal
