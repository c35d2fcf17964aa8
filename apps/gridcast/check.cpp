#include <fmt/format.h>

#include "console.hpp"
#include "parameters.hpp"
#include "testing/suite/cases.hpp"

namespace gridcast::internal::cli {
namespace {

class Check final : public Command {
 public:
  [[nodiscard]] About about() const override {
    return {"check", "Validate scenes without rendering them", "gridcast check scenes/*.json"};
  }

  void declare(Parameters& parameters) override {
    parameters.push_back({"SCENE", "", "Scene files, or - for standard input", appendFileTo(files_),
                          Parameter::Kind::OneOrMore});
    declareOverrides(parameters, overrides_);
  }

  Exit run() override {
    Exit exit = Exit::Success;
    ImageCache cache(bestSimd());
    for (const fs::path& file : files_) {
      try {
        printWarnings(checkScene(file, overrides_, cache));
        printNote(fmt::format("{}: ok", inputName(file)));
      } catch (const Error& error) {
        printError(error.what());
        exit = Exit::Trouble;
      }
    }
    return exit;
  }

 private:
  std::vector<fs::path> files_;
  Overrides overrides_;
};

}  // namespace

std::unique_ptr<Command> checkCommand() { return std::make_unique<Check>(); }

}  // namespace gridcast::internal::cli
