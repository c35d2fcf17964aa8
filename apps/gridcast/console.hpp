#pragma once

#include <string>
#include <string_view>

#include "base/core/error.hpp"
#include "base/system/file.hpp"
#include "testing/report/text_report.hpp"

// Data goes to standard output, and messages to standard error.
namespace gridcast::internal::cli {

/// Throws an Error if it cannot be written.
void printOut(std::string_view text);

/// As it is, to standard error.
void printAside(std::string_view text);

// One line each, with control characters spelled out.
void printNote(std::string_view message);
void printWarning(std::string_view message);
void printError(std::string_view message);

/// Leaves out those that it has printed before.
void printWarnings(const Warnings& warnings);

/// To either stream, as it is.
void print(StandardStream stream, std::string_view text);

/// Whether it is a terminal that understands colours and moves of the cursor.
[[nodiscard]] bool canRedraw(StandardStream stream);

/// In colour if the stream is a terminal and NO_COLOR is not set.
std::string inked(StandardStream stream, Ink ink, std::string_view text);

}  // namespace gridcast::internal::cli
