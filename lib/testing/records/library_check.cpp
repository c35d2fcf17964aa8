#include "testing/records/library_check.hpp"

#include <fmt/format.h>

#include "imaging/codec/png_file.hpp"
#include "testing/project/listed_limits.hpp"
#include "testing/project/project.hpp"
#include "testing/project/suite_list.hpp"
#include "testing/records/records.hpp"
#include "testing/run/goldens.hpp"

namespace gridcast::internal {
namespace {

/// A folder above a golden that is called "golden" or has a list; or else its own. Within the
/// project, it is the outermost.
fs::path goldenFolderOf(const fs::path& golden, const fs::path& base) {
  std::optional<fs::path> found;
  for (const fs::path& above : upwardsFrom(golden.parent_path())) {
    if (found && (above == base || !wayDown(base, above))) break;
    if (above.filename() == kDefaultGoldens || isSuiteList(above / kSuiteListName)) found = above;
    if (above == base || isOccupied(above / ".git")) break;
  }
  return found.value_or(golden.parent_path());
}

/// Every check needs one, so it is a CRC-32, which is several times as fast as our digests.
std::string fingerprintOf(const Image& image) {
  return fmt::format("{}x{} {:08x}", image.size().width, image.size().height,
                     png::crc32(image.bytes()));
}

/// It replaces whatever the check has found.
void setError(CaseResult& result, std::string message) {
  result = {.name = result.name,
            .source = result.source,
            .status = Status::Error,
            .message = std::move(message),
            .limits = result.limits,
            .golden = result.golden,
            .reproduce = result.reproduce};
}

class Checker {
 public:
  Checker(PictureFile actual, const LibraryCheck& check, Simd simd)
      : check_(check),
        folder_(goldenFolderOf(check.golden, check.base)),
        goldens_(shortened(folder_), ownership_, simd),
        pair_{.actual = std::move(actual), .isFromLibrary = true},
        provenance_(check.provenance) {
    const fs::path way = *wayDown(folder_, check.golden);
    const GoldenPlace place{CaseName::ofFile(way), textOf(way.extension()), check.backend};
    result_ = {.name = place.ending == ".png" ? place.name : CaseName::ofPath(way),
               .source = shortened(check.source, check.base),
               .golden = place,
               .reproduce = check.reproduce};
    provenance_.picture = fingerprintOf(pair_.actual.picture.image);
  }

  CheckedPicture run() {
    try {
      compare();
    } catch (const Error& error) {
      setError(result_, error.what());
      settle();
      throw;
    }
    settle();
    return {result_, folder_};
  }

 private:
  void compare() {
    pair_.limits = check_.limits.over(ListedLimits(folder_).of(result_.golden.name));
    if (check_.mode == CheckMode::Update) {
      needsUpdate_ = goldens_.needsUpdate(pair_, pair_.limits, result_);
    } else {
      goldens_.load(pair_, result_);
      drawn_ = goldens_.check(pair_, result_);
    }
  }

  /// The slot is held from the look at the other test's record until the golden is written.
  void settle() {
    if (check_.mode == CheckMode::Unrecorded) return;
    try {
      const RecordSlot slot(check_.results, textOf(check_.golden), check_.backend);
      if (!agreesWith(slot.earlier())) return record(slot);
      if (needsUpdate_) update();
      if (!addsNothingTo(slot.earlier())) record(slot);
    } catch (const Error& error) {
      if (needsUpdate_) update();
      result_.pictures.clear();
      result_.warnings.push_back(fmt::format("the result was not saved: {}", error.what()));
    }
  }

  [[nodiscard]] bool isOfOtherTest(const std::optional<RunResult>& earlier) const {
    return earlier && earlier->provenance->run == provenance_.run &&
           earlier->provenance->test != provenance_.test;
  }

  /// An update of this run stays on record, and so does what another of its tests found.
  [[nodiscard]] bool addsNothingTo(const std::optional<RunResult>& earlier) const {
    return result_.status == Status::Pass && earlier &&
           earlier->provenance->run == provenance_.run &&
           (check_.keepsFailure || isOfOtherTest(earlier) || earlier->count(Status::Updated) > 0);
  }

  /// Different pictures may share a golden only while both pass, since an update for one would
  /// break the other.
  bool agreesWith(const std::optional<RunResult>& earlier) {
    if (!isOfOtherTest(earlier)) return true;
    const Provenance& first = *earlier->provenance;
    const bool bothPass =
        earlier->outcome() == Outcome::Green && result_.status == Status::Pass && !needsUpdate_;
    if (bothPass || (first.picture == provenance_.picture && !first.hasClashed)) return true;
    const bool wasUpdated = earlier->count(Status::Updated) > 0;
    setError(result_,
             first.hasClashed
                 ? earlier->cases.at(0).message
                 : fmt::format("{} and {} give one golden different pictures{}; give each its own",
                               first.test, provenance_.test,
                               wasUpdated ? ", and the first has updated it" : ""));
    drawn_.clear();
    needsUpdate_ = false;
    provenance_ = first;
    provenance_.hasClashed = true;
    return false;
  }

  void update() {
    needsUpdate_ = false;
    try {
      const Descriptor lock = lockFolder(outermostGoldenFolder(folder_), Locking::Shared);
      goldens_.update(pair_, result_);
    } catch (const Error& error) {
      setError(result_, error.what());
    }
  }

  void record(const RecordSlot& slot) {
    ResultsFolder pictures(check_.results, ownership_, {}, Threads(1), pictureFolderFor(folder_, check_.base));
    pictures.keep(drawn_, result_);
    RunResult record{.kind = RunKind::Folders,
                     .backend = check_.backend,
                     .provenance = provenance_,
                     .cases = {result_}};
    record.listRedundantGoldens();
    slot.put(std::move(record), folder_, check_.base, pictures);
  }

  const LibraryCheck& check_;
  fs::path folder_;
  Ownership ownership_;
  Goldens goldens_;
  Pair pair_;
  Provenance provenance_;
  CaseResult result_;
  ResultPictures drawn_;
  bool needsUpdate_ = false;
};

}  // namespace

CheckedPicture checkAndRecord(PictureFile actual, const LibraryCheck& check, Simd simd) {
  return Checker(std::move(actual), check, simd).run();
}

}  // namespace gridcast::internal
