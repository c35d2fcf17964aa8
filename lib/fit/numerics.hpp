#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <vector>
#include "base/core/hash.hpp"

namespace gridcast::internal::fit {

/// 2^x for |x| up to 10, from the series of e^y. libm's results vary with the CPU.
inline double twoToThe(double x) {
  double sum = 1;
  for (int n = 40; n > 0; --n) sum = 1 + sum * std::abs(x) * std::numbers::ln2 / n;
  return x < 0 ? 1 / sum : sum;
}

/// ln x for x from 1e-6 to 1e6, as 32 atanh((r - 1) / (r + 1)), where r is its 16th root.
inline double naturalLog(double x) {
  const double root = std::sqrt(std::sqrt(std::sqrt(std::sqrt(x))));
  const double z = (root - 1) / (root + 1);
  double sum = 0;
  for (int n = 39; n > 0; n -= 2) sum = sum * z * z + 1.0 / n;
  return 32 * z * sum;
}

struct Effort {
  int scattered;  ///< Points tried at random before the first step.
  int steps;
  std::uint64_t seed = 0;
  bool isLocal = false;  ///< The start is thought to be near, so most points are tried close to it.
};

/// Differential evolution. It needs no gradient, which a loss over pixels lacks, and it copes with
/// correlated coordinates. The search begins within `spread` of `start`, and a coordinate with no
/// spread stays as it is. The result is no worse than the start.
template <std::size_t N, class Loss>
std::array<double, N> minimise(const std::array<double, N>& start,
                               const std::array<double, N>& spread, Effort effort, Loss loss) {
  using Point = std::array<double, N>;
  struct Member {
    double loss;
    Point point;
  };
  const auto isBetter = [](const Member& a, const Member& b) { return a.loss < b.loss; };
  std::int64_t draws = 0;
  const auto random = [&] { return randomAt(effort.seed, ++draws, 0); };
  const auto free = static_cast<std::size_t>(
      std::count_if(spread.begin(), spread.end(), [](double reach) { return reach > 0; }));
  if (free == 0) return start;

  const std::size_t size = 4 + 3 * free;
  std::vector<Member> members{{loss(start), start}};
  while (members.size() < std::max<std::size_t>(size, effort.scattered)) {
    const double share = effort.isLocal ? std::array{1.0, 0.3, 0.1}[members.size() % 3] : 1;
    Point point = start;
    for (std::size_t i = 0; i < N; ++i) point[i] += spread[i] * share * (2 * random() - 1);
    members.push_back({loss(point), point});
  }
  std::stable_sort(members.begin(), members.end(), isBetter);
  members.resize(size);

  const auto amongFirst = [&](std::size_t count) {
    return static_cast<std::size_t>(random() * static_cast<double>(count));
  };
  for (int step = 0; step < effort.steps && members.front().loss > 0; ++step) {
    Member& member = members[step % size];
    const Point& better = members[amongFirst(1 + size / 5)].point;
    const std::size_t from = amongFirst(size);
    const std::size_t to = (from + 1 + amongFirst(size - 1)) % size;
    const double stride = 0.4 + 0.6 * random();
    Point point = member.point;
    for (std::size_t i = 0; i < N; ++i)
      point[i] += stride * (better[i] - point[i] + members[to].point[i] - members[from].point[i]);
    if (const double tried = loss(point); tried <= member.loss) member = {tried, point};
    if (step % size == size - 1) std::stable_sort(members.begin(), members.end(), isBetter);
  }
  return std::min_element(members.begin(), members.end(), isBetter)->point;
}

/// The value with as much weight below it as above. It reorders the list, which must not be empty.
inline double weightedMedian(std::vector<std::pair<double, double>>& valuesAndWeights) {
  std::sort(valuesAndWeights.begin(), valuesAndWeights.end());
  double left = 0;
  for (const auto& [value, weight] : valuesAndWeights) left += weight / 2;
  for (const auto& [value, weight] : valuesAndWeights) {
    left -= weight;
    if (left <= 0) return value;
  }
  return valuesAndWeights.back().first;
}

}  // namespace gridcast::internal::fit
