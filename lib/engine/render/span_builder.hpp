#pragma once

#include <span>
#include <vector>

#include "engine/render/billboards.hpp"
#include "engine/render/caster.hpp"
#include "engine/render/frame.hpp"
#include "engine/render/level_sweep.hpp"
#include "engine/render/upright_spans.hpp"

namespace gridcast::internal {

/// The top or the underside of a solid that the ray is passing over or under.
struct Cap {
  Span span;
  int edge;  ///< The row that it has been followed to.
  Layer layer;
  double exitSteps;
  double exitDepth;
};

/// What a SpanBuilder leaves to the one for the next frame, so that it need not allocate.
struct SpanScratch {
  Caster::Scratch caster;
  std::vector<CellTrail::Step> trail;
  RowSet rows;
  std::vector<Cap> caps;
};

/// Turns hits into spans, column by column. Opaque surfaces claim rows from near to far. Blended
/// ones are then cut to where they lie in front of those.
class SpanBuilder {
 public:
  SpanBuilder(const Geometry& geometry, const Shot& shot, const Camera& camera,
              SpanScratch& scratch);

  /// Sections must come from left to right.
  void build(Columns section, std::span<Column> columns, SectionSpans& out);

 private:
  void build(int x, Column& column);
  [[nodiscard]] int spanCount() const { return static_cast<int>(spans_.size()); }
  void claim(const Span& span);
  void advance(LevelSweep& level, double depth);
  void addTiled(Span level, std::span<const LevelRun> runs, Rows rows);
  void addOrJoin(const Span& span, Rows rows);
  void addPart(const Span& span, Rows rows);
  [[nodiscard]] bool extendEarlier(const Span& level, Rows rows);

  void addOpaque(int x);
  [[nodiscard]] bool isClosedBy(const Hit& hit) const;
  void addClosedColumn(const Hit& wall);
  [[nodiscard]] DrawnHit meet(const Hit& hit);
  void addHit(const Hit& hit);
  void openCap(const Hit& hit, double depth);
  void advanceTo(double depth);
  void followLevelsTo(double depth);
  void addBlended(int x);
  void addSeeThrough(const Hit& hit, const DrawnHit& drawn);
  void addWhereInFront(const Span& span);

  const World& world_;
  const Camera& camera_;
  const RayTable& table_;
  double time_;
  bool isPlain_;
  bool isLit_;
  Caster caster_;
  Billboards billboards_;
  UprightSpans upright_;
  CellTrail trail_;
  LevelSweep floor_;
  LevelSweep ceiling_;
  std::vector<Span> spans_;  ///< Of the current section, as are the next.
  std::vector<LevelRun> runs_;

  // The current column. The ray is its own, even in a wide strip.
  Column* column_ = nullptr;
  ViewRay ray_;
  double depthPerStep_ = 1;
  RowSet& rows_;
  std::vector<Cap>& caps_;  ///< Those nearest to the height of the eye come first.
  Exposure levelExposure_;
};

}  // namespace gridcast::internal
