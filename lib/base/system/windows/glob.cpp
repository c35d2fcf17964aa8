// Windows has no fnmatch. This goes by bytes, as that does in the C locale.
#include <cwctype>

#include "base/system/native.hpp"

namespace gridcast::internal::native {
namespace {

/// Takes the next byte, or the one behind a backslash.
unsigned char takeByte(std::string_view& glob) {
  if (glob.size() > 1 && glob.front() == '\\') glob.remove_prefix(1);
  const unsigned char byte = glob.front();
  glob.remove_prefix(1);
  return byte;
}

/// Takes a byte, a range or a class such as "[:digit:]", and tells whether that has `byte`.
bool takeMember(std::string_view& set, unsigned char byte) {
  if (const std::size_t end = set.find(":]", 2);
      set.starts_with("[:") && end != std::string_view::npos) {
    const std::wctype_t kind = std::wctype(std::string(set.substr(2, end - 2)).c_str());
    set.remove_prefix(end + 2);
    return byte <= '\x7f' && std::iswctype(byte, kind) != 0;
  }
  const unsigned char first = takeByte(set);
  if (set.size() < 2 || set[0] != '-' || set[1] == ']') return byte == first;
  set.remove_prefix(1);
  return byte <= takeByte(set) && byte >= first;
}

/// Takes what stands for one byte, and tells whether it matches.
bool takeItem(std::string_view& glob, unsigned char byte) {
  if (glob == "\\") return false;
  if (glob.front() == '[') {
    const bool isNegated = glob.starts_with("[!") || glob.starts_with("[^");
    bool isMember = false;
    for (std::string_view set = glob.substr(isNegated ? 2 : 1); !set.empty();) {
      isMember = takeMember(set, byte) || isMember;
      if (!set.starts_with(']')) continue;
      glob = set.substr(1);
      return isMember != isNegated;
    }
  }
  const bool isAny = glob.front() == '?';
  return takeByte(glob) == byte || isAny;
}

}  // namespace

bool matchesGlob(const std::string& glob, const std::string& name) {
  std::string_view rest = glob;
  std::optional<std::string_view> behindStar;
  std::size_t endOfStar = 0;
  for (std::size_t at = 0; at < name.size();) {
    if (rest.starts_with('*')) {
      behindStar = rest = rest.substr(1);
      endOfStar = at;
    } else if (!rest.empty() && takeItem(rest, name[at])) {
      ++at;
    } else if (behindStar) {
      rest = *behindStar;
      at = ++endOfStar;
    } else {
      return false;
    }
  }
  return rest.find_first_not_of('*') == std::string_view::npos;
}

}  // namespace gridcast::internal::native
