#include "fit/skyline.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <set>
#include "fit/mimic.hpp"
#include "fit/numerics.hpp"

namespace gridcast::internal::fit {
namespace {

/// How common each colour is, with five bits a channel.
class Palette {
 public:
  void add(Color color, double weight) {
    weights_[binOf(color)] += weight;
    total_ += weight;
  }

  /// At any gain, but most likely at the usual two.
  void addTexture(const Texture& texture) {
    constexpr int kMostTexels = 1500;
    constexpr int kGains = 20;
    const int count = static_cast<int>(std::min<std::size_t>(kMostTexels, texture.size().area()));
    for (int i = 0; i < count; ++i) {
      const int index =
          count < kMostTexels ? i : static_cast<int>(hashAt(0, i, 0) % texture.size().area());
      const Color texel = texture.at(index % texture.size().width, index / texture.size().width);
      for (int gain = 2; gain <= kGains; ++gain)
        add(shaded(texel, 1.0 * gain / kGains), (gain % (kGains / 2) == 0 ? 6.0 : 1.0) / count);
    }
  }

  /// The negative log likelihood of each colour.
  [[nodiscard]] std::vector<float> costs() const {
    constexpr double kUnseen = 2e-5;
    std::vector<float> costs(weights_.size());
    std::transform(weights_.begin(), weights_.end(), costs.begin(), [&](double weight) {
      return static_cast<float>(-naturalLog(kUnseen + (weight > 0 ? weight / total_ : 0)));
    });
    return costs;
  }

  static std::size_t binOf(Color color) {
    return (color.r >> 3) << 10 | (color.g >> 3) << 5 | color.b >> 3;
  }

 private:
  std::vector<double> weights_ = std::vector<double>(std::size_t{1} << 15);
  double total_ = 0;
};

struct Palettes {
  Palette ceiling, wall, floor;
};

Palettes palettesOfTextures(const World& world) {
  constexpr std::size_t kMostTextures = 64;
  Palettes palettes;
  std::set<std::pair<Palette*, TextureId>> known;
  const auto add = [&](Palette& palette, TextureId texture) {
    if (texture != kNoTexture && known.size() < kMostTextures &&
        known.emplace(&palette, texture).second)
      palette.addTexture(world.textures[texture]);
  };
  add(palettes.ceiling, world.hasSky() ? world.sky : world.outside.ceiling);
  add(palettes.floor, world.outside.floor);
  for (const Tile& tile : world.tiles) {
    add(palettes.floor, tile.floor);
    add(palettes.ceiling, tile.ceiling);
    if (tile.structure == Structure::Open) continue;
    for (const Face side : kSides) add(palettes.wall, tile.textureOf(side));
  }
  return palettes;
}

/// The commonest colour of these rows, apart from any that the horizon shows, which is a wall's.
Color plainColorIn(Rows rows, const Observation& observed, int horizon) {
  std::map<std::uint32_t, int> counts;
  for (const int x : spreadColumns(observed.size().width, 160)) {
    for (int y = rows.top; y < rows.bottom; ++y) {
      if (observed.counts(x, y))
        ++counts[std::bit_cast<std::uint32_t>(observed.screenshot.at(x, y))];
    }
  }
  for (int x = 0; x < observed.size().width; ++x)
    counts.erase(std::bit_cast<std::uint32_t>(observed.screenshot.at(x, horizon)));
  const auto commonest =
      std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
  return commonest == counts.end() ? kTransparent : std::bit_cast<Color>(commonest->first);
}

/// The floor and the ceiling have one colour each, and all others are those of walls.
Palettes palettesOfPlainLevels(const Observation& observed, double horizon) {
  const int height = observed.size().height;
  const int row = static_cast<int>(std::clamp(horizon, 0.0, height - 1.0));
  const Color ceiling = plainColorIn({0, row}, observed, row);
  const Color floor = plainColorIn({row, height}, observed, row);
  Palettes palettes;
  for (const int x : spreadColumns(observed.size().width, 640)) {
    for (int y = 0; y < height; ++y) {
      const Color color = observed.screenshot.at(x, y);
      Palette& level = y < row ? palettes.ceiling : palettes.floor;
      if (observed.counts(x, y))
        (color == (y < row ? ceiling : floor) ? level : palettes.wall).add(color, 1);
    }
  }
  return palettes;
}

/// The cost of taking each run of rows in one column to be its wall.
class ColumnCosts {
 public:
  ColumnCosts(const Observation& observed, const Palettes& palettes, double horizon)
      : observed_(observed),
        horizon_(horizon),
        ceiling_(palettes.ceiling.costs()),
        wall_(palettes.wall.costs()),
        floor_(palettes.floor.costs()),
        sums_(observed.size().height + 1),
        edges_(sums_.size()) {}

  void look(int x) {
    for (int y = 0; y < observed_.size().height; ++y) {
      const Color color = observed_.screenshot.at(x, y);
      const Color above = observed_.screenshot.at(x, std::max(0, y - 1));
      const std::size_t bin = Palette::binOf(color);
      const auto asWall = static_cast<double>(wall_[bin] - (y < horizon_ ? ceiling_ : floor_)[bin]);
      sums_[y + 1] = sums_[y] + (color.a == 0 ? 0 : asWall);
      const double jump =
          std::abs(color.r - above.r) + std::abs(color.g - above.g) + std::abs(color.b - above.b);
      edges_[y] = color.a == 0 || above.a == 0 ? 0 : 6 * jump / (jump + 40);
    }
  }

  [[nodiscard]] double costOf(Rows wall) const {
    return sums_[wall.bottom] - sums_[wall.top] - edges_[wall.top] - edges_[wall.bottom];
  }

 private:
  const Observation& observed_;
  double horizon_;
  std::vector<float> ceiling_, wall_, floor_;
  std::vector<double> sums_;
  std::vector<double> edges_;
};

Palettes palettesWithin(const Skyline& skyline, const Observation& observed) {
  Palettes palettes;
  for (const int x : spreadColumns(observed.size().width, 640)) {
    const Rows wall = skyline.rowsAt(x);
    for (int y = 0; y < observed.size().height; ++y) {
      Palette& level = y < wall.top ? palettes.ceiling : palettes.floor;
      if (observed.counts(x, y))
        (y >= wall.top && y < wall.bottom ? palettes.wall : level)
            .add(observed.screenshot.at(x, y), 1);
    }
  }
  return palettes;
}

}  // namespace

Skyline::Skyline(const Observation& observed, SkylineBy by)
    : rows_(observed.size().height),
      horizon_(rows_ / 2.0 + Mimic(observed, {observed.stated}).wallScale() *
                                 tanDegrees(observed.shot.pose.pitch)),
      shareAbove_(std::clamp(1 - observed.shot.pose.z / observed.world.wallHeight, 0.05, 0.95)),
      tallest_(std::clamp(std::max(horizon_ / shareAbove_, (rows_ - horizon_) / (1 - shareAbove_)),
                          1.0, 8.0 * rows_)),
      heights_(observed.size().width) {
  // The textures give the first colours. After that, each skyline gives better ones for the next.
  const int rounds = by == SkylineBy::Textures ? 3 : 1;
  std::vector<Rows> choices(static_cast<std::size_t>(tallest_) + 1);
  for (std::size_t height = 0; height < choices.size(); ++height)
    choices[height] = rowsOf(static_cast<double>(height));
  for (int round = 0; round < rounds; ++round) {
    const Palettes palettes = by == SkylineBy::PlainLevels
                                  ? palettesOfPlainLevels(observed, horizon_)
                              : round == 0 ? palettesOfTextures(observed.world)
                                           : palettesWithin(*this, observed);
    ColumnCosts costs(observed, palettes, horizon_);
    for (int x = 0; x < observed.size().width; ++x) {
      costs.look(x);
      const auto best = std::min_element(choices.begin(), choices.end(), [&](Rows a, Rows b) {
        return costs.costOf(a) < costs.costOf(b);
      });
      heights_[x] = best->count() == rows_ ? tallest_ : static_cast<double>(best - choices.begin());
    }
  }
}

Rows Skyline::rowsOf(double height) const {
  const auto rowAt = [&](double y) {
    return static_cast<int>(std::clamp(y + 0.5, 0.0, 1.0 * rows_));
  };
  return {rowAt(horizon_ - height * shareAbove_), rowAt(horizon_ + height * (1 - shareAbove_))};
}

}  // namespace gridcast::internal::fit
