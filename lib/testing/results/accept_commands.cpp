#include "testing/results/accept_commands.hpp"

#include <algorithm>

#include "base/system/machine.hpp"
#include "base/system/shell.hpp"
#include "testing/project/filter.hpp"
#include "testing/project/project.hpp"

namespace gridcast::internal {

AcceptCommands::AcceptCommands(fs::path golden, const fs::path& folder)
    : golden_(std::move(golden)) {
  if (folder != kDefaultResults || !findProject().empty() ||
      !environmentValue("GRIDCAST_RESULTS").empty())
    start_.push_back(fileWord(folder));
  if (golden_ != kDefaultGoldens) start_.insert(start_.end(), {"--golden", fileWord(golden_)});
}

std::string AcceptCommands::forCase(const CaseResult& testCase) const {
  Seen seen(golden_);
  seen.add(testCase);
  return testCase.canBeAccepted() ? commandWith({"--filter=" + literalFilter(testCase.name)}, seen)
                                  : "";
}

std::string AcceptCommands::forGroup(const Group& group) const {
  std::vector<std::string> choice{"--group", group.id};
  Seen seen(golden_);
  bool takesAny = false;
  for (const CaseResult* testCase : group.cases) {
    seen.add(*testCase);
    takesAny = takesAny || testCase->canBeAccepted();
    if (!testCase->canBeAccepted()) choice.push_back("--except=" + literalFilter(testCase->name));
  }
  return takesAny ? commandWith(std::move(choice), seen) : "";
}

std::string AcceptCommands::forRemovals(const RunResult& result) const {
  Seen seen(golden_);
  bool takesAny = false;
  for (const Removal& removal : result.removals) {
    if (!removal.isDone) seen.add(removal);
    takesAny = takesAny || !removal.isDone;
  }
  return takesAny && result.obstacleToPruning().empty() ? commandWith({"--prune"}, seen) : "";
}

std::string AcceptCommands::commandWith(std::vector<std::string> choice, const Seen& seen) const {
  choice.insert(choice.begin(), start_.begin(), start_.end());
  choice.insert(choice.end(), {"--seen", seen.text()});
  return shellCommand(choice);
}

}  // namespace gridcast::internal
