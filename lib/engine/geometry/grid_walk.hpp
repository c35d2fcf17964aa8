#pragma once

#include <algorithm>

#include "engine/geometry/ray.hpp"

namespace gridcast::internal {

/// A ray entering a cell.
struct Crossing {
  Cell cell;
  Face face = Face::Top;  ///< The one that it enters by.
  double steps = 0;
  bool grazing = false;  ///< It only touches the cell's corner.
};

/// Steps a ray from grid line to grid line, the nearer of the next vertical and the next horizontal
/// one first. Each crossing is computed afresh from the origin, so no error builds up.
class GridWalk {
 public:
  GridWalk(const Ray& ray, Cell start, Vec2 cellSize)
      : x_(ray.origin.x, ray.direction.x, cellSize.x, start.x),
        y_(ray.origin.y, ray.direction.y, cellSize.y, start.y) {}

  /// Where the ray leaves the cell that it last entered.
  [[nodiscard]] double exit() const { return std::min(x_.next, y_.next); }

  Crossing next() {
    if (x_.next == y_.next) return nextAtCorner();
    const bool vertical = x_.next < y_.next;
    const double steps = vertical ? x_.advance() : y_.advance();
    return {{x_.cell, y_.cell}, vertical ? verticalFace() : horizontalFace(), steps};
  }

  /// Passes over the cells that `isEmpty`, and stops before any other, or at a corner. Returns
  /// whether the next crossing is less than `reach` steps away.
  template <class IsEmpty>
  bool skip(IsEmpty isEmpty, double reach) {
    while (true) {
      if (x_.next < y_.next) {
        if (x_.next >= reach || !isEmpty(Cell{x_.cell + x_.step, y_.cell})) break;
        x_.advance();
      } else {
        if (y_.next >= std::min(x_.next, reach) || !isEmpty(Cell{x_.cell, y_.cell + y_.step}))
          break;
        y_.advance();
      }
    }
    return exit() < reach;
  }

 private:
  struct Axis {
    Axis(double start, double velocity, double cellSize, int startCell)
        : origin(start),
          speed(velocity),
          size(cellSize),
          stride(velocity > 0 ? 1 : -1),
          line(velocity > 0 ? startCell + 1 : startCell),
          cell(startCell),
          step(velocity > 0 ? 1 : -1) {
      if (speed != 0) aim();
    }
    void aim() { next = (line * size - origin) / speed; }
    double advance() {
      const double reached = next;
      cell += step;
      line += stride;
      aim();
      return reached;
    }

    double origin;
    double speed;
    double size;
    double stride;  ///< The same as `step`.
    double line;    ///< The number of the next grid line.
    int cell;
    int step;
    double next = kInfinity;
  };

  enum class CornerPhase { Left, Right, Diagonal };

  [[nodiscard]] Face verticalFace() const { return x_.step > 0 ? Face::West : Face::East; }
  [[nodiscard]] Face horizontalFace() const { return y_.step > 0 ? Face::North : Face::South; }

  /// Trying both side cells before the diagonal one stops rays from slipping between two walls.
  Crossing nextAtCorner() {
    const Crossing sideways{{x_.cell + x_.step, y_.cell}, verticalFace(), x_.next, true};
    const Crossing lengthways{{x_.cell, y_.cell + y_.step}, horizontalFace(), x_.next, true};
    const Crossing& left = x_.step == y_.step ? sideways : lengthways;
    const Crossing& right = x_.step == y_.step ? lengthways : sideways;
    switch (corner_) {
      case CornerPhase::Left: corner_ = CornerPhase::Right; return left;
      case CornerPhase::Right: corner_ = CornerPhase::Diagonal; return right;
      case CornerPhase::Diagonal: corner_ = CornerPhase::Left; break;
    }
    x_.advance();
    y_.advance();
    return {{x_.cell, y_.cell}, right.face, right.steps};  // Entered as if from the left cell.
  }

  Axis x_;
  Axis y_;
  CornerPhase corner_ = CornerPhase::Left;
};

}  // namespace gridcast::internal
