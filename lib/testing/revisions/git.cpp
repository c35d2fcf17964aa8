#include "testing/revisions/git.hpp"

#include "base/core/text.hpp"
#include "base/system/process.hpp"

namespace gridcast::internal {

Git::Git() {
  const std::string answer = run({"rev-parse", "--is-shallow-repository", "--show-toplevel"});
  isShallow_ = answer.starts_with("true");
  const std::size_t start = answer.find('\n') + 1;
  top_ = resolved(pathOf(answer.substr(start, answer.size() - start - 1)));
}

std::string Git::run(const std::vector<std::string>& words, std::string_view input,
                     const fs::path& index) const {
  std::vector<std::string> command{"git", "--literal-pathspecs", "-C", textOf(top_)};
  // Nobody could answer a prompt, since git does not get the terminal.
  std::vector<std::string> variables{"GIT_TERMINAL_PROMPT=0"};
  if (!index.empty()) {
    variables.push_back("GIT_INDEX_FILE=" + textOf(index));
    // Each of these would leave files in the repository, or run the user's programs.
    for (const char* setting : {"core.splitIndex=false", "core.hooksPath=/dev/null",
                                "core.fsmonitor=false", "core.sparseCheckout=false"})
      command.insert(command.end(), {"-c", setting});
  }
  command.insert(command.end(), words.begin(), words.end());
  return outputOf(std::move(command), input, variables);
}

std::vector<std::string> Git::list(const std::vector<std::string>& words, char end,
                                   std::string_view input) const {
  const std::string output = run(words, input);
  const std::vector<std::string_view> entries = split(output, end);
  return {entries.begin(), entries.end() - 1};
}

}  // namespace gridcast::internal
