#pragma once

#include <array>
#include <span>

#include "imaging/compare/region.hpp"
#include "testing/explain/discrepancy.hpp"
#include "testing/results/explanation.hpp"

namespace gridcast::internal {

/// Red, green, blue and alpha, with 16 bits each.
using Rgba = std::array<int, 4>;
constexpr std::size_t kAlpha = 3;

/// One level of 255, in those units.
constexpr int kOneLevel = 257;
constexpr int kFullScale = 255 * kOneLevel;

/// Differences of up to so many levels are what rounding does from one back end to another.
constexpr int kNoiseLevels = 2;

inline int colorDistance(const Rgba& a, const Rgba& b) {
  return std::max(std::max(std::abs(a[0] - b[0]), std::abs(a[1] - b[1])), std::abs(a[2] - b[2]));
}

/// The largest difference in one channel. As in a comparison, all transparent pixels are equal.
inline int rgbaDistance(const Rgba& a, const Rgba& b) {
  if (a[kAlpha] == 0 && b[kAlpha] == 0) return 0;
  return std::max(colorDistance(a, b), std::abs(a[kAlpha] - b[kAlpha]));
}

/// Decides whether the errors of a hypothesis are only noise.
class Residual {
 public:
  explicit Residual(int allowedLevels) : allowed_(allowedLevels * kOneLevel) {}

  /// For pixels that changed by `change`, and are `error` from what the hypothesis predicts.
  /// Returns false if that refutes it.
  bool add(int change, int error, std::int64_t count = 1) {
    largest_ = std::max(largest_, error);
    errors_ += error * count;
    if (change <= allowed_) excess_ += (error - change) * count;
    return error <= allowed_;
  }

  /// The noise in levels, or nothing if the hypothesis is refuted. A faint background that stayed
  /// as it was while an object changed refutes it too: there, "no change" has the smaller errors.
  [[nodiscard]] std::optional<int> noise() const {
    if (largest_ > allowed_ || 8 * excess_ > errors_) return std::nullopt;
    return (largest_ + kOneLevel - 1) / kOneLevel;
  }

 private:
  int allowed_;
  int largest_ = 0;
  std::int64_t errors_ = 0;
  std::int64_t excess_ = 0;  ///< Of errors over changes, where the change is no more than noise.
};

/// A finding whose text is its topic, then `detail`, then the noise that it leaves, if any.
Finding findingWithNoise(FindingKind kind, const std::string& topic, int noise,
                         std::string_view detail = "");

/// Reads pixels of any format.
class PixelReader {
 public:
  PixelReader(const Image& image, bool takeAsOpaque)
      : bytes_(image.row(0)),
        rowBytes_(image.rowBytes()),
        step_(bytesPerPixel(image.format())),
        isOpaque_(takeAsOpaque || image.format() == PixelFormat::Rgb8) {}

  [[nodiscard]] Rgba operator()(Cell at) const {
    const std::uint8_t* pixel = bytes_ + at.y * rowBytes_ + at.x * step_;
    if (step_ != bytesPerPixel(PixelFormat::Rgba16)) {
      return {pixel[0] * kOneLevel, pixel[1] * kOneLevel, pixel[2] * kOneLevel,
              isOpaque_ ? kFullScale : pixel[kAlpha] * kOneLevel};
    }
    const auto wide = [&](std::size_t i) { return pixel[2 * i] | pixel[2 * i + 1] << 8; };
    return {wide(0), wide(1), wide(2), isOpaque_ ? kFullScale : wide(kAlpha)};
  }

 private:
  const std::uint8_t* bytes_;
  std::size_t rowBytes_;
  std::size_t step_;
  bool isOpaque_;
};

/// Two pictures of one size as their comparison saw them: with all their bits, and without the
/// ignored areas.
class ComparedPixels {
 public:
  explicit ComparedPixels(const Discrepancy& discrepancy);

  [[nodiscard]] Size size() const { return d_.golden.size(); }
  [[nodiscard]] bool contains(Cell at) const { return region_.contains(at.x, at.y); }
  [[nodiscard]] Rgba golden(Cell at) const { return golden_(at); }
  [[nodiscard]] Rgba actual(Cell at) const { return actual_(at); }

  [[nodiscard]] Rect changedBounds() const { return d_.comparison.bounds.value_or(Rect{}); }

  /// In levels, as are the next two.
  [[nodiscard]] int largestChange() const { return d_.comparison.maxDelta; }
  [[nodiscard]] int tolerance() const { return d_.limits.tolerance.value_or(0); }

  /// What a hypothesis may leave unexplained. It is small beside the change that it explains.
  [[nodiscard]] int allowedNoise() const;

  /// A few hundred pixels, on which nearly every false hypothesis fails. The changed ones lead.
  [[nodiscard]] std::span<const Cell> probes() const { return probes_; }
  [[nodiscard]] std::span<const Cell> changedProbes() const {
    return probes().first(changedProbes_);
  }

  /// Whether `holds(cell)` for every compared pixel. It stops at the first that fails.
  template <class Holds>
  [[nodiscard, gnu::flatten]] bool all(Holds holds) const {
    for (int y = 0, height = size().height, width = size().width; y < height; ++y) {
      for (int x = 0; x < width; ++x) {
        if (contains({x, y}) && !holds(Cell{x, y})) return false;
      }
    }
    return true;
  }

  /// The same, but it tries the probes first.
  template <class Holds>
  [[nodiscard]] bool probeAll(Holds holds) const {
    return std::all_of(probes_.begin(), probes_.end(), holds) && all(holds);
  }

  /// Tests a hypothesis under which each pixel follows from the golden's at the same place.
  /// `errorOf(golden, actual)` measures it. The result is that of `Residual::noise`.
  template <class ErrorOf>
  [[nodiscard]] std::optional<int> noiseLeftBy(ErrorOf errorOf, int allowedLevels) const {
    Residual residual(allowedLevels);
    const bool holds = probeAll([&](Cell at) {
      const Rgba before = golden(at);
      const Rgba after = actual(at);
      return (before[kAlpha] == 0 && after[kAlpha] == 0) ||
             residual.add(rgbaDistance(before, after), errorOf(before, after));
    });
    return holds ? residual.noise() : std::nullopt;
  }

 private:
  const Discrepancy& d_;
  PixelReader golden_;
  PixelReader actual_;
  Region region_;
  std::vector<Cell> probes_;
  std::size_t changedProbes_ = 0;
};

}  // namespace gridcast::internal
