#include <algorithm>
#include <future>
#include <thread>

#include "base/system/interrupt.hpp"
#include "base/system/windows/api.hpp"
#include "base/system/windows/errors.hpp"

namespace gridcast::internal::native {
namespace {

/// Pipes and network drives can refuse much larger pieces.
constexpr std::size_t kLargestPiece = 16 << 20;

bool isConsole(HANDLE handle) {
  DWORD mode = 0;
  return GetFileType(handle) == FILE_TYPE_CHAR && GetConsoleMode(handle, &mode) != 0;
}

std::size_t readPiece(HANDLE file, void* bytes, std::size_t size, OVERLAPPED* at,
                      std::error_code& error) {
  DWORD count = 0;
  // A write of nothing to a pipe makes a read of nothing, which is not the end.
  do {
    const bool hasFailed = ReadFile(file, bytes, std::min(size, kLargestPiece), &count, at) == 0;
    if (!hasFailed) continue;
    error = errorIf(GetLastError() != ERROR_BROKEN_PIPE && GetLastError() != ERROR_HANDLE_EOF);
    break;
  } while (count == 0 && size > 0 && GetFileType(file) == FILE_TYPE_PIPE);
  return count;
}

/// A console would read bytes in its own code page.
std::error_code writeToConsole(HANDLE console, std::string_view bytes) {
  const std::wstring text = wide(bytes);
  DWORD count = 0;
  for (std::wstring_view rest = text; !rest.empty(); rest.remove_prefix(count)) {
    if (WriteConsoleW(console, rest.data(), rest.size(), &count, nullptr) == 0)
      return errorIf(true);
  }
  return {};
}

std::error_code writeTo(HANDLE file, std::string_view bytes) {
  if (isConsole(file)) return writeToConsole(file, bytes);
  // Reading at an offset moves the position, and other programs may add to the same file.
  const bool isOnDisk = GetFileType(file) == FILE_TYPE_DISK;
  for (DWORD count = 0; !bytes.empty(); bytes.remove_prefix(count)) {
    OVERLAPPED atEnd = atOffset(UINT64_MAX);
    if (WriteFile(file, bytes.data(), std::min(bytes.size(), kLargestPiece), &count,
                  isOnDisk ? &atEnd : nullptr) == 0)
      return errorIf(true);
  }
  return {};
}

}  // namespace

bool isTerminal(StandardStream stream) { return isConsole(handleOf(stream)); }

std::size_t read(const Descriptor& file, std::span<std::uint8_t> bytes, std::error_code& error) {
  return readPiece(handleOf(file), bytes.data(), bytes.size(), nullptr, error);
}

/// A pipe cannot be waited for, so a thread reads. It is left behind when the program is to end.
std::size_t readUnlessInterrupted(const Descriptor& file, std::span<std::uint8_t> bytes,
                                  std::error_code& error) {
  std::packaged_task reading([handle = handleOf(file), size = bytes.size()] {
    std::pair<std::vector<std::uint8_t>, std::error_code> outcome;
    outcome.first.resize(size);
    outcome.first.resize(readPiece(handle, outcome.first.data(), size, nullptr, outcome.second));
    return outcome;
  });
  auto future = reading.get_future();
  std::thread(std::move(reading)).detach();
  for (bool isReady = false; !isReady; stopIfInterrupted())
    isReady = future.wait_for(std::chrono::milliseconds(100)) == std::future_status::ready;
  const auto [piece, failure] = future.get();
  error = failure;
  std::copy(piece.begin(), piece.end(), bytes.begin());
  return piece.size();
}

std::string readAt(const Descriptor& file, std::uint64_t offset, std::size_t count,
                   std::error_code& error) {
  std::string bytes(count, '\0');
  std::size_t done = 0;
  for (std::size_t piece = 1; piece > 0 && done < count; done += piece) {
    OVERLAPPED at = atOffset(offset + done);
    piece = readPiece(handleOf(file), &bytes[done], count - done, &at, error);
  }
  bytes.resize(done);
  return bytes;
}

std::error_code write(const Descriptor& file, std::string_view bytes) {
  return writeTo(handleOf(file), bytes);
}

std::error_code write(StandardStream stream, std::string_view bytes) {
  return writeTo(handleOf(stream), bytes);
}

/// Windows sets the space aside when it is written to.
std::error_code confirmWritten(const Descriptor& /*file*/) { return {}; }

std::error_code rewind(const Descriptor& file) {
  return errorIf(SetFilePointerEx(handleOf(file), {}, nullptr, FILE_BEGIN) == 0);
}

}  // namespace gridcast::internal::native
