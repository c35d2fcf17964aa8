#include "testing/explain/causes.hpp"

#include <algorithm>
#include <deque>
#include <nlohmann/json.hpp>
#include <numeric>

#include "base/json/parser.hpp"
#include "engine/render/renderer.hpp"
#include "testing/explain/compared_pixels.hpp"
#include "testing/explain/coverage.hpp"
#include "testing/explain/rendering.hpp"
#include "testing/recipe/map_symbols.hpp"
#include "testing/recipe/setting_changes.hpp"

namespace gridcast::internal {
namespace {

/// Something that differs from the recipe, and the edit that puts it back.
struct Suspect {
  Cause cause;
  std::string pointer;
  nlohmann::json oldValue;
};
using Suspects = std::vector<const Suspect*>;

class CauseFinder {
 public:
  CauseFinder(const Discrepancy& discrepancy, nlohmann::json recipe)
      : d_(discrepancy),
        subject_(*discrepancy.subject),
        source_(subject_.source),
        recipe_(std::move(recipe)),
        now_{&source_.scene(), subject_.shot, &d_.actual} {
    if (!subject_.actualIsOurs) now_ = render(source_.scene(), subject_.shot);
  }

  std::vector<Cause> find() {
    if (isRecipeUnchanged()) return {{CauseKind::Renderer}};
    const std::vector<Suspect> suspects = listSuspects();
    const auto [undone, restored] = putBackAll(suspects);
    if (!undone.empty() && differ(now_, restored)) {
      for (const Suspect* suspect : undone) examine(*suspect, undone, restored);
      examineJointly(undone, restored);
    }
    const bool isExplained = subject_.goldenIsOurs
                                 ? explainRestByTextures(restored) && isActualAsWeDrawIt()
                                 : explainRestByPlaces(restored);
    if (causes_.empty() || !isExplained) causes_.push_back({CauseKind::Unknown});
    return causes_;
  }

 private:
  /// The shot is left out: it follows from the rest, unless the renderer changed.
  [[nodiscard]] bool isRecipeUnchanged() const {
    if (recipe_.at("settings") != source_.settings()) return false;
    nlohmann::json current = nlohmann::json::parse(source_.recipeOf(subject_.shot));
    current["shot"] = recipe_.at("shot");
    return current == recipe_;
  }

  std::vector<Suspect> listSuspects() {
    std::vector<Suspect> suspects;
    const std::vector<SettingChange> changes =
        changesBetween(recipe_.at("settings"), source_.settings());
    const bool cameraChanged =
        std::any_of(changes.begin(), changes.end(), [](const SettingChange& change) {
          return change.pointer.starts_with("/player") || change.pointer == "/fov";
        });
    for (const auto& [pointer, key, from, to, canBePutBack] : changes) {
      const Cause cause{CauseKind::Setting, key, from, to};
      if (canBePutBack) {
        suspects.push_back({cause, pointer, nlohmann::json::parse(from)});
      } else if (pointer == "/path" && !cameraChanged && recipe_.at("shot").is_object()) {
        nlohmann::json pose = recipe_.at("shot");
        pose["frame"] = subject_.frame.value_or(0);
        suspects.push_back({cause, pointer, {{"poses", nlohmann::json::array({pose})}}});
      }
    }
    // The cells of a generated map follow from its settings.
    if (recipe_.at("settings").contains("map")) return suspects;
    cellEdits_ = editsBackTo(recipe_.at("map"), source_.mapRows());
    if (!cellEdits_.empty())
      suspects.push_back(
          {{CauseKind::Map}, "/map", rowsBackTo(recipe_.at("map"), source_.mapRows())});
    return suspects;
  }

  Rendering render(const Scene& scene, const Shot& shot) {
    return {&scene, shot,
            &images_.emplace_back(Renderer(scene.world, scene.lens, d_.simd).render(shot))};
  }

  /// Nothing if the scene is not valid that way.
  std::optional<Rendering> putBack(const Suspects& suspects) {
    nlohmann::json edits = nlohmann::json::object();
    for (const Suspect* suspect : suspects) edits[suspect->pointer] = suspect->oldValue;
    if (edits.empty()) return now_;
    const bool fovIsFixed =
        edits.contains("/fov") ? recipe_.contains("fov_is_fixed") : source_.fovIsFixed();
    const auto& scene = scenes_.emplace_back(source_.edited(edits, fovIsFixed));
    if (!scene || (subject_.frame && !(scene->path && scene->path->indexOf(*subject_.frame))))
      return std::nullopt;
    return render(*scene, scene->shot(subject_.frame));
  }

  /// As many as can be.
  std::pair<Suspects, Rendering> putBackAll(std::span<const Suspect> suspects) {
    Suspects undone;
    for (const Suspect& suspect : suspects) undone.push_back(&suspect);
    if (const auto rendering = putBack(undone)) return {undone, *rendering};
    undone.clear();
    Rendering restored = now_;
    for (const Suspect& suspect : suspects) {
      undone.push_back(&suspect);
      if (const auto rendering = putBack(undone)) {
        restored = *rendering;
      } else {
        undone.pop_back();
      }
    }
    return {undone, restored};
  }

  [[nodiscard]] Comparison compareTrials(const Rendering& a, const Rendering& b) const {
    return compare(*a.image, *b.image, {.ignore = d_.limits.ignore}, d_.simd);
  }
  [[nodiscard]] bool differ(const Rendering& a, const Rendering& b) const {
    // Without ignored areas, the first byte that differs settles it.
    if (!d_.limits.ignore)
      return a.image->size() != b.image->size() || a.image->bytes() != b.image->bytes();
    return compareTrials(a, b).verdict != Verdict::Same;
  }

  /// Looks at the picture with and without one change. Where the old value is not valid beside the
  /// other new ones, those are put back in both pictures.
  void examine(const Suspect& suspect, const Suspects& all, const Rendering& restored) {
    Suspects others;
    std::optional<Rendering> with = now_;
    std::optional<Rendering> without = all.size() == 1 ? restored : putBack({&suspect});
    if (!without) {
      others = allBut(all, suspect);
      with = putBack(others);
      without = restored;
    }
    if (!with || (all.size() > 1 && !differ(*with, *without))) return;
    name(suspect, *with, *without, others);
  }

  /// Some changes show only together, as a new symbol does with its entry in the legend. If those
  /// that show alone do not bring the old picture back, this adds the others that it takes.
  void examineJointly(const Suspects& all, const Rendering& restored) {
    const auto restores = [&](const Suspects& suspects) {
      const auto rendering = putBack(suspects);
      return rendering && !differ(*rendering, restored);
    };
    if (named_.size() == all.size() || restores(named_)) return;
    const auto isNamed = [&](const Suspect* suspect) {
      return std::find(named_.begin(), named_.end(), suspect) != named_.end();
    };
    Suspects needed = all;
    for (const Suspect* suspect : all) {
      if (!isNamed(suspect) && restores(allBut(needed, *suspect)))
        needed = allBut(needed, *suspect);
    }
    for (const Suspect* suspect : needed) {
      if (isNamed(suspect)) continue;
      const Suspects others = allBut(needed, *suspect);
      name(*suspect, putBack(others).value_or(now_), restored, others);
    }
  }

  static Suspects allBut(Suspects suspects, const Suspect& one) {
    std::erase(suspects, &one);
    return suspects;
  }

  void name(const Suspect& suspect, const Rendering& with, const Rendering& without,
            const Suspects& others) {
    named_.push_back(&suspect);
    if (!subject_.goldenIsOurs && !showsWherePicturesDiffer(with, without)) return;
    Cause cause = suspect.cause;
    if (cause.kind == CauseKind::Map) {
      cause.cells = cellsThatMatter(with, without, others);
      // The change shows, though no single cell can be blamed.
      if (cause.cells.empty()) cause.cells = editedCells();
    }
    confirmed_.push_back(&suspect);
    causes_.push_back(std::move(cause));
  }

  /// We cannot draw a program's golden, and the program may ignore a setting. So a change is a
  /// cause only if the pictures differ where it changes ours.
  [[nodiscard]] bool showsWherePicturesDiffer(const Rendering& with,
                                              const Rendering& without) const {
    const Size size = d_.golden.size();
    if (d_.comparison.verdict == Verdict::SizeMismatch)
      return with.image->size() != without.image->size();
    if (with.image->size() != size || without.image->size() != size) return false;
    const Comparison trial = compareTrials(with, without);
    // Noise is everywhere, so it must not bear out a change that is far stronger.
    CompareLimits limits = d_.limits;
    if (trial.maxDelta > 4 * kNoiseLevels)
      limits.tolerance = std::max(limits.tolerance.value_or(0), kNoiseLevels);
    const Comparison seen = compare(d_.golden, d_.actual, limits, d_.simd);
    return Coverage(size, seen.marks).bearsOut(Coverage(size, trial.marks));
  }

  [[nodiscard]] bool isActualAsWeDrawIt() const {
    return subject_.actualIsOurs ||
           compare(*now_.image, d_.actual, d_.limits, d_.simd).verdict == Verdict::Same;
  }

  [[nodiscard]] std::vector<Cell> editedCells() const {
    std::vector<Cell> cells;
    for (const CellEdit& edit : cellEdits_) cells.push_back(edit.cell);
    return cells;
  }

  std::vector<Cell> cellsThatMatter(const Rendering& with, const Rendering& without,
                                    const Suspects& others) {
    constexpr std::size_t kMostTriedAlone = 8;
    std::vector<Cell> cells = editedCells();
    if (cells.size() == 1 || with.image->size() != without.image->size()) return cells;
    std::vector<Cell> showing =
        cellsThatShow(cells, with, without, compareTrials(with, without).marks, d_.simd);
    // Glass and the minimap show cells that no pixel's id names.
    const std::vector<Cell>& candidates = cells.size() <= kMostTriedAlone ? cells : showing;
    if (candidates.size() > kMostTriedAlone) return showing;
    std::vector<Cell> confirmed;
    for (const CellEdit& edit : cellEdits_) {
      if (std::find(candidates.begin(), candidates.end(), edit.cell) == candidates.end()) continue;
      const Suspect cell{{}, "/map", withEdits(source_.mapRows(), {&edit, 1})};
      Suspects undone = others;
      undone.push_back(&cell);
      if (const auto rendering = putBack(undone); rendering && differ(with, *rendering))
        confirmed.push_back(edit.cell);
    }
    return confirmed.empty() ? showing : confirmed;
  }

  [[nodiscard]] bool hasChanged(const TextureSource& source) const {
    const nlohmann::json& textures = recipe_.at("textures");
    const auto hasDigest = [&](const nlohmann::json& digests) {
      return std::find(digests.begin(), digests.end(), source.digest) != digests.end();
    };
    if (isDigest(textures)) return false;
    if (const auto known = textures.find(recipeLabel(source)); known != textures.end())
      return !hasDigest(*known);
    // A file that took the place of one that is gone.
    return !source.file.empty() && std::none_of(textures.begin(), textures.end(), hasDigest);
  }

  /// The old pixels of a texture are gone, so it is a cause if pixels on it still differ.
  /// Returns whether that accounts for all of it.
  bool explainRestByTextures(const Rendering& restored) {
    Comparison rest = restored.image == &d_.actual
                          ? d_.comparison
                          : compare(d_.golden, *restored.image, d_.limits, d_.simd);
    if (rest.verdict != Verdict::Different) return rest.verdict == Verdict::Same;
    std::vector<std::uint8_t> unexplained = rest.marks.values();
    for (const TextureSource& source : mergedByFile(restored.scene->textureSources)) {
      if (!hasChanged(source)) continue;
      const Raster<std::uint8_t> pixels = pixelsLyingOn(source, restored, d_.simd);
      int touched = 0;
      for (std::size_t i = 0; i < unexplained.size(); ++i) {
        touched |= pixels.values()[i] & rest.marks.values()[i];
        unexplained[i] &= 1 - pixels.values()[i];
      }
      if (touched == 0 || (restored.scene != now_.scene && !showsNow(source))) continue;
      nameTexture(source);
    }
    return std::count(unexplained.begin(), unexplained.end(), 1) <=
           d_.limits.maxPixels.value_or(PixelBudget{}).pixelsOf(rest.compared);
  }

  /// For a program's golden: a texture is a cause if changed pixels lie on it. Returns whether all
  /// changed pixels lie about where some cause changes our picture.
  bool explainRestByPlaces(const Rendering& restored) {
    const Rendering before =
        confirmed_.size() == named_.size() ? restored : putBack(confirmed_).value_or(now_);
    if (before.image->size() != d_.golden.size() || now_.image->size() != d_.actual.size())
      return false;
    if (d_.comparison.verdict == Verdict::SizeMismatch) return true;
    const Raster<std::uint8_t>& marks = d_.comparison.marks;
    Coverage explained(d_.golden.size(), compareTrials(now_, before).marks);
    for (const TextureSource& source : mergedByFile(now_.scene->textureSources)) {
      if (!hasChanged(source)) continue;
      const Raster<std::uint8_t> pixels = pixelsLyingOn(source, now_, d_.simd);
      if (std::inner_product(marks.values().begin(), marks.values().end(), pixels.values().begin(),
                             0) == 0)
        continue;
      nameTexture(source);
      explained.add(pixels);
    }
    return explained.countBeyond(marks) <=
           d_.limits.maxPixels.value_or(PixelBudget{}).pixelsOf(d_.comparison.compared);
  }

  void nameTexture(const TextureSource& source) {
    Cause& cause = causes_.emplace_back(Cause{CauseKind::Texture});
    if (source.file.empty()) {
      cause.name = source.label;
    } else {
      cause.file = textOf(resolved(source.file).lexically_proximate(fs::current_path()));
    }
  }

  [[nodiscard]] bool showsNow(const TextureSource& changed) const {
    const std::vector<TextureSource> sources = mergedByFile(now_.scene->textureSources);
    return std::any_of(sources.begin(), sources.end(), [&](const TextureSource& source) {
      return source.digest == changed.digest &&
             memoryOf(pixelsLyingOn(source, now_, d_.simd).values()).find('\1') !=
                 std::string_view::npos;
    });
  }

  /// Several entries of `textures` may be cut from one file.
  static std::vector<TextureSource> mergedByFile(std::vector<TextureSource> sources) {
    std::stable_sort(sources.begin(), sources.end(),
                     [](const auto& a, const auto& b) { return a.file < b.file; });
    std::vector<TextureSource> merged;
    for (TextureSource& source : sources) {
      if (merged.empty() || source.file.empty() || source.file != merged.back().file) {
        merged.push_back(std::move(source));
      } else {
        merged.back().textures.insert(merged.back().textures.end(), source.textures.begin(),
                                      source.textures.end());
      }
    }
    return merged;
  }

  const Discrepancy& d_;
  const Subject& subject_;
  const SourcedScene& source_;
  nlohmann::json recipe_;
  std::deque<Image> images_;
  std::deque<std::shared_ptr<const Scene>> scenes_;
  Rendering now_;
  std::vector<CellEdit> cellEdits_;
  Suspects named_;      ///< Those that change our picture.
  Suspects confirmed_;  ///< Those of them that are causes.
  std::vector<Cause> causes_;
};

}  // namespace

std::optional<std::vector<Cause>> findCauses(const Discrepancy& discrepancy,
                                             std::string_view recipe) {
  try {
    nlohmann::json parsed = parseJson(recipe, "");
    if (parsed.at("version") != kRecipeVersion || !parsed.at("settings").is_object())
      return std::nullopt;
    return CauseFinder(discrepancy, std::move(parsed)).find();
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace gridcast::internal
