#include "imaging/compare/pixel_match.hpp"

#include <algorithm>
#include <cstring>
#include <tuple>

namespace gridcast::internal {

namespace {

constexpr int kWidening = 257;  // From 8 bits to 16.
constexpr std::size_t kAlpha = 3;
constexpr int kBlockSide = 8;

// The YIQ distance of Kotsarenko and Ramos, with differences on the scale 0 to 255.
using Triple = std::array<double, 3>;
constexpr Triple kYiqWeights{0.5053, 0.299, 0.1957};
constexpr double kLargestYiqDistance = 35215;

Triple yiqOf(double r, double g, double b) {
  return {0.29889531 * r + 0.58662247 * g + 0.11448223 * b,
          0.59597799 * r - 0.27417610 * g - 0.32180189 * b,
          0.21147017 * r - 0.52261711 * g + 0.31114694 * b};
}

double squaredLength(const Triple& yiq) {
  return kYiqWeights[0] * yiq[0] * yiq[0] + kYiqWeights[1] * yiq[1] * yiq[1] +
         kYiqWeights[2] * yiq[2] * yiq[2];
}

Triple seenOver(double background, const std::array<int, 4>& sample) {
  const auto seen = [&](int channel) {
    return background +
           (static_cast<double>(channel) / kWidening - background) * (sample[kAlpha] / 65535.0);
  };
  return {seen(sample[0]), seen(sample[1]), seen(sample[2])};
}

Rect areaOf(const Image& image) { return {0, 0, image.size().width, image.size().height}; }
Rect areaOfBlock(int x, int y) { return {x * kBlockSide, y * kBlockSide, kBlockSide, kBlockSide}; }

}  // namespace

PixelMatch::PixelMatch(const Image& a, const Image& b, const Region& compared,
                       const CompareLimits& limits)
    : a_{a},
      b_{b},
      compared_(compared),
      tolerance_(limits.tolerance.value_or(0) * kWidening),
      shift_(limits.shift.value_or(0)) {
  if (limits.perceptual) farthest_ = kLargestYiqDistance * *limits.perceptual * *limits.perceptual;
}

bool PixelMatch::matches(int x, int y) {
  return isNear(b_, sampleAt(a_.image, x, y), x, y) && isNear(a_, sampleAt(b_.image, x, y), x, y);
}

PixelMatch::Channels PixelMatch::sampleAt(const Image& image, int x, int y) {
  if (image.format() != PixelFormat::Rgba16) {
    const Color color = image.colorAt(x, y);
    return {color.r * kWidening, color.g * kWidening, color.b * kWidening, color.a * kWidening};
  }
  std::array<std::uint16_t, 4> samples{};
  std::memcpy(samples.data(), image.row(y) + x * sizeof samples, sizeof samples);
  return {samples[0], samples[1], samples[2], samples[3]};
}

bool PixelMatch::alike(const Channels& p, const Channels& q) const {
  int delta = 0;
  for (std::size_t i = 0; i < p.size(); ++i) delta = std::max(delta, std::abs(p[i] - q[i]));
  if (delta <= tolerance_ || (p[kAlpha] == 0 && q[kAlpha] == 0)) return true;
  // Translucent pixels must look alike over black and over white.
  const auto looksAlikeOver = [&](double background) {
    const Triple first = seenOver(background, p);
    const Triple second = seenOver(background, q);
    return squaredLength(yiqOf(first[0] - second[0], first[1] - second[1], first[2] - second[2])) <=
           *farthest_;
  };
  return farthest_ && looksAlikeOver(0) && looksAlikeOver(255);
}

PixelMatch::Look PixelMatch::lookOf(const Channels& sample) {
  const Triple dark = std::apply(yiqOf, seenOver(0, sample));
  const Triple light = std::apply(yiqOf, seenOver(255, sample));
  return {dark[0], dark[1], dark[2], light[0], light[1], light[2]};
}

const PixelMatch::Bounds& PixelMatch::boundsOf(SearchedImage& searched, int blockX, int blockY) {
  const Image& image = searched.image;
  if (searched.blocks.values().empty()) {
    searched.blocks = Raster<std::optional<Bounds>>(
        {image.size().width / kBlockSide + 1, image.size().height / kBlockSide + 1});
  }
  std::optional<Bounds>& bounds = searched.blocks.at(blockX, blockY);
  if (bounds) return *bounds;
  const auto widen = [](auto& low, auto& high, const auto& point) {
    for (std::size_t i = 0; i < point.size(); ++i) {
      low[i] = std::min(low[i], point[i]);
      high[i] = std::max(high[i], point[i]);
    }
  };
  const Rect area = intersect(areaOfBlock(blockX, blockY), areaOf(image));
  const Channels first = sampleAt(image, area.x, area.y);
  Bounds found{first, first, lookOf(first), lookOf(first)};
  for (int y = area.y; y < area.y + area.height; ++y) {
    for (int x = area.x; x < area.x + area.width; ++x) {
      const Channels sample = sampleAt(image, x, y);
      widen(found.least, found.most, sample);
      widen(found.lowest, found.highest, lookOf(sample));
    }
  }
  return bounds.emplace(found);
}

bool PixelMatch::mayHold(const Bounds& bounds, const Channels& sample, const Look& look) const {
  int delta = 0;
  for (std::size_t i = 0; i < sample.size(); ++i)
    delta = std::max({delta, bounds.least[i] - sample[i], sample[i] - bounds.most[i]});
  if (delta <= tolerance_ || (sample[kAlpha] == 0 && bounds.least[kAlpha] == 0)) return true;
  const auto isWithinReach = [&](std::size_t first) {
    constexpr double kRounding = 1e-6;
    const auto gap = [&](std::size_t i) {
      return look[i] - std::clamp(look[i], bounds.lowest[i], bounds.highest[i]);
    };
    return squaredLength({gap(first), gap(first + 1), gap(first + 2)}) <= *farthest_ + kRounding;
  };
  return farthest_ && isWithinReach(0) && isWithinReach(3);
}

bool PixelMatch::isIn(const Image& image, const Channels& sample, Rect area) const {
  for (int y = area.y; y < area.y + area.height; ++y) {
    for (int x = area.x; x < area.x + area.width; ++x) {
      if (alike(sample, sampleAt(image, x, y)) && compared_.contains(x, y)) return true;
    }
  }
  return false;
}

bool PixelMatch::isInBlocks(SearchedImage& searched, const Channels& sample, Rect area) const {
  const Look look = lookOf(sample);
  for (int y = area.y / kBlockSide; y * kBlockSide < area.y + area.height; ++y) {
    for (int x = area.x / kBlockSide; x * kBlockSide < area.x + area.width; ++x) {
      if (mayHold(boundsOf(searched, x, y), sample, look) &&
          isIn(searched.image, sample, intersect(area, areaOfBlock(x, y))))
        return true;
    }
  }
  return false;
}

bool PixelMatch::isNear(SearchedImage& searched, const Channels& sample, int x, int y) const {
  const auto squareOf = [&](int reach) {
    return intersect({x - reach, y - reach, 2 * reach + 1, 2 * reach + 1}, areaOf(searched.image));
  };
  constexpr int kCloseBy = 2;
  if (shift_ <= kCloseBy) return isIn(searched.image, sample, squareOf(shift_));

  Rect area = squareOf(shift_);
  const auto& miss = searched.lastMiss;
  if (miss && miss->sample == sample && miss->y == y && miss->x == x - 1) {
    area =
        intersect(area, {x + shift_, area.y, 1, area.height});  // The rest has just been searched.
  } else if (isIn(searched.image, sample, squareOf(1))) {
    return true;
  }
  if (area.width > 0 && isInBlocks(searched, sample, area)) return true;
  searched.lastMiss = {sample, x, y};
  return false;
}

}  // namespace gridcast::internal
