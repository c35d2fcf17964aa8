#include "testing/folders/folder_diff.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/core/limits.hpp"
#include "base/core/shell.hpp"
#include "imaging/codec/digest.hpp"
#include "imaging/codec/file_facts.hpp"
#include "imaging/codec/media_names.hpp"
#include "testing/folders/difference_folder.hpp"
#include "testing/judge/judge.hpp"
#include "testing/judge/run.hpp"
#include "testing/project/project.hpp"

namespace gridcast::internal {
namespace {

/// A broken link may have led to a picture, or to a folder of them.
bool mayBePicture(const fs::path& file) {
  if (isMediaName(file) || isBrokenLink(file)) return true;
  constexpr std::size_t kSniffed = 64;
  const std::string start = readStart(file, kSniffed);
  return formatNameOf(start) && start.find('\0') != std::string::npos;
}

bool isHidden(const fs::path& name) {
  return std::any_of(name.begin(), name.end(),
                     [](const fs::path& part) { return textOf(part).starts_with('.'); });
}

std::vector<fs::path> picturesUnder(const fs::path& folder, std::set<fs::path>& others) {
  std::vector<fs::path> pictures;
  for (fs::path& name : filesUnder(folder, FolderLinks::Follow)) {
    if (mayBePicture(folder / name)) {
      pictures.push_back(std::move(name));
    } else if (!isHidden(name)) {
      others.insert(std::move(name));
    }
  }
  return pictures;
}

/// Nothing if the files are of a kind that we cannot decode, and equal.
std::optional<Pair> pairOf(const fs::path& name, const FolderOptions& options) {
  const std::array files{options.folders[0] / name, options.folders[1] / name};
  Buffer bytesA = readFile(files[0], limits::kImageBytes);
  Buffer bytesB = readFile(files[1], limits::kImageBytes);
  if (!isReadablePictureName(name)) {
    if (bytesA.view() == bytesB.view()) return std::nullopt;
    if (isMediaName(name)) {
      throw Error({files[0]},
                  fmt::format("its bytes differ from those of {}, and gridcast cannot read {} "
                              "files to compare their pixels",
                              textOf(files[1]), extensionOf(name)));
    }
  }
  Pair pair{.actual = decodeSpecimen(files[1], std::move(bytesB), options.simd),
            .limits = options.limits};
  pair.takeGolden(files[0], std::move(bytesA), options.simd);
  return pair;
}

/// Two files that differ only in their extensions keep those in their names.
std::vector<CaseResult> casesFor(const std::vector<fs::path>& files, const FolderOptions& options) {
  std::map<fs::path, int> uses;
  for (const fs::path& file : files) {
    ++uses[file];
    if (file.has_extension()) ++uses[fs::path(file).replace_extension()];
  }
  std::vector<CaseResult> cases;
  for (const fs::path& file : files) {
    const fs::path stem = fs::path(file).replace_extension();
    const fs::path name = uses[stem] == 1 ? stem : file;
    cases.push_back({.name = name,
                     .source = options.folders[1] / file,
                     .limits = options.limits.toString(),
                     .ending = textOf(file).substr(textOf(name).size())});
  }
  return cases;
}

std::string reproduceCommand(const fs::path& file, const FolderOptions& options) {
  std::vector<std::string> words{"gridcast", "diff", fileWord(options.folders[0] / file),
                                 fileWord(options.folders[1] / file)};
  for (const std::string& word : options.limits.asFlags()) words.push_back(word);
  return shellCommand(words);
}

void judgeUnmatched(const Judge& judge, const FolderOptions& options, CaseResult& result) {
  result.status = Status::Missing;
  result.message =
      fmt::format("there is no golden {}", textOf((options.folders[0] / fileOf(result))));
  try {
    if (!isReadablePictureName(result.source))
      throw Error("its name is not that of a picture that gridcast can show");
    Pair pair{.actual = readSpecimen(result.source, options.simd), .limits = options.limits};
    judge.decide(pair, result);
  } catch (const Error& error) {
    result.acceptance = {
        .found = Status::Missing,
        .refusal = fmt::format("{}; if the file is right, copy it by hand", error.what())};
  }
}

/// All orphans but those that another picture of the first folder is a link to.
std::vector<Removal> removalsFor(std::span<const fs::path> orphans, const fs::path& folder,
                                 std::span<const fs::path> pictures) {
  std::set<fs::path> linkedTo;
  for (const fs::path& name : orphans.empty() ? orphans : pictures) {
    if (!std::binary_search(orphans.begin(), orphans.end(), name))
      linkedTo.insert(resolved(folder / name));
  }
  std::vector<Removal> removals;
  for (const fs::path& name : orphans) {
    const fs::path file = folder / name;
    if (isUtf8(textOf(name)) && !linkedTo.contains(resolved(file.parent_path()) / file.filename()))
      removals.push_back({name, digestOfFile(file)});
  }
  return removals;
}

}  // namespace

FolderListing listFolders(const std::array<fs::path, 2>& folders) {
  std::set<fs::path> others;
  FolderListing listing{{picturesUnder(folders[0], others), picturesUnder(folders[1], others)}};
  listing.passedOver = {others.begin(), others.end()};
  for (std::size_t side = 0; side < folders.size(); ++side) {
    for (const fs::path& name : listing.pictures[side])
      listing.inputs.push_back(folders[side] / name);
  }
  return listing;
}

RunResult diffFolders(const FolderOptions& options, const FolderListing& listing,
                      const Ownership& ownership, ResultsFolder* results) {
  const auto& names = listing.pictures;
  if (results != nullptr) {
    refuseFolderAmongInputs(options, results->path());
    results->prepare([](const std::string& /*name*/) { return true; });
  }
  std::optional<DifferenceFolder> differences;
  Judge::TakeDifference takeDifference;
  if (options.differences) {
    differences.emplace(options, names[0], ownership);
    takeDifference = [&](const CaseResult& result, const Image& picture) {
      differences->add(fileOf(result), picture);
    };
  }
  if (names[0].empty() && names[1].empty()) throw Error("neither folder holds an image");

  RunResult run{.kind = RunKind::Folders,
                .golden = recordedName(options.folders[0]),
                .cases = casesFor(names[1], options)};
  std::set_difference(names[0].begin(), names[0].end(), names[1].begin(), names[1].end(),
                      std::back_inserter(run.orphans));
  const Judge judge(options.simd, results, takeDifference);
  const auto work = [&](int index, int /*worker*/, CaseResult& result) {
    const fs::path& file = names[1][index];
    result.reproduce = reproduceCommand(file, options);
    if (std::binary_search(names[0].begin(), names[0].end(), file)) {
      result.message = "not decoded, but the bytes are equal";
      if (auto pair = pairOf(file, options)) judge.decide(*pair, result);
    } else if (results != nullptr) {
      judgeUnmatched(judge, options, result);
    } else {
      result.status = Status::Missing;
    }
  };
  runCases(run.cases, options.threads, work, [](const CaseResult& /*result*/) {});
  if (results != nullptr) {
    run.removals = removalsFor(run.orphans, options.folders[0], names[0]);
    keepOrphanPictures(run, options.folders[0], options.simd);
  }
  return run;
}

}  // namespace gridcast::internal
