#pragma once

#include <vector>
#include "base/system/threads.hpp"
#include "fit/estimate.hpp"
#include "fit/skyline.hpp"

namespace gridcast::internal::fit {

/// Compares the heights of a guess's walls with the skyline. The wall scale follows from the rest,
/// so no search needs to move it.
class SkylineLoss {
 public:
  SkylineLoss(const Observation& observed, const Skyline& skyline, int columns)
      : observed_(observed),
        skyline_(skyline),
        columns_(spreadColumns(observed.size().width, columns)),
        sizes_(columns_.size()) {}

  /// Sets the wall scale, and returns a loss from 0 to 1.
  double measure(Guess& guess);

  /// Whether enough walls end within the picture to tell the scale.
  [[nodiscard]] bool knowsScale() const;

 private:
  [[nodiscard]] double bestScale() const;

  const Observation& observed_;
  const Skyline& skyline_;
  std::vector<int> columns_;
  std::vector<double> sizes_;  ///< Of each column's wall, at a wall scale of 1.
};

/// The cameras, with any faults of geometry, whose walls best follow the skyline. Some with no
/// fault are always among them.
std::vector<Estimate> findCameras(const Observation& observed, const Skyline& skyline,
                                  const Threads& threads);

}  // namespace gridcast::internal::fit
