#include <fmt/format.h>

#include "batch/path_job.hpp"
#include "console.hpp"
#include "parameters.hpp"
#include "progress_bar.hpp"
#include "system/interrupt.hpp"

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
                             frames.path.string(), extension));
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
          outputs_.store(Channel::Color), Parameter::Kind::Required},
         {"--frames", "A:B", "Only these frames, both ends included",
          [this](const std::string& value) { job_.range = parseRange(value); }},
         shardParameter("Only the frames whose number mod N is K - 1",
                        [this](Shard shard) { shard_ = shard; }),
         flag("--resume", "Keep the frames that an earlier run made from the same scene",
              job_.resume),
         {"--poses", "FILE", "Take the frames from JSON Lines, or - for standard input",
          storeFile(overrides_.poses)},
         {"--manifest", "FILE", "Write a JSON line a frame, with its pose and intrinsics",
          storeFile(job_.manifest)}});
    declareOverrides(parameters, overrides_);
    outputs_.declare(parameters, "PATTERN");
    declareMachine(parameters, job_.threads, job_.simd);
  }

  Exit run() override {
    if (isStandardStream(file_) && overrides_.poses == file_)
      throw Error("the scene and the poses cannot both come from standard input");
    planOutputs();
    const Scene scene = loadAndWarn(file_, overrides_, job_.simd);
    if (!scene.path)
      throw Error({inputName(file_), "/path"},
                  "missing; expected keyframes, poses or a route, or the option --poses");

    deferInterrupts();
    ProgressBar bar;
    const PathProgress done = renderPath(scene, job_, [&bar](const PathProgress& now) {
      bar.update(now.rendered + now.kept, now.kept, now.total);
    });
    bar.wipe();
    const fs::path& out = job_.outputs.front().path;
    printNote(fmt::format("rendered {} to {} in {:.2f} s ({:.0f} frames/s){}",
                          counted(done.rendered, "frame"),
                          isStandardOutput(out) ? "standard output" : out.string(), bar.seconds(),
                          done.rendered / bar.seconds(),
                          job_.resume ? fmt::format("; kept {}", withCommas(done.kept)) : ""));
    printWarnings(done.warnings);
    return Exit::Success;
  }

 private:
  [[nodiscard]] fs::path forShard(const fs::path& name) const {
    return replaceAll(name.string(), "{shard}", std::to_string(job_.shard.number));
  }

  void requireShardInName(const fs::path& name) const {
    if (!shard_ || isStream(name) || forShard(name) != name) return;
    throw Error({name.string()},
                "under --shard, an output that is one file needs {shard} in its name, or the "
                "shards would overwrite each other");
  }

  void planOutputs() {
    job_.shard = shard_.value_or(Shard{});
    for (const auto& [channel, name] : outputs_.files) {
      refuseTerminal(name);
      if (!job_.outputs.emplace_back(pathOutput(channel, forShard(name), outputs_.effort)).pattern)
        requireShardInName(name);
    }
    warnOfUnknownFormat(job_.outputs.front());
    if (!job_.manifest) return;
    requireShardInName(*job_.manifest);
    job_.manifest = forShard(*job_.manifest);
  }

  fs::path file_;
  Overrides overrides_;
  OutputArguments outputs_;
  std::optional<Shard> shard_;
  PathJob job_;
};

}  // namespace

std::unique_ptr<Command> pathCommand() { return std::make_unique<Path>(); }

}  // namespace gridcast::internal::cli
