#include "review/accept.hpp"

#include <fmt/format.h>

#include "console.hpp"
#include "run_reporter.hpp"
#include "system/interrupt.hpp"

namespace gridcast::internal::cli {
namespace {

class Accept final : public Command {
 public:
  [[nodiscard]] About about() const override {
    return {"accept", "Make chosen pictures of a run the goldens",
            "gridcast accept gridcast-results --filter 'walls/*'"};
  }

  void declare(Parameters& parameters) override {
    parameters.insert(
        parameters.end(),
        {{"RESULTS", "", "A results folder (default: gridcast-results)",
          storeFile(options_.results)},
         {"--group", "ID", "The cases of this group; repeatable", appendTo(options_.groups),
          Parameter::Kind::Repeated},
         {"--filter", "GLOB", "The cases with such a name; repeatable", appendTo(options_.filters),
          Parameter::Kind::Repeated},
         flag("--all", "Every case that failed or has no golden", options_.all),
         {"--golden", "DIR", "The goldens (default: golden)", storeFile(options_.golden)}});
    options_.simd = bestSimd();
    declareMachine(parameters, options_.threads, options_.simd);
  }

  Exit run() override {
    if (!options_.all && options_.groups.empty() && options_.filters.empty())
      throw Error("say what to accept, with --group, --filter or --all");
    if (options_.all && (!options_.groups.empty() || !options_.filters.empty()))
      throw Error({"--all"},
                  "it would also take what --group and --filter leave out; give one or the other");
    deferInterrupts();
    Accepted accepted = acceptPictures(options_);
    std::string text;
    for (const fs::path& golden : accepted.goldens)
      text += fmt::format("{} {}\n", inked(StandardStream::Output, Ink::Yellow, "updated"),
                          printable(golden.string()));
    if (accepted.goldens.empty()) printNote("none of the chosen cases has a picture to accept");
    accepted.result.golden = options_.golden.value_or(kDefaultGoldens);
    printOut(fmt::format("{}{}{}\n", text, describeGroups(accepted.result, options_.results),
                         accepted.result.tally()));
    return Exit::Success;
  }

 private:
  AcceptOptions options_;
};

}  // namespace

std::unique_ptr<Command> acceptCommand() { return std::make_unique<Accept>(); }

}  // namespace gridcast::internal::cli
