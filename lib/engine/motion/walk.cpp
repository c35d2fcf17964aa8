#include "engine/motion/walk.hpp"

#include <algorithm>

#include "base/core/hash.hpp"
#include "base/core/trig.hpp"
#include "engine/motion/reach.hpp"
#include "engine/motion/shot_changes.hpp"

namespace gridcast::internal {
namespace {

// Stored walks depend on all of these.
constexpr std::size_t kMostPosesToGoal = 2'000'000;
constexpr std::size_t kMostPosesToWaypoint = 100'000;
constexpr std::size_t kWaypointsToChooseFrom = 3;
constexpr int kDetour = 6;
constexpr std::size_t kCellsOfLargeRegion = 512;

enum class CellState : std::uint8_t { Unvisited, Visited, Unreachable };

class WalkBuilder {
 public:
  WalkBuilder(const World& world, const WalkPlan& plan)
      : world_(world),
        plan_(plan),
        random_(plan.seed, RandomSequence::Use::Walk),
        query_(world, shot_),
        field_(query_, plan.eyeHeight, plan.gait.radius),
        planner_(query_, field_, plan.gait) {
    plan.events.apply(0, shot_);
    standSprites(world, shot_);
  }

  Walk walk() && {
    if (plan_.goal) spreadFrom(world_.cellAt(*plan_.goal));
    const std::optional<Vec2> start = plan_.start ? plan_.start : chooseStart();
    if (!start) return {.ending = Walk::Ending::NowhereToStand};
    walk_.poses.push_back(standingAt(*start));
    const int headings = static_cast<int>(360 / plan_.gait.turn);
    walk_.poses.back().heading =
        plan_.heading ? *plan_.heading : wrapDegrees(random_.below(headings) * plan_.gait.turn);
    if (plan_.goal) {
      walk_.ending = goTo(*plan_.goal);
    } else {
      explore();
    }
    return std::move(walk_);
  }

 private:
  [[nodiscard]] bool hasFramesLeft() const { return std::ssize(walk_.poses) < plan_.frames; }
  [[nodiscard]] double now() const { return static_cast<double>(walk_.actions.size()) / plan_.fps; }
  [[nodiscard]] bool hasEvents() const { return plan_.events.end() >= 0; }
  [[nodiscard]] bool hasEventsLeft() const { return now() < plan_.events.end(); }
  [[nodiscard]] Cell here() const { return world_.cellAt(walk_.poses.back().position); }
  [[nodiscard]] Pose standingAt(Vec2 point) const {
    return {.position = point,
            .z = query_.groundFor(point, plan_.eyeHeight) + plan_.eyeHeight,
            .pitch = plan_.pitch};
  }

  [[nodiscard]] bool hasRoom(Cell cell) const {
    const bool isRaised = query_.groundFor(world_.middleOf(cell), plan_.eyeHeight) >
                          world_.tileAt(cell).floorHeight + highestStepIn(world_);
    return !isRaised && clearanceOf(query_, standingAt(world_.middleOf(cell)), plan_.gait.radius) >=
                            plan_.gait.radius;
  }

  void spreadFrom(Cell origin) {
    for (field_.restart(origin); field_.spread();) {
    }
  }

  /// Fills the field with the largest connected group of cells, so no walk starts in a small one.
  void reachLargestRegion() {
    Raster<std::uint8_t> isCounted(world_.map.size());
    std::optional<Cell> best;
    std::size_t largest = 0;
    for (int y = 0; y < isCounted.height(); ++y) {
      for (int x = 0; x < isCounted.width(); ++x) {
        if (isCounted.at(x, y) != 0 || !field_.isWalkable({x, y})) continue;
        for (field_.restart({x, y}); const std::optional<Cell> cell = field_.spread();)
          isCounted.at(cell->x, cell->y) = 1;
        if (field_.reached().size() > largest) best = Cell{x, y};
        largest = std::max(largest, field_.reached().size());
      }
    }
    if (best) spreadFrom(*best);
  }

  std::optional<Vec2> chooseStart() {
    if (!plan_.goal) reachLargestRegion();
    const std::vector<Cell>& cells = field_.reached();
    const std::size_t skipped = plan_.goal && cells.size() > 1 ? 1 : 0;  // The goal's own cell.
    const std::size_t count = cells.size() - skipped;
    // The field takes any solids for stairs, so a start must show that it can get about.
    const bool hasSolids = std::any_of(
        cells.begin(), cells.end(), [&](Cell cell) { return !world_.tileAt(cell).solids.empty(); });
    const std::size_t enough =
        plan_.goal ? kCellsOfLargeRegion : std::min(cells.size() / 2 + 1, kCellsOfLargeRegion);
    Reach reach(query_, plan_.eyeHeight);
    std::optional<Vec2> best;
    std::size_t largest = 0;
    for (std::size_t i = 0, first = count == 0 ? 0 : random_.below(static_cast<int>(count));
         i < count; ++i) {
      const Cell cell = cells[skipped + (first + i) % count];
      if (!hasRoom(cell)) continue;
      if (!hasSolids) return world_.middleOf(cell);
      const std::set<Cell> region = reach.from(cell, enough);
      if (region.size() >= enough || (plan_.goal && region.contains(cells.front())))
        return world_.middleOf(cell);
      if (region.size() > largest) best = world_.middleOf(cell);
      largest = std::max(largest, region.size());
    }
    return best;
  }

  void take(Action action) {
    if (!hasFramesLeft()) return;
    const double before = now();
    walk_.actions.push_back(action);
    walk_.poses.push_back(
        moveAgent(query_, walk_.poses.back(), plan_.gait.stepFor(action), plan_.gait.radius).pose);
    Shot changes;
    plan_.events.applyChanges(before, now(), changes);
    standSprites(world_, changes);
    advanceTo(shot_, std::move(changes));
  }

  /// Passes the time with a whole turn on the spot.
  void wait() {
    for (int turns = 0; turns * plan_.gait.turn < 360; ++turns) take(Action::Right);
  }

  /// Returns false if it finds no way.
  bool approach(const ActionPlanner::Target& target, std::size_t mostPoses) {
    while (hasFramesLeft() && !ActionPlanner::hasArrived(walk_.poses.back(), target)) {
      const auto actions = planner_.leg(walk_.poses.back(), target, mostPoses);
      if (!actions) return false;
      for (const Action action : *actions) {
        // An event may have put something in the way since the leg was planned.
        if (hasEvents() && !planner_.after(walk_.poses.back(), action)) break;
        take(action);
      }
    }
    return true;
  }

  Walk::Ending goTo(Vec2 goal) {
    const double radius = plan_.gait.radius;
    while (true) {
      const bool mayChange = hasEventsLeft();
      const ActionPlanner::Target target{
          goal, 0.75 * plan_.gait.step + radius - clearanceOf(query_, standingAt(goal), radius)};
      // No way leads into the cell of a closed door, but a walk may start there.
      const bool isCutOff =
          field_.stepsFrom(here()) == CellField::kUnreached && field_.isWalkable(here());
      if (!isCutOff && approach(target, kMostPosesToGoal))
        return ActionPlanner::hasArrived(walk_.poses.back(), target) ? Walk::Ending::Done
                                                                     : Walk::Ending::OutOfFrames;
      if (!mayChange) return Walk::Ending::NoWayToGoal;
      if (!hasFramesLeft()) return Walk::Ending::OutOfFrames;
      wait();
      spreadFrom(world_.cellAt(goal));
    }
  }

  /// One of the nearest cells that the walk has not passed.
  std::optional<Cell> chooseWaypoint(const Raster<CellState>& known) {
    std::vector<Cell> nearest;
    for (field_.restart(here()); const std::optional<Cell> cell = field_.spread();) {
      if (!nearest.empty() && field_.stepsFrom(*cell) > field_.stepsFrom(nearest.front()) + 2)
        break;
      if (known.at(cell->x, cell->y) == CellState::Unvisited && hasRoom(*cell))
        nearest.push_back(*cell);
      if (nearest.size() == kWaypointsToChooseFrom) break;
    }
    if (nearest.empty()) return std::nullopt;
    return nearest[random_.below(static_cast<int>(nearest.size()))];
  }

  void markVisited(Cell cell, Raster<CellState>& known) const {
    const auto mark = [&](Cell near) {
      known.at(near.x, near.y) = std::max(known.at(near.x, near.y), CellState::Visited);
    };
    mark(cell);
    for (const Cell step : kNeighbourSteps) {
      if (field_.connects(cell, cell + step)) mark(cell + step);
    }
  }

  /// Events may open the way to a cell that could not be reached.
  void startOver(Raster<CellState>& known) const {
    for (const Cell cell : field_.reached()) {
      CellState& state = known.at(cell.x, cell.y);
      if ((state == CellState::Visited || hasEvents()) && cell != here())
        state = CellState::Unvisited;
    }
  }

  /// Once all cells are visited, it starts over. With nowhere to go even then, it turns in place.
  void explore() {
    Raster<CellState> known(world_.map.size());
    for (std::size_t marked = 0; hasFramesLeft();) {
      for (; marked < walk_.poses.size(); ++marked)
        markVisited(world_.cellAt(walk_.poses[marked].position), known);
      std::optional<Cell> waypoint = chooseWaypoint(known);
      if (!waypoint) {
        startOver(known);
        waypoint = chooseWaypoint(known);
      }
      if (!waypoint && !hasEventsLeft()) break;
      if (!waypoint) {
        wait();
        continue;
      }
      field_.restart(*waypoint);
      field_.spreadPast(here(), kDetour);
      const ActionPlanner::Target target{
          world_.middleOf(*waypoint),
          std::max(0.75 * plan_.gait.step, 0.45 * world_.shorterCellSide())};
      const std::size_t before = walk_.poses.size();
      const bool isReached = approach(target, kMostPosesToWaypoint);
      known.at(waypoint->x, waypoint->y) = isReached ? CellState::Visited : CellState::Unreachable;
      if (walk_.poses.size() == before) take(Action::Right);
    }
    while (hasFramesLeft()) take(Action::Right);
  }

  const World& world_;
  const WalkPlan& plan_;
  RandomSequence random_;
  Shot shot_;  ///< Of the latest frame.
  BodyQuery query_;
  CellField field_;
  ActionPlanner planner_;
  Walk walk_;
};

}  // namespace

Walk takeWalk(const World& world, const WalkPlan& plan) { return WalkBuilder(world, plan).walk(); }

}  // namespace gridcast::internal
