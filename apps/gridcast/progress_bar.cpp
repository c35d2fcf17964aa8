#include "progress_bar.hpp"

#include <fmt/format.h>

#include <utility>

#include "console.hpp"

namespace gridcast::internal::cli {

ProgressBar::ProgressBar() : enabled_(canRedraw(StandardStream::Error)) {}

double ProgressBar::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

void ProgressBar::update(int done, int skipped, int total) {
  constexpr int kWidth = 28;
  constexpr double kSecondsBetweenDraws = 0.1;
  if (!enabled_ || seconds() < nextDraw_) return;
  nextDraw_ = seconds() + kSecondsBetweenDraws;
  shown_ = true;
  const double rate = (done - skipped) / seconds();
  const auto left = static_cast<long>(rate > 0 ? (total - done) / rate + 0.5 : 0);
  printAside(fmt::format("\r[{:<{}}] {}/{}  {:.1f} frames/s  {}:{:02} left\x1b[K",
                         std::string(kWidth * done / total, '#'), kWidth, done, total, rate,
                         left / 60, left % 60));
}

void ProgressBar::wipe() {
  if (std::exchange(shown_, false)) printAside("\r\x1b[K");
}

}  // namespace gridcast::internal::cli
