#pragma once

#include <optional>
#include <vector>

#include "engine/motion/camera_path.hpp"
#include "engine/motion/trail_finder.hpp"
#include "engine/motion/way_finder.hpp"

namespace gridcast::internal {

/// A walk through given points, at a steady speed and with rounded corners.
class Route {
 public:
  /// `eye` is the height of the eye at the start, if the scene gives one.
  Route(const BodyQuery& query, Vec2 start, std::optional<double> eye);

  /// Finds the ways from here on in another state of the same world.
  void continueIn(const BodyQuery& query);

  /// Adds the way to `point`, or returns false if there is none.
  [[nodiscard]] bool continueTo(Vec2 point);

  /// Adds the way back to the start, so that the end runs on into the beginning.
  [[nodiscard]] bool close();

  /// The ends of its straight legs, in world units.
  [[nodiscard]] std::vector<Vec2> corners() const;

  /// The times are those of the tracks. Only those of a closed route begin later than 0.
  struct Course {
    Tracks tracks;
    double start = 0;
    double end = 0;
    std::vector<double> arrivals;  ///< At the point of each `continueTo`.
  };

  /// Pitch and field of view stay those of `base`, and on flat ground so does the height of the
  /// eye. `speed` is in world units a second.
  [[nodiscard]] Course walk(const Shot& base, double speed) const;

 private:
  struct Corner {
    Vec2 point;  ///< In cells.
    bool named;  ///< The route must pass through it, not merely near.
    double ground = 0;
    std::size_t stage = 0;            ///< In which the way to it was found.
    BodyKind kind = BodyKind::Route;  ///< By whose rules.
  };

  /// The searches for one state of the world.
  struct Stage {
    RouteBody body;
    std::optional<WayFinder> finder;  ///< The quicker search, if there are only whole cells.
  };

  [[nodiscard]] bool isClear(std::size_t index, const std::vector<Vec2>& curve) const;

  /// `passes` gets the index of the point at which the line passes each corner.
  [[nodiscard]] std::vector<Vec2> roundedLine(std::vector<std::size_t>& passes) const;
  [[nodiscard]] std::vector<Vec2> roundedCorner(std::size_t index, double reach) const;

  const World& world_;
  double eyeHeight_ = 0;
  std::vector<Stage> stages_;
  std::vector<Corner> corners_;
  std::vector<std::size_t> arrivals_;  ///< These three are indices of corners.
  std::size_t first_ = 0;
  std::optional<std::size_t> last_;
};

/// The corners of the way that a route takes between two points, with both of them. Nothing if
/// there is no way, or if either is in a wall or off the map. `eye` is as for a Route. Throws an
/// Error if the search passes its limit.
std::optional<std::vector<Vec2>> cornersOfRoute(const BodyQuery& query, Vec2 from, Vec2 to,
                                                std::optional<double> eye);

}  // namespace gridcast::internal
