#include "base/simd/target.hpp"

#include <hwy/detect_targets.h>

namespace gridcast::internal {
namespace {

// Highway could tell us this, but merely loading libhwy 1.0.3 calibrates a timer for some 5 ms,
// which is as long as a whole small render. Its headers are all that we use.
std::vector<Simd> detect() {
  std::vector<Simd> targets;
  [[maybe_unused]] const auto offer = [&](Simd target, std::int64_t bit, bool cpuHasIt) {
    if ((HWY_TARGETS & bit) != 0 && cpuHasIt) targets.push_back(target);
  };
#if HWY_ARCH_X86
  const bool ssse3 = __builtin_cpu_supports("ssse3");
  const bool sse4 = ssse3 && __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("pclmul") &&
                    __builtin_cpu_supports("aes");
  const bool avx2 = sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                    __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
  const bool avx3 = avx2 && __builtin_cpu_supports("avx512f") &&
                    __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                    __builtin_cpu_supports("avx512bw");
  offer(Simd::Avx3, HWY_AVX3, avx3);
  offer(Simd::Avx2, HWY_AVX2, avx2);
  offer(Simd::Sse4, HWY_SSE4, sse4);
  offer(Simd::Ssse3, HWY_SSSE3, ssse3);
#elif HWY_ARCH_ARM_A64
  offer(Simd::Neon, HWY_NEON, true);
#endif
  targets.insert(targets.end(), {Simd::Scalar, Simd::Reference});
  return targets;
}

}  // namespace

const std::vector<Simd>& supportedSimd() {
  static const std::vector<Simd> kTargets = detect();
  return kTargets;
}

std::string supportedSimdNames() {
  std::string names;
  for (const Simd target : supportedSimd()) {
    names.append(names.empty() ? "" : ", ").append(nameOf(target));
  }
  return names;
}

}  // namespace gridcast::internal
