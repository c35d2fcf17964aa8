#include "console.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <set>

#include "core/text.hpp"
#include "system/file.hpp"
#include "system/machine.hpp"

namespace gridcast::internal::cli {

void printOut(std::string_view text) {
  if (!writeAll(STDOUT_FILENO, text)) failWithErrno("standard output", "write");
}

void printAside(std::string_view text) {
  static_cast<void>(writeAll(STDERR_FILENO, text));  // There is nowhere left to complain.
}

void print(Stream stream, std::string_view text) {
  if (stream == Stream::Out) return printOut(text);
  printAside(text);
}

void printNote(std::string_view message) {
  printAside(fmt::format("gridcast: {}\n", printable(message)));
}

void printWarning(std::string_view message) {
  printAside(fmt::format("gridcast: {} {}\n", inked(Stream::Aside, Ink::Yellow, "warning:"),
                         printable(message)));
}

void printWarnings(const Warnings& warnings) {
  static std::set<std::string> printed;
  for (const std::string& warning : warnings) {
    if (printed.insert(warning).second) printWarning(warning);
  }
}

void printError(std::string_view message) {
  printAside(fmt::format("gridcast: {} {}\n", inked(Stream::Aside, Ink::Red, "error:"),
                         printable(message)));
}

bool isTerminal(Stream stream) {
  return isatty(static_cast<int>(stream)) == 1 && environmentValue("TERM") != "dumb";
}

std::string inked(Stream stream, Ink ink, std::string_view text) {
  if (!isTerminal(stream) || !environmentValue("NO_COLOR").empty()) return std::string(text);
  return fmt::format("\x1b[1;{}m{}\x1b[0m", static_cast<int>(ink), text);
}

}  // namespace gridcast::internal::cli
