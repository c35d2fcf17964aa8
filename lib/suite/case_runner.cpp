#include "suite/case_runner.hpp"

#include <fmt/format.h>

#include "render/overhead.hpp"
#include "render/renderer.hpp"
#include "suite/advice.hpp"
#include "suite/judge.hpp"
#include "suite/other_renderer.hpp"

namespace gridcast::internal {
namespace {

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
  CaseRun(const RunContext& context, CaseResult& result)
      : context_(context),
        options_(context.options),
        result_(result),
        goldenFile_(options_.goldenOf(result.testCase.name)) {}

  void run() {
    const LoadedCase loaded = loadCase(result_.testCase, options_.overrides, context_.cache);
    result_.limits = options_.limits.over(loaded.limits());
    result_.traits = traitsOf(loaded.scene, loaded.shot);
    result_.warnings = loaded.scene.warnings;
    Specimen actual = options_.program.empty()
                          ? Specimen{"the rendered picture",
                                     {Renderer(loaded.scene.world, loaded.scene.lens, options_.simd)
                                          .render(loaded.shot)}}
                          : runOtherRenderer(result_.testCase, loaded, options_);
    if (options_.update) {
      update(actual);
    } else if (std::error_code error;
               fs::symlink_status(goldenFile_, error).type() == fs::file_type::not_found) {
      result_.status = Status::Missing;
      result_.message =
          fmt::format("there is no golden {}; {}: {}", goldenFile_.string(),
                      options_.program.empty() ? "if the picture is right, accept it with"
                                               : "gridcast makes it with",
                      updateCommand(result_.testCase.name, options_));
      save(Evidence::Actual, actual.picture.image);
    } else {
      check(loaded, actual);
    }
  }

 private:
  Comparison compareWithGolden(Specimen& golden, Specimen& actual, const CompareLimits& limits) {
    auto [comparison, warnings] = judge(golden, actual, limits);
    result_.warnings.insert(result_.warnings.end(), warnings.begin(), warnings.end());
    result_.pixels = comparison.pixels;
    if (comparison.verdict != Verdict::SizeMismatch) context_.goldens.noteFitting(result_.testCase);
    return std::move(comparison);
  }

  void update(Specimen& actual) {
    result_.message = "new";
    bool fits = false;
    try {
      if (identityOf(goldenFile_)) {
        Specimen golden = readSpecimen(goldenFile_);
        const Comparison comparison = compareWithGolden(golden, actual, {});
        result_.message = comparison.summary();
        if (comparison.verdict == Verdict::Same) return;
        fits = comparison.verdict == Verdict::Different;
      }
    } catch (const Error& error) {
      result_.message = fmt::format("replaces a golden that could not be read: {}", error.what());
    }
    context_.goldens.write(result_.testCase, actual.picture.image, fits);
    result_.status = Status::Updated;
  }

  void check(const LoadedCase& loaded, Specimen& rendered) {
    Specimen stored = readSpecimen(goldenFile_);
    const Comparison comparison = compareWithGolden(stored, rendered, result_.limits);
    result_.message = fmt::format("{} ({})", comparison.summary(), result_.limits.toString());
    if (comparison.verdict == Verdict::Same) return;

    const Image& golden = stored.picture.image;
    const Image& actual = rendered.picture.image;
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
    if (image.format() == PixelFormat::Rgba16)
      return save(evidence, toImage(toBitmap(image), PixelFormat::Rgba8));
    const SavedPicture picture = context_.results.keep(result_.testCase.name, evidence, image);
    result_.pictures[evidence] = picture;
  }

  const RunContext& context_;
  const SuiteOptions& options_;
  CaseResult& result_;
  fs::path goldenFile_;
};

}  // namespace

CaseResult runCase(const Case& testCase, const RunContext& context) {
  const auto start = std::chrono::steady_clock::now();
  CaseResult result{.testCase = testCase, .limits = context.options.limits};
  try {
    CaseRun(context, result).run();
  } catch (const std::runtime_error& error) {
    result.status = Status::Error;
    result.message = error.what();
  } catch (const std::bad_alloc&) {
    result.status = Status::Error;
    result.message = fmt::format("{}: out of memory", testCase.scene.string());
  }
  if (isFailure(result.status)) result.reproduce = reproduceCommand(testCase.name, context.options);
  result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return result;
}

}  // namespace gridcast::internal
