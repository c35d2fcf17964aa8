// Whatever is imported must come out as JSON.

#include "scenes/import/tiled.hpp"

#include <cstdlib>

#include "scenes/document/document.hpp"
#include "target.hpp"

namespace gridcast::internal::testing {

void parse(std::string_view input) {
  Draft draft("scene.json");
  importTiled(input, "level", {}, draft);
  try {
    Document::parseScene(draft.text(), {"scene"});
  } catch (const Error&) {
    std::abort();
  }
}

}  // namespace gridcast::internal::testing
