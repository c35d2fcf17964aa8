#pragma once

#include <vector>
#include "fit/lead.hpp"
#include "fit/minimise.hpp"
#include "fit/samples.hpp"
#include "system/threads.hpp"

namespace gridcast::internal::fit {

enum class Simplification { UsualCamera, UsualScale, NoFog, NoRayStep };

/// Looks for the guesses that draw the screenshot. The amount of work is fixed, so the answer is
/// always the same.
class Search {
 public:
  Search(const Evidence& evidence, const Skyline& skyline);

  [[nodiscard]] const Evidence& evidence() const { return evidence_; }
  [[nodiscard]] const Samples& samples() const { return many_; }

  /// A few, with the best first. One of them has no fault of geometry.
  [[nodiscard]] std::vector<Lead> run(const Threads& threads) const;

  /// Moves the conventions so as to do as well as they can with the lead's faults.
  void adapt(Lead& lead) const;

  /// The same with much more effort, and with the ways of sampling chosen afresh.
  [[nodiscard]] Lead reconsidered(Lead lead) const;

  /// The lead with something plainer in it, whether or not that fits; nothing if it has no such
  /// thing to lose.
  [[nodiscard]] std::optional<Lead> simplified(const Lead& lead, Simplification what) const;

 private:
  [[nodiscard]] std::vector<Lead> usualCameras(const Threads& threads) const;
  [[nodiscard]] std::vector<Lead> finishBest(std::vector<Lead> leads, const Threads& threads) const;
  [[nodiscard]] std::vector<Lead> lookFurther(const std::vector<Lead>& layouts, const Lead& best,
                                              const Threads& threads) const;
  void roam(Lead& lead, std::uint64_t seed) const;
  void dress(Lead& lead) const;
  void begin(Lead& lead) const;
  void finish(Lead& lead) const;
  void move(const Samples& samples, Lead& lead, double reach, Effort effort) const;
  void roundOff(Lead& lead) const;
  void holdIfNoWorse(Lead& lead, const std::vector<Lead>& choices) const;

  const Evidence& evidence_;
  const Skyline& skyline_;
  Samples fewest_;
  Samples few_;
  Samples many_;
};

}  // namespace gridcast::internal::fit
