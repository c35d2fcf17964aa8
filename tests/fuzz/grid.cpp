// Whatever is imported must come out as JSON.

#include "scenes/import/grid.hpp"

#include <cstdlib>

#include "scenes/document/document.hpp"
#include "target.hpp"

namespace gridcast::internal::testing {

void parse(std::string_view input) {
  Draft draft("scene.json");
  if (input.starts_with("\x89PNG") || input.starts_with("BM") || input.starts_with("RIFF")) {
    importPictureGrid(input, "level", draft);
  } else {
    importNumberGrid(input, "level", draft);
  }
  try {
    Document::parseScene(draft.text(), {"scene"});
  } catch (const Error&) {
    std::abort();
  }
}

}  // namespace gridcast::internal::testing
