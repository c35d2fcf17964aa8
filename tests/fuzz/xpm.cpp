#include "scenes/import/xpm.hpp"

#include "target.hpp"

namespace gridcast::internal::testing {

void parse(std::string_view input) { decodeXpm(input, "image.xpm"); }

}  // namespace gridcast::internal::testing
