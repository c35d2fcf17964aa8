#include "suite/case_runner.hpp"

#include <fmt/format.h>

#include "codec/image_reader.hpp"
#include "codec/image_writer.hpp"
#include "render/overhead.hpp"
#include "render/renderer.hpp"
#include "suite/other_renderer.hpp"
#include "system/process.hpp"

namespace gridcast {
namespace {

std::string reproduction(const Case& testCase, const SuiteOptions& options) {
  const SuiteOptions defaults;
  std::string literal;
  for (const char letter : testCase.name) {
    if (std::string_view("*?[\\").find(letter) != std::string_view::npos) literal += '\\';
    literal += letter;
  }
  std::vector<std::string> words{"gridcast", "test", options.scenes.string()};
  const auto add = [&](const std::vector<std::string>& more) {
    words.insert(words.end(), more.begin(), more.end());
  };
  if (options.golden != defaults.golden) add({"--golden", options.golden.string()});
  if (options.out != defaults.out) add({"--out", options.out.string()});
  add({"--filter", literal});
  add(options.limits.asFlags());
  for (const Overrides::Setting& setting : options.overrides.settings) {
    const bool isFov = setting.option == "--fov";
    add({isFov ? "--fov" : "--set",
         isFov ? setting.value : fmt::format("{}={}", setting.key, setting.value)});
  }
  if (options.simd != defaults.simd) add({"--simd", std::string(nameOf(options.simd))});
  if (options.timeLimit != defaults.timeLimit)
    add({"--timeout", fmt::format("{}", options.timeLimit.count())});
  if (!options.program.empty()) add({"--"});
  add(options.program);
  std::string command;
  for (const std::string& word : words)
    command.append(command.empty() ? "" : " ").append(shellQuoted(word));
  return command;
}

std::vector<std::string> traitsOf(const Scene& scene, const Shot& shot) {
  const Lens& lens = scene.lens;
  std::vector<std::string> traits{fmt::format("fisheye {}", nameOf(lens.fisheye)),
                                  fmt::format("projection {}", nameOf(lens.projection)),
                                  fmt::format("filter {}", nameOf(scene.world.filter))};
  if (lens.rays) traits.push_back(fmt::format("{} strips", nameOf(lens.strips)));
  if (lens.supersample > 1) traits.emplace_back("supersampling");
  if (scene.world.fog) traits.emplace_back("fog");
  if (shot.pose.pitch != 0) traits.emplace_back("pitch");
  return traits;
}

Image markedMap(const World& world, const Lens& lens, const Shot& shot,
                const std::set<Cell>& cells) {
  constexpr int kMargin = 6;
  constexpr Size kSize{512, 512};
  Cell first = world.cellAt(shot.pose.position);
  Cell last = first;
  for (const Cell cell : cells) {
    first = {std::min(first.x, cell.x), std::min(first.y, cell.y)};
    last = {std::max(last.x, cell.x), std::max(last.y, cell.y)};
  }
  first = {std::max(first.x - kMargin, 0), std::max(first.y - kMargin, 0)};
  last = {std::min(last.x + kMargin + 1, world.map.width()),
          std::min(last.y + kMargin + 1, world.map.height())};
  Overhead map(world, shot, {first.x, first.y, last.x - first.x, last.y - first.y}, kSize);
  map.drawFan(lens);
  map.drawSprites();
  for (const Cell cell : cells) map.outline(cell, {255, 0, 255});
  return toImage(map.picture());
}

class CaseRun {
 public:
  CaseRun(const SuiteOptions& options, const ResultsFolder& folder, CaseResult& result)
      : options_(options),
        folder_(folder),
        result_(result),
        goldenFile_(options.goldenOf(result.testCase.name)) {}

  void run(ImageCache& cache) {
    const LoadedCase loaded = loadCase(result_.testCase, options_.overrides, cache);
    result_.limits = options_.limits.over(loaded.limits());
    result_.traits = traitsOf(loaded.scene, loaded.shot);
    const Image actual =
        options_.program.empty()
            ? Renderer(loaded.scene.world, loaded.scene.lens, options_.simd).render(loaded.shot)
            : runOtherRenderer(result_.testCase, loaded, options_);
    if (options_.update) {
      update(loaded, actual);
    } else if (std::error_code error; !fs::exists(goldenFile_, error) && !error) {
      result_.status = Status::Missing;
      result_.message =
          fmt::format("there is no golden {}; if the picture is right, run again with --update",
                      goldenFile_.string());
      save(Evidence::Actual, actual);
    } else {
      judge(loaded, actual);
    }
  }

 private:
  void update(const LoadedCase& loaded, const Image& actual) {
    refuseToOverwrite(goldenFile_, loaded.scene.inputs);
    result_.message = "new";
    try {
      if (std::error_code error; fs::exists(goldenFile_, error)) {
        const Comparison comparison = compare(readImage(goldenFile_), actual);
        result_.pixels = comparison.pixels;
        result_.message = comparison.summary();
        if (comparison.verdict == Verdict::Same) return;
      }
    } catch (const Error& error) {
      result_.message = fmt::format("replaces a golden that could not be read: {}", error.what());
    }
    writeImage(goldenFile_, actual, PngEffort::Small);
    result_.status = Status::Updated;
  }

  void judge(const LoadedCase& loaded, const Image& actual) {
    const Image golden = readImage(goldenFile_);
    const Comparison comparison = compare(golden, actual, result_.limits);
    result_.pixels = comparison.pixels;
    result_.message = fmt::format("{} ({})", comparison.summary(), result_.limits.toString());
    if (comparison.verdict == Verdict::Same) return;

    result_.status = Status::Fail;
    save(Evidence::Golden, golden);
    save(Evidence::Actual, actual);
    save(Evidence::Diff, diffPicture(golden, comparison, result_.limits));
    const Scene& scene = loaded.scene;
    if (comparison.verdict == Verdict::SizeMismatch || golden.size() != scene.lens.resolution)
      return;
    result_.explanation =
        explain({scene, loaded.shot, golden, actual, comparison, options_.program.empty()});
    save(Evidence::Map,
         markedMap(scene.world, scene.lens, loaded.shot, result_.explanation->cells));
  }

  void save(Evidence evidence, const Image& image) {
    const fs::path file = folder_.pathOf(result_.testCase.name, evidence);
    if (image.format() == PixelFormat::Rgba16) {
      writeImage(file, toImage(toBitmap(image), PixelFormat::Rgba8));
    } else {
      writeImage(file, image);
    }
    result_.pictures[evidence] = file;
  }

  const SuiteOptions& options_;
  const ResultsFolder& folder_;
  CaseResult& result_;
  fs::path goldenFile_;
};

}  // namespace

CaseResult runCase(const Case& testCase, const SuiteOptions& options, const ResultsFolder& results,
                   ImageCache& cache) {
  const auto start = std::chrono::steady_clock::now();
  CaseResult result{.testCase = testCase, .limits = options.limits};
  try {
    CaseRun(options, results, result).run(cache);
  } catch (const std::runtime_error& error) {
    result.status = Status::Error;
    result.message = error.what();
  } catch (const std::bad_alloc&) {
    result.status = Status::Error;
    result.message = fmt::format("{}: out of memory", testCase.scene.string());
  }
  if (isFailure(result.status)) result.reproduce = reproduction(testCase, options);
  result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return result;
}

}  // namespace gridcast
