#include "testing/results/accept_commands.hpp"

#include <algorithm>

#include "base/core/shell.hpp"
#include "testing/project/project.hpp"
#include "testing/results/filter.hpp"

namespace gridcast::internal {

AcceptCommands::AcceptCommands(const RunResult& result, const fs::path& folder) : result_(result) {
  const bool isOfProject = result.golden == kDefaultGoldens;
  if (folder != (isOfProject ? findProject() : "") / kDefaultResults)
    start_.push_back(fileWord(folder));
  if (!isOfProject) start_.insert(start_.end(), {"--golden", fileWord(result.golden)});
}

std::string AcceptCommands::forGroup(const Group& group) const {
  std::vector<std::string> choice{"--group", group.id};
  Seen seen(result_);
  bool takesAny = false;
  for (const CaseResult* testCase : group.cases) {
    seen.add(*testCase);
    takesAny = takesAny || testCase->canBeAccepted();
    if (!testCase->canBeAccepted()) choice.push_back("--except=" + literalFilter(testCase->name));
  }
  return takesAny ? commandWith(std::move(choice), seen) : "";
}

std::string AcceptCommands::forRemovals() const {
  Seen seen(result_);
  bool takesAny = false;
  for (const Removal& removal : result_.removals) {
    if (!removal.isDone) seen.add(removal);
    takesAny = takesAny || !removal.isDone;
  }
  return takesAny && result_.obstacleToPruning().empty() ? commandWith({"--prune"}, seen) : "";
}

std::string AcceptCommands::commandWith(std::vector<std::string> choice, const Seen& seen) const {
  choice.insert(choice.begin(), start_.begin(), start_.end());
  choice.insert(choice.end(), {"--seen", seen.text()});
  return shellCommand(choice);
}

}  // namespace gridcast::internal
