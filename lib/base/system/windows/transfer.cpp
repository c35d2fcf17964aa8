#include <algorithm>
#include <memory>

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
  // A write of nothing to a pipe makes a read of nothing, which is no end while the pipe is open.
  do {
    const bool hasFailed = ReadFile(file, bytes, std::min(size, kLargestPiece), &count, at) == 0;
    if (!hasFailed) continue;
    error = errorIf(GetLastError() != ERROR_BROKEN_PIPE && GetLastError() != ERROR_HANDLE_EOF);
    break;
  } while (count == 0 && size > 0 && GetFileType(file) == FILE_TYPE_PIPE &&
           PeekNamedPipe(file, nullptr, 0, nullptr, nullptr, nullptr) != 0);
  return count;
}

struct Reading {
  Reading(HANDLE source, std::size_t size) : file(source), bytes(size) {}

  static DWORD WINAPI run(void* address) {
    Reading& it = *static_cast<Reading*>(address);
    it.count = readPiece(it.file, it.bytes.data(), it.bytes.size(), nullptr, it.error);
    return 0;
  }

  HANDLE file;
  std::vector<std::uint8_t> bytes;
  std::size_t count = 0;
  std::error_code error;
};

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
  const bool isOnDisk = GetFileType(file) == FILE_TYPE_DISK;
  if (!isOnDisk && isConsole(file)) return writeToConsole(file, bytes);
  for (DWORD count = 0; !bytes.empty(); bytes.remove_prefix(count)) {
    // Reading at an offset moves the position, and other programs may add to the same file.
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
  if (GetFileType(handleOf(file)) == FILE_TYPE_DISK) {
    stopIfInterrupted();
    return read(file, bytes, error);
  }
  auto reading = std::make_unique<Reading>(handleOf(file), bytes.size());
  const Descriptor thread =
      descriptorOf(CreateThread(nullptr, 0, Reading::run, reading.get(), 0, nullptr));
  error = errorIf(!thread);
  constexpr DWORD kTimeoutInMs = 100;
  while (WaitForSingleObject(handleOf(thread), kTimeoutInMs) == WAIT_TIMEOUT) {
    if (!isInterrupted()) continue;
    [[maybe_unused]] const Reading* leftToThread = reading.release();
    break;
  }
  // Ctrl-C also ends the program that writes, and the end of its output can reach us first.
  constexpr DWORD kDelayOfInterruptInMs = 250;
  if (!isInterrupted() && reading->count == 0) Sleep(kDelayOfInterruptInMs);
  stopIfInterrupted();
  if (!error) error = reading->error;
  std::copy_n(reading->bytes.begin(), reading->count, bytes.begin());
  return reading->count;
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
