#pragma once

#include <vector>
#include "base/system/threads.hpp"
#include "fit/estimate.hpp"
#include "fit/numerics.hpp"
#include "fit/samples.hpp"

namespace gridcast::internal::fit {

enum class Simplification { UsualCamera, UsualScale, FogByDepth, NoFog, NoRayStep };

/// Looks for the guesses that draw the screenshot. The amount of work is fixed, so the answer is
/// always the same.
class Search {
 public:
  Search(const Observation& observed, const Skyline& skyline);

  [[nodiscard]] const Observation& observed() const { return observed_; }
  [[nodiscard]] const Samples& samples() const { return many_; }

  /// A few, with the best first. One of them has no fault of geometry. `cameras` are those of
  /// `findCameras`.
  [[nodiscard]] std::vector<Estimate> run(const std::vector<Estimate>& cameras,
                                          const Threads& threads) const;

  /// Moves the conventions so as to do as well as they can with the estimate's faults.
  void adapt(Estimate& estimate) const;

  /// The same with much more effort, and with the ways of sampling chosen afresh.
  [[nodiscard]] Estimate reconsidered(Estimate estimate) const;

  /// The estimate made simpler, whether or not that fits; nothing if it is that simple already.
  [[nodiscard]] std::optional<Estimate> simplified(const Estimate& estimate,
                                                   Simplification what) const;

  /// The estimate from the scene's own pose with a pair of late faces, if that does much better. A
  /// camera that is free could make up for them, or they for it.
  [[nodiscard]] std::optional<Estimate> withLateFaces(const Estimate& estimate) const;

 private:
  [[nodiscard]] std::vector<Estimate> usualCameras(const Threads& threads) const;
  [[nodiscard]] std::vector<Estimate> refineBest(std::vector<Estimate> estimates,
                                                 const Threads& threads) const;
  [[nodiscard]] std::vector<Estimate> lookFurther(const std::vector<Estimate>& cameras,
                                                  const Estimate& best,
                                                  const Threads& threads) const;
  void searchWidely(Estimate& estimate, std::uint64_t seed) const;
  void fitAppearance(Estimate& estimate) const;
  void fitRoughly(Estimate& estimate) const;
  void refine(Estimate& estimate) const;
  void refineFog(Estimate& estimate) const;
  void move(const Samples& samples, Estimate& estimate, double reach, Effort effort) const;
  void roundOff(Estimate& estimate) const;
  void holdIfNoWorse(Estimate& estimate, const std::vector<Estimate>& choices) const;

  const Observation& observed_;
  const Skyline& skyline_;
  Samples fewest_;
  Samples few_;
  Samples many_;
};

}  // namespace gridcast::internal::fit
