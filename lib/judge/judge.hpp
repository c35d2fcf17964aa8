#pragma once

#include <functional>

#include "judge/specimen.hpp"
#include "results/result.hpp"
#include "scene/scene.hpp"

namespace gridcast::internal {

/// What both pictures of a pair should show.
struct Subject {
  const Scene& scene;
  const Shot& shot;
  bool actualIsOurs;  ///< Otherwise another program drew it.
};

/// Two pictures that should be the same, from our renderer, another program or two folders.
struct Pair {
  std::optional<Specimen> golden;
  Specimen actual;
  CompareLimits limits;
  std::optional<Subject> subject;  ///< Without one, a failure cannot be explained.
};

/// Turns pairs into results, wherever they come from. Any thread may use it.
class Judge {
 public:
  /// Stores a picture of a case that did not pass, or returns nothing if it is not wanted.
  using KeepPicture = std::function<std::optional<SavedPicture>(const std::string& caseName,
                                                                Evidence, const Image&)>;

  /// Without `keep`, no pictures are drawn.
  Judge(Simd simd, KeepPicture keep) : simd_(simd), keep_(std::move(keep)) {}

  /// Fills in the status, the figures, the explanation and the pictures.
  void decide(Pair& pair, CaseResult& result) const;

 private:
  void examineFailure(const Pair& pair, const Comparison& comparison, CaseResult& result) const;
  void keep(Evidence evidence, const Image& image, CaseResult& result) const;

  Simd simd_;
  KeepPicture keep_;
};

}  // namespace gridcast::internal
