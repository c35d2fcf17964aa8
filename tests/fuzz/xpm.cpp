#include "import/xpm.hpp"

#include "target.hpp"

namespace gridcast::testing {

void parse(std::string_view input) { decodeXpm(input, "image.xpm"); }

}  // namespace gridcast::testing
