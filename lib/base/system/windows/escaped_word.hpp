#pragma once

#include <string>
#include <string_view>

// No quoting brings " $ ` or % through cmd and through both old and new PowerShell. So gridcast
// reads a word that begins with "esc:", as no path can, by a rule of its own: ' stands for ", and ~
// with two hexadecimal digits for that byte.
namespace gridcast::internal::native {

/// The word itself, if double quotes are enough for it.
std::string escapedWord(std::string_view word);

std::string unescapedWord(std::string_view word);

}  // namespace gridcast::internal::native
