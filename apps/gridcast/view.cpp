#include "base/system/machine.hpp"
#include "parameters.hpp"
#include "serve/view/view_site.hpp"
#include "serving.hpp"

namespace gridcast::internal::cli {
namespace {

class View final : public Command {
 public:
  [[nodiscard]] About about() const override {
    return {"view", "Walk through a scene in a browser",
            "gridcast view scenes/room.json --size 960x540"};
  }

  void declare(Parameters& parameters) override {
    parameters.push_back(
        {"SCENE", "", "A scene file", storeFile(source_.file), Parameter::Kind::Required});
    declareOverrides(parameters, source_.overrides);
    serving_.declare(parameters);
    declareMachine(parameters, threads_, simd_);
  }

  Exit run() override {
    keepFreedMemory();
    ViewSite site(source_, simd_, threads_);
    return serving_.serve(site);
  }

 private:
  SceneSource source_;
  PageServing serving_;
  Threads threads_;
  Simd simd_ = bestSimd();
};

}  // namespace

std::unique_ptr<Command> viewCommand() { return std::make_unique<View>(); }

}  // namespace gridcast::internal::cli
