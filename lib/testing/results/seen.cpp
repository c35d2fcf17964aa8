#include "testing/results/seen.hpp"

#include <fmt/format.h>

#include "base/core/hash.hpp"
#include "base/text/text_file.hpp"
#include "imaging/codec/digest.hpp"

namespace gridcast::internal {

Seen::Seen(const fs::path& golden) {
  // The results cannot hold a name that is not UTF-8, so it must count the same once it is stored.
  addPart({"folder", validUtf8(textOf(golden))});
}

void Seen::add(const CaseResult& testCase) {
  if (!testCase.canBeAccepted()) return;
  addPart({"case", CaseName::ofPath(testCase.golden.target()).bytes(),
           testCase.acceptance->sharedDigest, testCase.acceptance->goldenDigest,
           testCase.acceptance->actualDigest});
}

void Seen::add(const Removal& removal) {
  addPart({"removal", textOf(removal.name), removal.digest});
}

void Seen::addPart(std::initializer_list<std::string_view> fields) {
  Digest digest;
  for (const std::string_view field : fields) digest.addBytes(field);
  // A CRC is linear, so two cases that exchange their pictures could leave a plain sum as it was.
  sum_ += scramble(digest.value());
}

std::string Seen::text() const { return fmt::format("{:016x}", sum_); }

}  // namespace gridcast::internal
