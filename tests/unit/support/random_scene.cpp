#include "support/random_scene.hpp"

#include <fmt/format.h>

#include "base/core/color.hpp"
#include "base/core/hash.hpp"
#include "base/core/vec2.hpp"
#include "base/json/writer.hpp"

namespace gridcast::internal::testing {
namespace {

constexpr int kTextures = 6;

// Values are drawn in braced lists and single statements, whose order of evaluation is fixed.
class Generator {
 public:
  Generator(std::uint64_t seed, Features features, Additions additions)
      : seed_(seed), features_(features), isSculpted_(additions != Additions::None) {}

  std::string scene() {
    cell_ = pick<Vec2>({{1, 1}, {1, 1}, {100, 100}, {0.7, 1.3}});
    wallHeight_ = cell_.x * pick({1.0, 1.0, 1.6});
    hasSky_ = rich() && chance(0.5);
    json_.add("seed", below(1000)).add("wall_height", wallHeight_);
    json_.add("cell_size", Json::list({cell_.x, cell_.y}));
    addMap();
    addTextures();
    addLens();
    addCamera();
    if (rich()) addSurfaces();
    if (isSculpted_) addLights();
    if (features_ == Features::Everything) addEffects();
    if (isSculpted_) addPush();
    return json_.line();
  }

 private:
  [[nodiscard]] bool rich() const { return features_ != Features::Walls; }
  double real(double least, double most) {
    return interpolate(least, most, randomAt(seed_, drawn_++, 0));
  }
  int below(int count) { return static_cast<int>(real(0, count)); }
  bool chance(double share) { return real(0, 1) < share; }
  template <class T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[below(static_cast<int>(choices.size()))];
  }
  int texture() { return 1 + below(kTextures + (isSculpted_ ? 1 : 0)); }
  std::string color() {
    const auto channel = [this] { return static_cast<std::uint8_t>(below(256)); };
    return toHex({channel(), channel(), channel(), pick<std::uint8_t>({255, 255, 170, 60, 0})});
  }

  void addMap() {
    width_ = 5 + below(7);
    height_ = 5 + below(7);
    home_ = {2.0 + below(width_ - 3), 1.0 + below(height_ - 2)};
    const bool closed = !rich() || chance(0.7);
    const std::string_view inside = isSculpted_ ? "......,_xlTDdgAABBCEFGHIJ"
                                    : rich()    ? "..........,,__x#lmTDdg"
                                                : "......x#";
    Json rows = Json::list();
    for (int y = 0; y < height_; ++y) {
      std::string row;
      for (int x = 0; x < width_; ++x) {
        const bool border = x == 0 || y == 0 || x == width_ - 1 || y == height_ - 1;
        const bool nearHome = y == home_.y && (x == home_.x || x == home_.x - 1);
        row += border && closed ? 'x'
               : nearHome       ? '.'
               : isSculpted_ && y == home_.y && x == home_.x - 2
                   ? 'm'
                   : inside[below(static_cast<int>(inside.size()))];
      }
      rows.push(row);
    }
    json_.add("map", rows);
  }

  void addTextures() {
    Json textures = Json::list();
    for (int i = 0; i < kTextures; ++i) {
      Json entry = Json::object({{"size", Json::list({1 + below(40), 1 + below(40)})},
                                 {"colors", Json::list({color(), color()})}});
      if (chance(0.3)) {
        entry.add("gradient", pick({"linear", "radial"}));
        entry.add("angle", real(0, 360));
      } else {
        entry.add("pattern", pick({"checker", "brick", "tiles", "stone", "planks", "leaves", "bars",
                                   "clouds"}));
      }
      if (chance(0.2)) entry.add("text", "F");
      if (isSculpted_ && i == 0) entry.add("offset", Json::list({3, -50}));
      textures.push(isSculpted_ && features_ != Features::Everything
                        ? Json(toHex({kPlainGrey, kPlainGrey, kPlainGrey}))
                        : entry);
    }
    if (isSculpted_) textures.push(Json::object({{"frames", Json::list({1, 2, 3})}, {"fps", 4}}));
    json_.add("textures", textures).add("side_shade", pick({0.75, 0.6, 1.0}));
    if (chance(0.7) || isSculpted_) json_.add("floor", texture());
    if (chance(0.5) || isSculpted_) json_.add("ceiling", texture());
  }

  void addLens() {
    const std::string projection = pick({"planar", "angular"});
    const std::string fisheye = pick({"none", "cosine", "perpendicular", "calibrated"});
    json_.add("projection", projection).add("fisheye", fisheye);
    json_.add("fov", real(30, rich() && projection == "angular" && fisheye == "none" ? 360 : 120));
    json_.add("resolution", Json::list({20 + below(70), 15 + below(50)}));
    if (chance(0.3)) json_.add("wall_scale", real(20, 90));
  }

  void addCamera() {
    Json player = Json::object({{"x", (home_.x + real(0.02, 0.98)) * cell_.x},
                                {"y", (home_.y + real(0.02, 0.98)) * cell_.y},
                                {"heading", real(0, 360)}});
    if (rich()) {
      player.add("z", wallHeight_ * real(0.05, hasSky_ ? 2.5 : 0.95));
      player.add("pitch", real(-25, 25));
    }
    json_.add("player", player);
  }

  void addSurfaces() {
    const auto wall = [this](double least, double most) {
      return Json::object({{"wall", texture()}, {"height", wallHeight_ * real(least, most)}});
    };
    const Json sides = Json::object(
        {{"north", texture()}, {"east", texture()}, {"south", texture()}, {"west", texture()}});
    Json legend = Json::object({{"#", Json::object({{"wall", sides}})},
                                {"l", wall(0.1, 0.5)},
                                {"m", wall(0.4, 0.9)},
                                {"T", wall(1.1, 3)},
                                {"g", wall(0.5, 1.5).add("see_through", true)},
                                {"D", Json::object({{"door", texture()}, {"open", real(0, 1)}})},
                                {"d", Json::object({{"door", texture()}, {"see_through", true}})},
                                {",", Json::object({{"floor", texture()}})},
                                {"_", Json::object({{"ceiling", texture()}})}});
    if (isSculpted_) sculpt(legend);
    json_.add("legend", legend);
    if (hasSky_) json_.add("sky", texture());
    Json sprites = Json::list();
    for (int count = 1 + below(12); count > 0; --count) {
      sprites.push(Json::object({{"texture", texture()},
                                 {"x", real(0, width_) * cell_.x},
                                 {"y", real(0, height_) * cell_.y},
                                 {"z", wallHeight_ * real(-0.2, 0.6)},
                                 {"width", cell_.x * real(0.2, 1.5)},
                                 {"height", wallHeight_ * real(0.2, 1.5)}}));
    }
    json_.add("sprites", sprites);
  }

  Json point(double least, double most) {
    return Json::list({real(least, most), real(least, most)});
  }

  Json solid() {
    Json solid = Json::object({{"wall", texture()}, {"see_through", chance(0.1)}});
    const int shape = below(6);
    if (shape == 0)
      solid.add("box",
                Json::list({pick({0.0, 0.2}), real(0, 0.4), real(0.5, 1), pick({1.0, 0.7})}));
    if (shape == 1)
      solid.add("circle", Json::list({real(0.4, 0.6), real(0.4, 0.6), real(0.03, 0.4)}));
    if (shape == 2) solid.add("panel", Json::list({point(0, 0.4), point(0.5, 1)}));
    if (shape == 3)
      solid.add("polygon", Json::list({Json::list({0, 0}), Json::list({1, real(0, 0.6)}),
                                       Json::list({real(0, 1), 1})}));
    if (shape == 4) solid.add("panel", Json::list({Json::list({0, 1}), Json::list({1, 0})}));
    if (chance(0.5)) solid.add("base", wallHeight_ * real(-0.2, 0.6));
    if (chance(0.6)) solid.add("top", wallHeight_ * real(0.61, 1.5));
    return solid;
  }

  void sculpt(Json& legend) {
    for (const std::string_view symbol : {"A", "B", "C", "E", "F", "G", "H", "I", "J"}) {
      Json entry =
          Json::object({{"floor_height", chance(0.5) ? 0 : wallHeight_ * real(-0.6, 0.55)}});
      if (chance(0.4))
        entry.add("ceiling_height", wallHeight_ * real(0.7, 2)).add("ceiling", texture());
      if (chance(0.3)) entry.add("riser", texture());
      if (chance(0.15)) {
        entry.add("door", texture())
            .add("open", real(0, 1))
            .add("frame", texture())
            .add("mirror_back", true);
      } else if (chance(0.1)) {
        entry.add("wall", texture()).add("height", wallHeight_ * real(0.1, 0.8));
      }
      if (chance(0.15))
        entry.add("sprite", Json::object({{"views", Json::list({1, 2, 7})},
                                          {"glow", chance(0.5)},
                                          {"width", cell_.x * 0.3}}));
      Json solids = Json::list();
      for (int count = below(4); count > 0; --count) solids.push(solid());
      legend.add(symbol, entry.add("solids", solids));
    }
  }

  void addLights() {
    Json lights = Json::list();
    for (int count = below(7); count > 0; --count) {
      Json light = Json::object(
          {{"radius", cell_.x * real(1, 12)}, {"color", color()}, {"intensity", real(0.3, 2)}});
      if (chance(0.1)) {
        light.add("follow", true);
      } else {
        const bool isNearHome = chance(0.4);
        light.add("x", (isNearHome ? home_.x + real(-1, 1) : real(-1, width_ + 1)) * cell_.x);
        light.add("y", (isNearHome ? home_.y + real(0, 1) : real(-1, height_ + 1)) * cell_.y);
        light.add("z", wallHeight_ * real(-0.2, hasSky_ ? 2.2 : 1.1));
      }
      lights.push(light);
    }
    json_.add("lights", lights).add("time", real(-2, 2));
    if (chance(0.3)) json_.add("ambient", color());
    if (hasSky_ && chance(0.7))
      json_.add("sun", Json::object({{"bearing", chance(0.3) ? 45.0 * below(8) : real(0, 360)},
                                     {"elevation", chance(0.1) ? 90 : real(5, 80)}}));
  }

  /// The low wall two cells west of the camera slides towards it.
  void addPush() {
    if (home_.x < 3 || chance(0.5)) return;
    const Json pushes =
        Json::object({{fmt::format("{},{}", home_.x - 2, home_.y), Json::list({real(0, 1), 0})}});
    json_.add("path",
              Json::object({{"poses", Json::list().push(Json::object({{"pushes", pushes}}))}}));
  }

  void addConventions() {
    json_.add("sample_at", Json::list({real(0, 1), real(0, 1)}));
    json_.add("wall_heights", pick({"exact", "whole"}));
    json_.add("texel_columns", pick({"down", "nearest", "from_edge"}));
    if (chance(0.5)) json_.add("ray_step", cell_.x * real(0.01, 0.2));
    json_.add("face_gain", Json::object({{"north", real(0, 2)}, {"floor", real(0, 2)}}));
  }

  void addEffects() {
    if (chance(0.25)) json_.add("rays", 1 + below(20));
    json_.add("strips", pick({"flat", "sloped"}));
    json_.add("filter", isSculpted_ ? pick({"nearest", "smooth", "anisotropic", "crisp"})
                                    : pick({"nearest", "smooth"}));
    json_.add("supersample", pick({1, 1, 2, 3}));
    json_.add("minimap", chance(0.2));
    if (chance(0.4)) {
      Json fog = Json::object(
          {{"color", color()}, {"start", cell_.x * real(0, 2)}, {"end", cell_.x * real(3, 12)}});
      if (isSculpted_) {
        fog.add("sky", real(0, 1)).add("most", real(0.5, 1)).add("floors", chance(0.7));
        fog.add("curve", pick({"linear", "inverse", "inverse_square", "exponential"}));
      }
      json_.add("fog", fog);
    }
    if (isSculpted_ && chance(0.3)) addConventions();
    if (isSculpted_ || chance(0.7)) return;
    const auto spot = [this](double left) {
      return Json::list(
          {(home_.x + left + real(0.3, 0.7)) * cell_.x, (home_.y + real(0.3, 0.7)) * cell_.y});
    };
    const Json route =
        Json::object({{"via", Json::list({spot(0), spot(-1), spot(0)})}, {"speed", cell_.x}});
    const Json keyframes = Json::list(
        {Json::object({{"time", 0}}),
         Json::object({{"time", 0.5}, {"turn", real(-400, 400)}, {"fov", real(40, 100)}}),
         Json::object({{"time", 2},
                       {"x", (home_.x - 0.5) * cell_.x},
                       {"look_at", spot(2)},
                       {"sprites", Json::object({{"0", Json::object({{"x", cell_.x}})}})}})});
    Json path = Json::object({{"fps", 5}, {"interpolation", "smooth"}});
    json_.add("path", chance(0.5) ? path.add("route", route) : path.add("keyframes", keyframes));
    json_.add("test", Json::object({{"frames", Json::list({2, 5})}}));
  }

  std::uint64_t seed_;
  Features features_;
  bool isSculpted_;
  int drawn_ = 0;
  Json json_ = Json::object();
  Vec2 cell_;
  Vec2 home_;
  double wallHeight_ = 1;
  bool hasSky_ = false;
  int width_ = 0;
  int height_ = 0;
};

}  // namespace

std::string randomScene(std::uint64_t seed, Features features, Additions additions) {
  return Generator(seed, features, additions).scene();
}

}  // namespace gridcast::internal::testing
