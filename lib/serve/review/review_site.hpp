#pragma once

#include <chrono>
#include <functional>
#include <map>

#include "base/system/file_watch.hpp"
#include "serve/http/site.hpp"
#include "testing/review/accept.hpp"

namespace gridcast::internal {

/// The report of a results folder, which follows later runs. Posting the choices of page/choice.js
/// to `accept` carries them out.
class ReviewSite final : public Site {
 public:
  using TellAccepted = std::function<void(const Accepted&)>;

  /// The page supplies the `choice` of the options. Throws an Error if there are no results.
  ReviewSite(AcceptOptions options, TellAccepted tell);

  std::optional<Content> get(const std::string& name) override;
  std::optional<Content> post(const std::string& name, std::string_view body) override;
  Edition edition() override;

 private:
  void load();
  [[nodiscard]] std::string obstacleToAccepting(const RunResult& result) const;

  AcceptOptions options_;
  TellAccepted tell_;
  FileWatch watch_;
  Edition edition_;
  std::optional<std::chrono::steady_clock::time_point> loadsAt_;

  // Of the last results that could be read.
  std::string page_;
  std::map<std::string, SavedPicture> pictures_;
};

}  // namespace gridcast::internal
