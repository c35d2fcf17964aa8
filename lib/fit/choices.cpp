#include "fit/choices.hpp"

#include <functional>
#include "fit/shading.hpp"

namespace gridcast::internal::fit {
namespace {

/// What a fault adds to a loss, so that it is not chosen for a few pixels that match by chance.
double withFault(double loss) { return loss * 1.08 + 0.0005; }

/// How one face does best with one texture.
struct TextureMatch {
  double loss = 2;
  bool isMirrored = false;
  bool isFlipped = false;
};

/// By the face, and then by the face whose texture it shows.
using TextureMatches = std::array<std::array<TextureMatch, 4>, 4>;

TextureMatches tryEveryTexture(const Samples& samples, Guess guess, std::size_t sources) {
  TextureMatches matches;
  guess.conventions.turnsNames = false;
  for (std::size_t turn = 0; turn < sources; ++turn) {
    std::rotate_copy(kSides.begin(), kSides.begin() + turn, kSides.end(),
                     guess.faults.textureFrom.begin());
    for (int way = 0; way < 4; ++way) {
      const bool isMirrored = way % 2 == 1;
      const bool isFlipped = way >= 2;
      guess.faults.mirrors.fill(isMirrored);
      guess.faults.flips.fill(isFlipped);
      fitGains(samples, guess);
      const ByFacet<double> losses = samples.losses(guess);
      for (const Face side : kSides) {
        double loss = losses[facetOf(side)];
        if (isMirrored) loss = withFault(loss);
        if (isFlipped) loss = withFault(loss);
        TextureMatch& best = matches[indexOf(side)][(indexOf(side) + turn) % 4];
        if (loss < best.loss) best = {loss, isMirrored, isFlipped};
      }
    }
  }
  return matches;
}

/// No swap, and then each swap of one pair, with those of opposite faces first.
std::vector<std::array<Face, 4>> swaps() {
  std::vector<std::array<Face, 4>> all{kSides};
  for (const auto& [a, b] : {std::pair{0, 2}, {1, 3}, {0, 1}, {0, 3}, {1, 2}, {2, 3}}) {
    all.push_back(kSides);
    std::swap(all.back()[a], all.back()[b]);
  }
  return all;
}

/// Returns the loss of the walls.
double assignTextures(const TextureMatches& matches, Guess& guess) {
  double best = 99;
  // The scene's own meaning of the names comes first, and so wins a tie.
  for (const bool turnsNames : {false, true}) {
    for (const std::array<Face, 4>& from : swaps()) {
      const auto matchOf = [&](std::size_t side) {
        return matches[side][indexOf(turnsNames ? opposite(from[side]) : from[side])];
      };
      double loss = 0;
      for (std::size_t side = 0; side < from.size(); ++side) loss += matchOf(side).loss;
      if (from != kSides) loss = withFault(loss);
      if (loss >= best - 1e-4) continue;
      best = loss;
      guess.conventions.turnsNames = turnsNames;
      guess.faults.textureFrom = from;
      for (std::size_t side = 0; side < from.size(); ++side) {
        guess.faults.mirrors[side] = matchOf(side).isMirrored;
        guess.faults.flips[side] = matchOf(side).isFlipped;
      }
    }
  }
  return best;
}

bool hasSidedWalls(const World& world) {
  return std::any_of(world.tiles.begin(), world.tiles.end(), [&](const Tile& tile) {
    const auto differs = [&](Face side) {
      return world.textures[tile.textureOf(side)].sheet().values() !=
             world.textures[tile.textureOf(Face::North)].sheet().values();
    };
    return tile.structure != Structure::Open &&
           std::any_of(kSides.begin() + 1, kSides.end(), differs);
  });
}

/// Only the floor and the ceiling tell a picture that is upside down from textures that are.
void chooseWayUp(const Samples& samples, Guess& guess) {
  Guess turned = guess;
  turned.faults.flipsView = !guess.faults.flipsView;
  turned.conventions.sampleAt.y = 1 - guess.conventions.sampleAt.y;
  for (bool& flips : turned.faults.flips) flips = !flips;
  fitGains(samples, turned);
  const ByFacet<double> flipped = samples.losses(turned.faults.flipsView ? turned : guess);
  const ByFacet<double> upright = samples.losses(turned.faults.flipsView ? guess : turned);
  const bool isFlipped = withFault(flipped[Facet::Floor] + flipped[Facet::Ceiling]) <
                             upright[Facet::Floor] + upright[Facet::Ceiling] &&
                         flipped.sum() < upright.sum() * (guess.faults.flipsView ? 0.9 : 0.7);
  if (isFlipped != guess.faults.flipsView) guess = turned;
}

/// Takes the best of `count` changes, and of those that are about as good the first.
void takeBest(const Samples& samples, Guess& guess, int count,
              const std::function<void(Guess&, int)>& change) {
  const Guess before = guess;
  double best = 2;
  for (int i = 0; i < count; ++i) {
    Guess tried = before;
    change(tried, i);
    if (const double loss = samples.loss(tried); loss < best * 0.97 - 0.0003) {
      best = loss;
      guess = tried;
    }
  }
}

}  // namespace

void chooseTextures(const Samples& samples, Guess& guess) {
  bool isAnyClipped = false;
  samples.forEach(
      Mimic(samples.observed(), guess), [](const auto&... /*sample*/) {},
      [&](const Mimic::Slice& slice) { isAnyClipped = isAnyClipped || slice.isClipped; });
  const std::size_t sources = hasSidedWalls(samples.observed().world) ? 4 : 1;
  const Guess before = guess;
  double best = 99;
  for (const Clipping clipping : {Clipping::Right, Clipping::Squeezed, Clipping::FromTop}) {
    Guess tried = before;
    tried.faults.clipping = clipping;
    const double loss = assignTextures(tryEveryTexture(samples, tried, sources), tried);
    if (const double ranked = clipping == Clipping::Right ? loss : withFault(loss); ranked < best) {
      best = ranked;
      guess = tried;
    }
    if (!isAnyClipped) break;
  }
  fitGains(samples, guess);
  chooseWayUp(samples, guess);
}

void chooseSampling(const Samples& samples, Guess& guess) {
  takeBest(samples, guess, 8, [](Guess& tried, int i) {
    tried.conventions.floorFlips = {i >= 4, i % 2 == 1, i % 4 >= 2};
  });
  // A program may get the fix wrong for its walls, for its floors, or for both.
  takeBest(samples, guess, 2, [](Guess& tried, int i) {
    const FisheyeFix wrong =
        tried.faults.fix == FisheyeFix::Once ? FisheyeFix::Never : tried.faults.fix;
    tried.faults.floorFix = i == 0 ? FisheyeFix::Once : wrong;
  });
  // gridcast's own way comes first, and then that of the best known tutorials.
  takeBest(samples, guess, 13, [](Guess& tried, int i) {
    const double usual = Lens{.projection = tried.conventions.projection}.samplePoint().x;
    const int way = std::max(0, i - 1);
    tried.conventions.sampleAt =
        i == 1 ? Vec2{}
               : Vec2{way % 2 == 0 ? usual : 0.5 - usual, std::array{0.5, 0.0, 1.0}[way / 4]};
    tried.conventions.wallHeights =
        i == 1 || way % 4 >= 2 ? WallHeights::Whole : WallHeights::Exact;
  });
  takeBest(samples, guess, 3, [](Guess& tried, int i) {
    tried.conventions.texelColumns = static_cast<TexelColumns>(i);
  });
  static constexpr std::array kRaySteps{0.0, 0.005, 0.01, 1.0 / 64, 0.02, 1.0 / 32, 0.05, 0.1};
  takeBest(samples, guess, kRaySteps.size(), [&](Guess& tried, int i) {
    tried.conventions.rayStep.reset();
    if (i > 0) tried.conventions.rayStep = kRaySteps[i] * samples.observed().world.cellSize.x;
  });
}

}  // namespace gridcast::internal::fit
