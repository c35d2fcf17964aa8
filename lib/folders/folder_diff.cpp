#include "folders/folder_diff.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "codec/file_facts.hpp"
#include "codec/media_names.hpp"
#include "core/limits.hpp"
#include "core/shell.hpp"
#include "folders/difference_folder.hpp"
#include "judge/judge.hpp"
#include "judge/run.hpp"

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
                     [](const fs::path& part) { return part.string().starts_with('.'); });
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
      throw Error({files[0].string()},
                  fmt::format("its bytes differ from those of {}, and gridcast cannot read {} "
                              "files to compare their pixels",
                              files[1].string(), extensionOf(name)));
    }
  }
  return Pair{decodeSpecimen(files[0], std::move(bytesA), options.simd),
              decodeSpecimen(files[1], std::move(bytesB), options.simd), options.limits};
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
                     .acceptance = {.ending = file.string().substr(name.string().size())}});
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
      fmt::format("there is no golden {}", (options.folders[0] / fileOf(result)).string());
  try {
    Pair pair{.actual = readSpecimen(result.source, options.simd), .limits = options.limits};
    judge.decide(pair, result);
  } catch (const Error& error) {
    result.acceptance.refusal = error.what();
  }
}

}  // namespace

FolderDiff diffFolders(const FolderOptions& options, ResultsFolder* results) {
  std::set<fs::path> others;
  const std::array names{picturesUnder(options.folders[0], others),
                         picturesUnder(options.folders[1], others)};
  Inputs inputs;
  for (std::size_t side = 0; side < names.size(); ++side) {
    for (const fs::path& name : names[side]) inputs.add(std::array{options.folders[side] / name});
  }
  if (results != nullptr) {
    refuseFolderAmongInputs(options, results->path());
    inputs.refuseClashes(options.reports);
    results->prepare([](const std::string& /*name*/) { return true; },
                     [&](const fs::path& file) { return inputs.contains(file); });
  }
  std::optional<DifferenceFolder> differences;
  Judge::TakeDifference takeDifference;
  if (options.differences) {
    differences.emplace(options, names[0], inputs);
    takeDifference = [&](const CaseResult& result, const Image& picture) {
      differences->add(fileOf(result), picture);
    };
  }
  if (names[0].empty() && names[1].empty()) throw Error("neither folder holds an image");

  FolderDiff diff{{.kind = RunKind::Folders,
                   .golden = options.folders[0],
                   .cases = casesFor(names[1], options)},
                  {others.begin(), others.end()}};
  std::set_difference(names[0].begin(), names[0].end(), names[1].begin(), names[1].end(),
                      std::back_inserter(diff.run.orphans));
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
  runCases(diff.run.cases, options.threads, work, [](const CaseResult& /*result*/) {});
  if (results != nullptr) keepOrphanPictures(diff.run, options.simd);
  return diff;
}

}  // namespace gridcast::internal
