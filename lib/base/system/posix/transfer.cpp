#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>

#include "base/system/interrupt.hpp"
#include "base/system/native.hpp"
#include "base/system/posix/errors.hpp"

namespace gridcast::internal::native {
namespace {

std::size_t countFrom(ssize_t outcome, std::error_code& error) {
  error = errorIf(outcome < 0);
  return std::max(ssize_t{0}, outcome);
}

std::error_code writeTo(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor, bytes.data(), bytes.size());
    if (count < 0 && errno == EINTR && finishesDespiteInterrupts()) continue;
    if (count < 0) return errorIf(true);
    bytes.remove_prefix(static_cast<std::size_t>(count));
  }
  return {};
}

}  // namespace

bool isTerminal(StandardStream stream) { return isatty(static_cast<int>(stream)) == 1; }

std::size_t read(const Descriptor& file, std::span<std::uint8_t> bytes, std::error_code& error) {
  return countFrom(::read(file.get(), bytes.data(), bytes.size()), error);
}

std::size_t readUnlessInterrupted(const Descriptor& file, std::span<std::uint8_t> bytes,
                                  std::error_code& error) {
  // A signal that came just before the wait began would not end it, so the wait has a timeout.
  constexpr int kTimeoutInMs = 100;
  pollfd request{file.get(), POLLIN, 0};
  for (bool isReady = false; !isReady; stopIfInterrupted())
    isReady = poll(&request, 1, kTimeoutInMs) != 0;
  return read(file, bytes, error);
}

std::string readAt(const Descriptor& file, std::uint64_t offset, std::size_t count,
                   std::error_code& error) {
  std::string bytes(count, '\0');
  bytes.resize(
      countFrom(pread(file.get(), bytes.data(), count, static_cast<off_t>(offset)), error));
  return bytes;
}

std::error_code write(const Descriptor& file, std::string_view bytes) {
  return writeTo(file.get(), bytes);
}

std::error_code write(StandardStream stream, std::string_view bytes) {
  return writeTo(static_cast<int>(stream), bytes);
}

std::error_code confirmWritten(const Descriptor& file) {
  return errorIf(close(fcntl(file.get(), F_DUPFD_CLOEXEC, 0)) != 0);
}

std::error_code rewind(const Descriptor& file) {
  return errorIf(lseek(file.get(), 0, SEEK_SET) != 0);
}

}  // namespace gridcast::internal::native
