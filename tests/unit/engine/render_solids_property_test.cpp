#include <gtest/gtest.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "engine/render/renderer.hpp"
#include "support/oracle.hpp"
#include "support/random_scene.hpp"
#include "support/solid_oracle.hpp"
#include "support/support.hpp"

namespace gridcast::internal::testing {
namespace {

constexpr int kWorlds = 120;

std::optional<int> pushedFrameOf(const Scene& scene) {
  return scene.path ? std::optional(0) : std::nullopt;
}

/// One random world, as gridcast and the oracle see it.
class TwoViews {
 public:
  explicit TwoViews(int seed)
      : json_(randomScene(seed, Features::Surfaces, Additions::SolidsAndLight)),
        sideShade_(nlohmann::json::parse(json_).at("side_shade")),
        scene_(parseScene(json_)),
        shot_(scene_.shot(pushedFrameOf(scene_))),
        view_(look(scene_, pushedFrameOf(scene_))),
        lens_(scene_),
        oracle_(scene_.world, shot_) {}

  [[nodiscard]] Size size() const { return scene_.lens.resolution; }

  enum class Check { Skipped, DepthOnly, Ambient, Lit };
  [[nodiscard]] Check check(int x, int y) const {
    const Vec3 eye{shot_.pose.position, shot_.pose.z};
    const Vec3 sight = lens_.sightAt(x, y + 0.5);
    const auto meeting = oracle_.firstOn(eye, sight);
    const auto justBelow = oracle_.firstOn(eye, lens_.sightAt(x, y + 0.5 + 0x1p-16));
    const SurfaceKind kind = view_.surfaces.kinds.at(x, y);
    const bool isOnEdge =
        meeting.has_value() != justBelow.has_value() ||
        (meeting && (meeting->id != justBelow->id || meeting->normal.z != justBelow->normal.z));
    if (kind == SurfaceKind::Sprite || isOnEdge) return Check::Skipped;
    if (!meeting) {
      EXPECT_EQ(kind, SurfaceKind::Sky);
      return Check::DepthOnly;
    }
    const double depth = meeting->steps * (shot_.fov < 180 ? std::cos(lens_.angleOf(x)) : 1);
    EXPECT_NEAR(view_.surfaces.depth.at(x, y), depth, depth * 1e-6);
    EXPECT_EQ(view_.surfaces.ids.at(x, y), meeting->id);

    const auto light = oracle_.lightAt(eye + sight * meeting->steps, meeting->normal,
                                       scene_.world.cellSize.x / 200 + depth / 2000);
    if (!light) return Check::DepthOnly;
    const double texel =
        std::floor(kPlainGrey * (1 + (sideShade_ - 1) * std::pow(meeting->normal.map.y, 2)) + 0.5);
    const Color color = view_.image.colorAt(x, y);
    for (const auto& [level, factor] :
         {std::pair(color.r, light->r), {color.g, light->g}, {color.b, light->b}}) {
      const double expected = std::min(255.0, std::floor(texel * factor + 0.5));
      EXPECT_NEAR(level, expected, 2 + 0.01 * expected);
    }
    return *light == scene_.world.illumination.ambient ? Check::Ambient : Check::Lit;
  }

 private:
  std::string json_;
  double sideShade_;
  Scene scene_;
  Shot shot_;
  View view_;
  Oracle lens_;
  SolidOracle oracle_;
};

TEST(SolidsProperty, DepthAndLightAreWhatRaysThroughAllBodiesFind) {
  std::map<TwoViews::Check, int> counts;
  for (int seed = 0; seed < kWorlds; ++seed) {
    const TwoViews views(seed);
    for (int i = seed % 7; i < static_cast<int>(views.size().area()); i += 7) {
      const auto [y, x] = std::div(i, views.size().width);
      ++counts[views.check(x, y)];
      ASSERT_FALSE(HasFailure()) << "seed " << seed << ", pixel " << x << ", " << y;
    }
  }
  using enum TwoViews::Check;
  EXPECT_GT(counts[Lit], counts[Skipped] + counts[DepthOnly] / 2);
  EXPECT_GT(counts[Ambient], counts[Skipped]);
}

TEST(SolidsProperty, EverySimdTargetPaintsTheReferencePixelsWhateverCameBefore) {
  for (int seed = 0; seed < kWorlds; ++seed) {
    Scene scene = parseScene(randomScene(seed, Features::Everything, Additions::SolidsAndLight));
    if (seed % 10 == 0) scene.lens.resolution = {150, 90};
    const Shot shot = scene.shot(pushedFrameOf(scene));
    const Image reference = Renderer(scene.world, scene.lens, Simd::Reference).render(shot);
    for (const Simd target : supportedSimd()) {
      Renderer renderer(scene.world, scene.lens, target);
      if (target == bestSimd())
        static_cast<void>(
            renderer.render({.pose = {shot.pose.position, shot.pose.z, 10}, .time = 5}));
      ASSERT_TRUE(renderer.render(shot).bytes() == reference.bytes())
          << "seed " << seed << ", " << nameOf(target);
    }
  }
}

}  // namespace
}  // namespace gridcast::internal::testing
