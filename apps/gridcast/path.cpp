#include <fmt/format.h>

#include "base/system/interrupt.hpp"
#include "console.hpp"
#include "frames/batch/contact_sheet.hpp"
#include "frames/batch/path_job.hpp"
#include "parameters.hpp"
#include "progress_bar.hpp"

namespace gridcast::internal::cli {
namespace {

FrameRange parseRange(const std::string& value) {
  const std::vector<std::string_view> ends = split(value, ':');
  if (value.empty() || ends.size() > 2) refuseValue(value, "FIRST:LAST, as in 100:199");
  const auto end = [](std::string_view text) {
    return text.empty() ? std::nullopt : std::optional(parseInteger(text, 0, limits::kFrames - 1));
  };
  return {end(ends.front()), end(ends.back())};
}

/// A name such as "walk.flc" becomes a folder, though a format was probably meant.
void warnOfUnknownFormat(const Output& frames) {
  const std::string extension = extensionOf(frames.path);
  const bool looksLikeFormat =
      extension.size() > 2 && extension.size() <= 5 && extension[1] >= 'a' && extension[1] <= 'z';
  if (looksLikeFormat && frames.fileOf(0).parent_path() == frames.path && !isFolder(frames.path)) {
    printWarning(fmt::format("{}: gridcast knows no format {}, so this becomes a folder of PNGs",
                             textOf(frames.path), extension));
  }
}

class Path final : public Command {
 public:
  [[nodiscard]] About about() const override {
    return {"path", "Render every frame of the camera path",
            "gridcast path scenes/room.json -o frames --manifest frames.jsonl --resume"};
  }

  void declare(Parameters& parameters) override {
    parameters.insert(
        parameters.end(),
        {{"SCENE", "", "A scene file, or - for standard input", storeFile(file_),
          Parameter::Kind::Required},
         {"-o,--output", "OUT",
          "A folder, a pattern such as shot_%04d.png, a .mp4, .webm, .gif, .y4m or .npy, or - for "
          "Y4M",
          outputs_.store(Channel::Color)},
         {"--frames", "A:B", "Only these frames, both ends included",
          [this](const std::string& value) { job_.range = parseRange(value); }},
         shardParameter("Only the frames whose number mod N is K - 1",
                        [this](Shard shard) { shard_ = shard; }),
         flag("--resume", "Keep the frames that an earlier run made from the same scene",
              job_.resume),
         {"--poses", "FILE", "Take the frames from JSON Lines, or - for standard input",
          storeFile(overrides_.poses)},
         {"--manifest", "FILE",
          "Write a JSON line a frame, with its pose and intrinsics; without -o, render nothing",
          storeFile(job_.manifest)},
         flag("--stream", "Write each frame as soon as its line of --poses arrives",
              overrides_.posesComeLater),
         {"--sheet", "CxR",
          "Write one picture of evenly spaced frames, in so many columns and rows",
          [this](const std::string& value) {
            sheet_ = parseSize(value, limits::kImageSide, "COLUMNSxROWS, as in 4x3");
          }},
         {"--quality", "NAME", "Of a .mp4 or .webm: low, normal (the default), high or lossless",
          [this](const std::string& value) { quality_ = parseChoice<VideoQuality>(value); }},
         flag("-q,--quiet", "Print no progress and no summary", isQuiet_)});
    parameters.push_back(variantParameter(overrides_));
    declareOverrides(parameters, overrides_);
    outputs_.declare(parameters, "PATTERN");
    declareMachine(parameters, job_.threads, job_.simd);
  }

  Exit run() override {
    if (isStandardStream(file_) && overrides_.poses == file_)
      throw Error("the scene and the poses cannot both come from standard input");
    refuseOddOptions();
    planOutputs();
    const Scene scene = loadAndWarn(file_, overrides_, job_.simd);
    if (!scene.path && !overrides_.posesComeLater)
      throw Error({inputName(file_), "/path"},
                  "missing; expected keyframes, poses, a route or a walk, or the option --poses");

    deferInterrupts();
    ProgressBar bar;
    const PathProgress done = work(scene, bar);
    bar.wipe();
    if (!isQuiet_) printNote(summaryOf(done, bar.seconds()));
    printWarnings(done.warnings);
    return Exit::Success;
  }

 private:
  PathProgress work(const Scene& scene, ProgressBar& bar) const {
    if (overrides_.posesComeLater) return streamPath(scene, overrides_.poses.value(), job_);
    if (sheet_) return renderSheet(scene, job_, *sheet_);
    return renderPath(scene, job_, [&](const PathProgress& now) {
      if (!isQuiet_) bar.update(now.rendered + now.kept, now.kept, now.total);
    });
  }

  [[nodiscard]] std::string summaryOf(const PathProgress& done, double seconds) const {
    const auto nameOfFile = [](const fs::path& file) {
      return isStandardOutput(file) ? "standard output" : textOf(file);
    };
    const std::string frames = counted(done.rendered, "frame");
    if (job_.outputs.empty())
      return fmt::format("listed {} in {}", frames, nameOfFile(job_.manifest.value()));
    return fmt::format(
        "rendered {} to {} in {:.2f} s ({:.0f} frames/s){}{}", frames,
        nameOfFile(job_.outputs.front().path), seconds, done.rendered / seconds,
        job_.resume ? fmt::format("; kept {}", withCommas(done.kept)) : "",
        done.removed > 0 ? fmt::format("; removed {} past the end", withCommas(done.removed)) : "");
  }

  void refuseOddOptions() const {
    const bool rendersNothing = job_.manifest && outputs_.files.empty() && !job_.resume && !sheet_;
    if (!outputs_.files.contains(Channel::Color) && !rendersNothing)
      throw Error("--output is required, unless --manifest is all that is wanted");
    if (overrides_.posesComeLater && !overrides_.poses)
      throw Error("--stream needs --poses, as in --poses -");
    if (overrides_.posesComeLater &&
        (job_.range.first || job_.range.last || shard_ || job_.resume || sheet_))
      throw Error(
          "--stream writes every frame as it comes, so it does not go with --frames, --shard, "
          "--resume or --sheet");
    if (sheet_ && (outputs_.files.size() > 1 || shard_ || job_.resume))
      throw Error(
          "--sheet writes one picture, so it does not go with --depth, --labels, --ids, --shard or "
          "--resume");
  }

  void applyQuality(VideoQuality quality) {
    if (job_.outputs.empty() || job_.outputs.front().container != Container::Video ||
        extensionOf(job_.outputs.front().path) == ".gif")
      throw Error("--quality goes only with a .mp4 or .webm");
    job_.outputs.front().quality = quality;
  }

  [[nodiscard]] fs::path forShard(const fs::path& name) const {
    return pathOf(replaceAll(textOf(name), "{shard}", std::to_string(job_.shard.number)));
  }

  void requireShardInName(const fs::path& name) const {
    if (!shard_ || isStream(name) || forShard(name) != name) return;
    throw Error({name},
                "under --shard, an output that is one file needs {shard} in its name, or the "
                "shards would overwrite each other");
  }

  void planOutputs() {
    job_.shard = shard_.value_or(Shard{});
    for (const auto& [channel, name] : outputs_.files) {
      refuseTerminal(name);
      job_.outputs.push_back(
          sheet_ ? Output{.encoding = {outputFormatOf(name), outputs_.effort}, .path = name}
                 : pathOutput(channel, forShard(name), outputs_.effort));
      if (job_.resume) job_.outputs.back().mark.reset();  // A damaged frame has lost its stamp.
      if (!job_.outputs.back().pattern) requireShardInName(name);
    }
    if (!job_.outputs.empty()) warnOfUnknownFormat(job_.outputs.front());
    if (quality_) applyQuality(*quality_);
    if (!job_.manifest) return;
    requireShardInName(*job_.manifest);
    job_.manifest = forShard(*job_.manifest);
  }

  fs::path file_;
  Overrides overrides_;
  OutputArguments outputs_;
  std::optional<Shard> shard_;
  std::optional<Size> sheet_;
  std::optional<VideoQuality> quality_;
  bool isQuiet_ = false;
  PathJob job_;
};

}  // namespace

std::unique_ptr<Command> pathCommand() { return std::make_unique<Path>(); }

}  // namespace gridcast::internal::cli
