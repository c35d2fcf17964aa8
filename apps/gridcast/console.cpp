#include "console.hpp"

#include <fmt/format.h>

#include <set>

#include "base/core/text.hpp"
#include "base/system/file.hpp"
#include "base/system/machine.hpp"

namespace gridcast::internal::cli {

void printOut(std::string_view text) {
  failIf(writeAll(StandardStream::Output, text), {"standard output"}, "write");
}

void printAside(std::string_view text) {
  static_cast<void>(writeAll(StandardStream::Error, text));  // There is nowhere left to complain.
}

void print(StandardStream stream, std::string_view text) {
  if (stream == StandardStream::Output) return printOut(text);
  printAside(text);
}

void printNote(std::string_view message) {
  printAside(fmt::format("gridcast: {}\n", printable(message)));
}

void printWarning(std::string_view message) {
  printAside(fmt::format("gridcast: {} {}\n", inked(StandardStream::Error, Ink::Yellow, "warning:"),
                         printable(message)));
}

void printWarnings(const Warnings& warnings) {
  static std::set<std::string> printed;
  for (const std::string& warning : warnings) {
    if (printed.insert(warning).second) printWarning(warning);
  }
}

void printError(std::string_view message) {
  printAside(fmt::format("gridcast: {} {}\n", inked(StandardStream::Error, Ink::Red, "error:"),
                         printable(message)));
}

bool canRedraw(StandardStream stream) {
  return isTerminal(stream) && environmentValue("TERM") != "dumb";
}

std::string inked(StandardStream stream, Ink ink, std::string_view text) {
  if (!canRedraw(stream) || !environmentValue("NO_COLOR").empty()) return std::string(text);
  return fmt::format("\x1b[1;{}m{}\x1b[0m", static_cast<int>(ink), text);
}

}  // namespace gridcast::internal::cli
