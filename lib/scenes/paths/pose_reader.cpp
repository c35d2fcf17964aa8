#include "scenes/paths/pose_reader.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "base/text/line_reader.hpp"
#include "base/text/text_file.hpp"
#include "scenes/document/document.hpp"
#include "scenes/document/scene_keys.hpp"
#include "scenes/paths/path_checks.hpp"

namespace gridcast::internal {

Arrival readArrival(const Node& pose) {
  if (!pose.isObject())
    pose.expected(R"(a pose: an object such as {"x": 1.5, "y": 2.5, "heading": 90})");
  pose.allowKeys(keys::kPose);
  return pose["reset"].boolean(false) ? Arrival::Cut : Arrival::Continued;
}

class PoseList {
 public:
  explicit PoseList(const PathContext& context)
      : context_(context), world_(context.world), reader_(context, Playback::Held) {}

  void add(const Node& pose) {
    const Arrival arrival = readArrival(pose);
    const int key = count_++;
    const int number = lastNumber_ = pose["frame"].integer(0, limits::kFrames - 1, lastNumber_ + 1);
    if (pose["data"]) notes_.data[number] = pose["data"].dump();
    frameCount(std::max(key, number), pose.location());
    frames_.push_back(
        {number, key, pose["time"].number(kAnyNumber, number / context_.fps), arrival});
    if (arrival == Arrival::Cut) reader_.resetWorld(key);
    reader_.readValues(pose, key);
    reader_.readTurn(pose, key);
  }

  /// `locatePose` takes a pose's place in the list.
  CameraPath finish(const Location& where, const Locate& locatePose, Warnings& warnings) {
    if (frames_.empty()) throw Error(where, "found no poses; expected at least one");
    std::stable_sort(frames_.begin(), frames_.end(),
                     [](const auto& a, const auto& b) { return a.number < b.number; });
    const auto repeated =
        std::adjacent_find(frames_.begin(), frames_.end(),
                           [](const auto& a, const auto& b) { return a.number == b.number; });
    if (repeated != frames_.end()) {
      throw Error(
          locatePose(repeated[1].key),
          fmt::format("this pose and that at {} are both frame {}; each frame can have only one",
                      locatePose(repeated[0].key).place, repeated->number));
    }
    CameraPath path = pathThrough(std::move(reader_.tracks()));
    const auto locate = [&](int index) { return locatePose(frames_[index].key); };
    refuseObstacles(path, world_, locate);
    warnOfCrossing(path, world_, locate, warnings);
    return path;
  }

  /// The frames that were added since the last call. Later poses still keep what these gave.
  CameraPath takeLatest(const Location& where) {
    reader_.tracks().forEach([](Track& track, Measure /*measure*/) { track.forgetAllButLast(); });
    CameraPath path = pathThrough(reader_.tracks());
    frames_.clear();
    refuseObstacles(path, world_, [&](int /*index*/) { return where; });
    return path;
  }

  [[nodiscard]] int lastNumber() const { return lastNumber_; }

 private:
  CameraPath pathThrough(Tracks tracks) {
    CameraPath path(std::move(tracks), context_.fps, frames_, std::exchange(notes_, {}));
    reader_.refuseLeftOutPush(path);
    if (world_.relief && !context_.baseHasHeight)
      path.followFloor(world_, reader_.firstHeight().value_or(kInfinity));
    path.placeOverFloors(world_);
    return path;
  }

  const PathContext& context_;
  const World& world_;
  TrackReader reader_;
  std::vector<ListedFrame> frames_;
  FrameNotes notes_;
  int count_ = 0;
  int lastNumber_ = -1;
};

/// The objects of a JSON Lines file, without its blank lines and comments.
class PoseLines {
 public:
  explicit PoseLines(const fs::path& file)
      : name_(inputName(file)), folder_(file.parent_path()), lines_(file) {}

  std::optional<Document> next() {
    while (const auto line = lines_.next()) {
      const std::string_view text = plainText(*line, name_, number());
      const std::string_view content = trimmed(text);
      const bool isBlockComment =
          content.starts_with("/*") && content.find("*/") == content.size() - 2;
      if (content.empty() || content.starts_with("//") || content.starts_with('#') ||
          isBlockComment)
        continue;
      if (!content.starts_with('{') || content.find('}') == std::string_view::npos ||
          content.find('\r') != std::string_view::npos) {
        throw Error(locationOf(number()), fmt::format("found {}; expected JSON Lines: one whole "
                                                      "object on each line, ending in LF or CRLF",
                                                      inQuotes(content)));
      }
      return Document::parse(text, {name_, folder_, fmt::format("line {} ", number())}, number());
    }
    return std::nullopt;
  }

  [[nodiscard]] int number() const { return lines_.number(); }
  [[nodiscard]] Location locationOf(int line) const {
    return {name_, fmt::format("line {}", line)};
  }

 private:
  std::string name_;
  fs::path folder_;
  LineReader lines_;
};

CameraPath readPoses(const Node& poses, const PathContext& context, Warnings& warnings) {
  PoseList list(context);
  for (std::size_t i = 0, count = poses.length("a list of poses"); i < count; ++i)
    list.add(poses.at(i));
  return list.finish(
      poses.location(), [&](int key) { return poses.at(key).location(); }, warnings);
}

CameraPath readPosesFile(const fs::path& file, const PathContext& context, Warnings& warnings) {
  PoseList list(context);
  PoseLines lines(file);
  std::vector<int> lineNumbers;
  while (const std::optional<Document> pose = lines.next()) {
    list.add(pose->root());
    lineNumbers.push_back(lines.number());
  }
  return list.finish(
      {inputName(file)}, [&](int key) { return lines.locationOf(lineNumbers[key]); }, warnings);
}

struct PoseStream::State {
  State(const fs::path& file, const Scene& scene) : context(scene), list(context), lines(file) {}

  PathContext context;
  PoseList list;
  PoseLines lines;
};

PoseStream::PoseStream(const fs::path& file, const Scene& scene)
    : state_(std::make_unique<State>(file, scene)) {}
PoseStream::~PoseStream() = default;

std::optional<CameraPath> PoseStream::next() {
  const std::optional<Document> pose = state_->lines.next();
  if (!pose) return std::nullopt;
  const int before = state_->list.lastNumber();
  state_->list.add(pose->root());
  if (state_->list.lastNumber() <= before)
    pose->root()["frame"].expected(
        fmt::format("a number above {}, since a stream's frames come in order", before));
  return state_->list.takeLatest(state_->lines.locationOf(state_->lines.number()));
}

}  // namespace gridcast::internal
