#include "testing/folders/file_pairs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/core/limits.hpp"
#include "imaging/codec/media_names.hpp"
#include "testing/project/suite_list.hpp"

namespace gridcast::internal {

std::vector<CaseResult> casesOfFiles(const std::vector<fs::path>& files, const fs::path& folder,
                                     const Backend& backend) {
  const std::vector<CaseName> names = namesOfFiles(files);
  std::vector<CaseResult> cases;
  for (std::size_t i = 0; i < files.size(); ++i) {
    cases.push_back(
        {.name = names[i],
         .source = folder / files[i],
         .kind = RunKind::Folders,
         .golden = {CaseName::ofFile(files[i]), textOf(files[i].extension()), backend}});
  }
  return cases;
}

std::optional<Pair> pairOfFiles(const ShownFile& golden, const ShownFile& actual, Simd simd,
                                CaseResult& result) {
  Buffer bytesA = readFile(golden.path, limits::kImageBytes);
  Buffer bytesB = readFile(actual.path, limits::kImageBytes);
  if (!isReadablePictureName(actual.name)) {
    if (bytesA.view() == bytesB.view()) {
      result.message = "not decoded, but the bytes are equal";
      return std::nullopt;
    }
    if (isMediaName(actual.name)) {
      throw Error({golden.name},
                  fmt::format("its bytes differ from those of {}, and gridcast cannot read {} "
                              "files to compare their pixels",
                              textOf(actual.name), extensionOf(actual.name)));
    }
  }
  Pair pair{.actual = decodePictureFile(textOf(actual.name), std::move(bytesB), simd)};
  pair.takeGolden(golden.name, std::move(bytesA), simd);
  return pair;
}

std::optional<Pair> pairWithoutGolden(const ShownFile& actual, Simd simd, CaseResult& result) {
  try {
    if (!isReadablePictureName(actual.name))
      throw Error("its name is not that of a picture that gridcast can show");
    return Pair{.actual = decodePictureFile(textOf(actual.name),
                                            readFile(actual.path, limits::kImageBytes), simd)};
  } catch (const Error& error) {
    result.acceptance = {
        .found = Status::Missing,
        .refusal = fmt::format("{}; if the file is right, copy it by hand", error.what())};
    return std::nullopt;
  }
}

bool deservesMention(const fs::path& name) {
  return name.filename() != kSuiteListName &&
         std::none_of(name.begin(), name.end(),
                      [](const fs::path& part) { return textOf(part).starts_with('.'); });
}

}  // namespace gridcast::internal
