#include "system/inputs.hpp"

#include "core/error.hpp"

namespace gridcast::internal {
namespace {

fs::path destinationOf(const fs::path& output) {
  return isStandardOutput(output) ? "/dev/stdout" : resolved(output);
}

}  // namespace

void Inputs::add(std::span<const fs::path> files) {
  for (const fs::path& name : files) {
    const fs::path file = isStandardStream(name) ? "/dev/stdin" : name;
    // A terminal or a socket can well be both read and written.
    if (std::error_code error; !fs::is_regular_file(file, error)) continue;
    if (const auto identity = identityOf(file)) files_.insert(*identity);
  }
}

bool Inputs::contains(const fs::path& output) const {
  const auto identity = identityOf(destinationOf(output));
  return identity && files_.contains(*identity);
}

void Inputs::refuseToOverwrite(const fs::path& output) const {
  if (contains(output)) refuse(output);
}

void Inputs::refuse(const fs::path& output) {
  throw Error({output.string()}, "this output is also an input; choose another name for it");
}

void Inputs::refuseClashes(std::span<const fs::path> outputs) const {
  std::set<fs::path> seen;
  for (const fs::path& output : outputs) {
    refuseToOverwrite(output);
    if (!seen.insert(destinationOf(output)).second) {
      throw Error({output.string()},
                  "two outputs would go to this one place; give each its own name");
    }
  }
}

}  // namespace gridcast::internal
