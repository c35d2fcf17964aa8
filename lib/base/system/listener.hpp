#pragma once

namespace gridcast::internal {

/// For a socket that a library has opened to listen on. No other program can then share its port or
/// hold it open, and the port is free again as soon as this one ends.
void prepareListener(int socket);

}  // namespace gridcast::internal
