#pragma once

#include <optional>
#include "scenes/document/document.hpp"
#include "scenes/scene/scene.hpp"

namespace gridcast::internal::fit {

/// Many programs draw a sprite as many pixels wide as it is tall, even if their walls are not. This
/// gives that width to the sprites that state none; nothing if no picture would change. `scene` is
/// the document as read.
std::optional<Document> withSquareSprites(const Document& document, const Scene& scene);

}  // namespace gridcast::internal::fit
