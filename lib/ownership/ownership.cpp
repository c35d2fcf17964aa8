#include "ownership/ownership.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/core/error.hpp"

namespace gridcast::internal {
namespace {

/// The file that writing would reach. A path such as "new/../a.png" leads nowhere until its folder
/// is made, so it must be resolved; for others the system does that faster.
fs::path destinationOf(const fs::path& output) {
  return std::find(output.begin(), output.end(), "..") == output.end() ? output : resolved(output);
}

/// Whether writing would destroy anything. A stream is only added to, and a folder fails the write.
bool hasContent(const fs::path& output) {
  const FileStatus status = statusOf(destinationOf(output));
  return status.type == FileType::Plain && status.size > 0 && !isStream(output);
}

[[noreturn]] void keep(const fs::path& file, std::string_view why, std::string_view wayOut) {
  throw Error({file},
              fmt::format("{}, so it is left as it is; move or delete it, or {}", why, wayOut));
}

/// Links to folders can make two names in a golden folder mean one file.
void refuseSecondName(const fs::path& folder, const fs::path& name) {
  if (!name.has_parent_path()) return;
  const auto real = wayDown(resolved(folder), resolved(folder / name.parent_path()));
  if (!real || *real == name.parent_path()) return;
  throw Error({folder / name},
              fmt::format("a linked folder makes this the same file as {}, which would change too; "
                          "replace that link by a copy of the folder",
                          textOf((folder / *real / name.filename()))));
}

}  // namespace

Permit::Permit(fs::path path, std::optional<Mark> mark, AtLink link)
    : path_(std::move(path)), mark_(std::move(mark)), link_(link) {
  refuseImpossibleName(path_);
}

std::string Permit::marked(std::string start) const {
  return mark_ ? withMark(std::move(start), *mark_) : std::move(start);
}

void Permit::write(std::string bytes) const {
  OutputFile file = open();
  file.write(marked(std::move(bytes)));
  file.commit();
}

void Permit::write(std::string bytes, Transaction& transaction) const {
  transaction.add(path_, marked(std::move(bytes)));
}

void Permit::write(const Spool& spool, Spool::Piece piece) const {
  if (spool.giveName(piece, path_)) return;
  OutputFile file = open();
  file.write(spool.read(piece));
  file.commit();
}

Ownership::Ownership(std::vector<fs::path> inputs)
    : findInputs_([inputs = std::move(inputs)] { return inputs; }) {}

bool Ownership::isInput(const fs::path& output) const {
  const FileStatus status =
      isStandardOutput(output) ? statusOf(StandardStream::Output) : statusOf(destinationOf(output));
  if (!status.exists()) return false;
  std::call_once(found_, [this] {
    for (const fs::path& name : findInputs_()) {
      const FileStatus input =
          isStandardStream(name) ? statusOf(StandardStream::Input) : statusOf(name);
      // A terminal or a socket can well be both read and written.
      if (input.type == FileType::Plain) inputs_.insert(input.identity);
    }
  });
  return inputs_.contains(status.identity);
}

void Ownership::refuseInput(const fs::path& output) const {
  if (isInput(output))
    throw Error({output}, "this output is also an input; choose another name for it");
}

Permit Ownership::named(const fs::path& file, FileKind kind) const {
  refuseInput(file);
  if (hasContent(file) && !isOfKind(destinationOf(file), kind))
    keep(file, fmt::format("this file is not {}", nameOf(kind)), "choose another name");
  return {file, std::nullopt};
}

bool Ownership::mayChoose(const fs::path& file, const Mark& mark) const {
  if (isMissing(destinationOf(file))) return true;
  // Another run may delete its own file while this one looks for the mark, so look again after.
  return (!hasContent(file) || hasMark(destinationOf(file), mark) || !hasContent(file)) &&
         !isInput(file);
}

Permit Ownership::chosen(const fs::path& file, const Mark& mark, std::string_view wayOut) const {
  if (mayChoose(file, mark)) return {file, mark};
  refuseInput(file);
  keep(file, "this file is not marked as one that gridcast wrote here", wayOut);
}

Permit Ownership::golden(const fs::path& folder, const fs::path& name) const {
  const fs::path file = folder / name;
  if (isInput(file)) {
    throw Error({file},
                "this golden is also an input of a scene; rename one of them, or keep the goldens "
                "in a folder of their own");
  }
  if (isStream(file) || isFolder(file)) throw Error({file}, "this is no plain file");
  refuseOtherSpelling(folder, name);
  refuseSecondName(folder, name);
  return {file, std::nullopt, AtLink::Replace};
}

Permit Ownership::amended(const fs::path& file) { return {file, std::nullopt}; }

Permit Ownership::fresh(const fs::path& file, std::string_view wayOut) const {
  refuseInput(file);
  if (!isStream(file) && (isOccupied(file) || isOccupied(destinationOf(file))))
    throw Error({file}, fmt::format("the file exists already; {}", wayOut));
  return {file, std::nullopt};
}

bool Ownership::owns(const fs::path& file, const Mark& mark) const {
  return hasMark(file, mark) && !isLink(file) && !isInput(file);
}

void Ownership::removeIfOwned(const fs::path& file, const Mark& mark) const {
  if (owns(file, mark)) removeFile(file);
}

void Ownership::removeListed(const fs::path& folder, const fs::path& name) const {
  const fs::path file = folder / name;
  if (isWithin(folder, file) && !isLink(file) && !isInput(file) &&
      isOfKind(file, FileKind::Picture))
    removeFile(file);
}

void Ownership::removeGolden(const fs::path& folder, const fs::path& name,
                             const std::optional<Mark>& mark, Transaction& transaction) const {
  const fs::path file = golden(folder, name).path();
  if (mark && !owns(file, *mark))
    throw Error({file}, "this file is not marked as the golden of a scene");
  transaction.remove(file);
}

void Ownership::append(const fs::path& file, std::string_view bytes) const {
  refuseInput(file);
  appendToFile(file, bytes);
}

void refuseSharedOutputs(std::span<const fs::path> outputs) {
  std::set<std::string> seen;
  for (const fs::path& output : outputs) {
    if (!seen.insert(isStandardOutput(output) ? "-" : keyOfPlace(output)).second) {
      throw Error({output}, "two outputs would go to this one place; give each its own name");
    }
  }
}

}  // namespace gridcast::internal
