#include "testing/review/accept.hpp"

#include "accept_output.hpp"
#include "base/system/interrupt.hpp"
#include "run_reporter.hpp"

namespace gridcast::internal::cli {
namespace {

class Accept final : public Command {
 public:
  [[nodiscard]] About about() const override {
    return {"accept", "Make chosen pictures of a run the goldens",
            "gridcast accept gridcast-results --filter 'walls/*'"};
  }

  void declare(Parameters& parameters) override {
    Choice& choice = options_.choice;
    const auto setSeen = [&choice](const std::string& value) { choice.seen = lowerCase(value); };
    parameters.insert(
        parameters.end(),
        {{"RESULTS", "", "A results folder (default: gridcast-results)", storeFile(results_)},
         {"--group", "ID", "The cases of this group; repeatable", appendTo(choice.groups),
          Parameter::Kind::Repeated},
         {"--filter", "GLOB", "The cases with such a name; repeatable", appendTo(choice.filters),
          Parameter::Kind::Repeated},
         flag("--all", "Every case that did not pass", choice.all),
         {"--except", "GLOB", "Leave out the cases with such a name; repeatable",
          appendTo(choice.exceptions), Parameter::Kind::Repeated},
         flag("--prune", "Also delete the goldens that no case has", choice.prunes),
         {"--seen", "DIGEST", "Accept only the pictures that a report gave this digest for",
          setSeen},
         {"--golden", "DIR", "The goldens (default: golden)", storeFile(options_.golden)}});
    options_.simd = bestSimd();
    declareMachine(parameters, options_.threads, options_.simd);
  }

  Exit run() override {
    const Choice& choice = options_.choice;
    const bool isNarrow = !choice.groups.empty() || !choice.filters.empty();
    if (!choice.all && !isNarrow && !choice.prunes)
      throw Error("say what to accept, with --group, --filter, --all or --prune");
    if (choice.all && isNarrow)
      throw Error({"--all"},
                  "it would also take what --group and --filter leave out; give one or the other");
    options_.results = results_ ? *results_ : defaultResults();
    deferInterrupts();
    const Accepted accepted = acceptPictures(options_);
    printAccepted(accepted, options_.results);
    return accepted.leftRed.empty() ? Exit::Success : Exit::Trouble;
  }

 private:
  std::optional<fs::path> results_;
  AcceptOptions options_;
};

}  // namespace

std::unique_ptr<Command> acceptCommand() { return std::make_unique<Accept>(); }

}  // namespace gridcast::internal::cli
