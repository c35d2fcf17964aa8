#include "accept_output.hpp"
#include "run_reporter.hpp"
#include "serve/review/review_site.hpp"
#include "serving.hpp"

namespace gridcast::internal::cli {
namespace {

class Review final : public Command {
 public:
  [[nodiscard]] About about() const override {
    return {"review", "Look at a run in a browser, and accept from there",
            "gridcast review gridcast-results"};
  }

  void declare(Parameters& parameters) override {
    parameters.insert(
        parameters.end(),
        {{"RESULTS", "", "A results folder (default: gridcast-results)", storeFile(results_)},
         {"--golden", "DIR", "The goldens (default: golden)", storeFile(options_.golden)}});
    serving_.declare(parameters);
    options_.simd = bestSimd();
    declareMachine(parameters, options_.threads, options_.simd);
  }

  Exit run() override {
    options_.results = results_ ? *results_ : defaultResults();
    ReviewSite site(options_, [this](const Accepted& accepted) {
      try {
        printAccepted(accepted, options_.results);
      } catch (const Error& error) {
        // Whoever read the address may have closed the pipe. The page must still hear of success.
        printWarning(error.what());
      }
    });
    return serving_.serve(site);
  }

 private:
  std::optional<fs::path> results_;
  AcceptOptions options_;
  PageServing serving_;
};

}  // namespace

std::unique_ptr<Command> reviewCommand() { return std::make_unique<Review>(); }

}  // namespace gridcast::internal::cli
