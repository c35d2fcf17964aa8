#pragma once

#include <span>

#include "frames/output/output.hpp"
#include "scenes/scene/scene.hpp"

namespace gridcast::internal {

/// Tells which frames version 1.1 may have drawn otherwise from the same world and shot. It errs
/// towards yes, which only makes `--resume` draw a frame once more.
class Corrections {
 public:
  Corrections(const Scene& scene, std::span<const Output> outputs);

  [[nodiscard]] bool mayChange(const Shot& shot) const;

 private:
  [[nodiscard]] bool hasRowOnHorizon(const Shot& shot) const;
  [[nodiscard]] bool mayChangeWhenPushed(Cell cell) const;

  const World& world_;
  const Lens& lens_;
  bool writesDepth_;
  bool lightsSprites_;
  bool hasSolids_ = false;
  bool mayChangeAll_ = false;
};

}  // namespace gridcast::internal
