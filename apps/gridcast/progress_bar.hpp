#pragma once

#include <chrono>

namespace gridcast::internal::cli {

/// A bar with the rate and the time left, on a terminal only. It wipes itself away at the end.
class ProgressBar {
 public:
  ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { wipe(); }

  /// `skipped` of the `done` frames took no time, and do not count towards the rate.
  void update(int done, int skipped, int total);
  void wipe();
  [[nodiscard]] double seconds() const;

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  bool enabled_;
  bool shown_ = false;
  double nextDraw_ = 0;
};

}  // namespace gridcast::internal::cli
