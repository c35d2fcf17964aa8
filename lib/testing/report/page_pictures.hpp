#pragma once

#include <span>

#include "testing/report/page_room.hpp"
#include "testing/report/reports.hpp"

namespace gridcast::internal {

/// The address of a picture's file, from the page. It has no character that is markup.
std::string linkTo(const SavedPicture& picture);

/// The case's tolerance, if that alone says which pixels differ. The page can then draw the
/// difference from the two pictures.
std::optional<int> plainTolerance(const CaseResult& testCase);

/// Writes the pictures of the first cases of each list, and of the first orphans, as far as they
/// fit. Each is the text of an element of its own, and is decoded only when it is looked at.
/// Without a `room`, it writes every picture.
void writePagePictures(const WritePage& write, const RunResult& result,
                       std::span<const std::vector<const CaseResult*>> lists,
                       const ResultsFolder& folder, std::optional<PageRoom> room);

}  // namespace gridcast::internal
