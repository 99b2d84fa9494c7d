#include "usage/names.h"

#include <algorithm>
#include <cstdint>

#include "base/utf8.h"
#include "usage/mention.h"

namespace fx::usage {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

}  // namespace

std::string withFieldsOpen(std::string_view text) {
  constexpr std::size_t kLongestField = 40;
  std::string name;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::string_view rest = text.substr(i, kLongestField);
    const std::size_t letter = rest[0] == '%' ? rest.find_first_not_of("0123456789.$-+lhz", 1) : kNowhere;
    const std::size_t brace = rest[0] == '{' || rest.starts_with("${") ? rest.find('}') : kNowhere;
    if (letter != kNowhere && std::string_view("diusfgxXc@").find(rest[letter]) != kNowhere) {
      name += std::string_view("diu").find(rest[letter]) != kNowhere ? kAnyNumber : kAnyText;
      i += letter;
    } else if (brace != kNowhere) {
      name += kAnyText;
      i += brace;
    } else {
      name += text[i];
    }
  }
  return name;
}

std::string normalName(std::string_view name) {
  const bool isUtf8 = findInvalidUtf8(name) == kNowhere;
  std::string normal;
  for (std::size_t i = 0; i < name.size(); ++i) {
    char c = name[i] == '\\' ? '/' : name[i];
    if (!isUtf8 && (c & 0x80) != 0) {
      // The second byte of a character in GBK or Shift-JIS may look like ASCII.
      if (i + 1 < name.size() && static_cast<unsigned char>(name[i + 1]) >= '@') ++i;
      c = kAnyText;
    }
    if ((c == '/' || c == kAnyText) && normal.ends_with(c)) continue;
    normal += c;
    if (normal == "./" || normal.ends_with("/./")) normal.resize(normal.size() - 2);
    // What it leads out of depends on the search path.
    if (normal == "../" || normal.ends_with("/../")) normal = kAnyText;
  }
  return normal;
}

std::string shownName(std::string_view name) {
  std::string shown(name);
  std::ranges::replace_if(
      shown, [](char c) { return c == kAnyText || c == kAnyNumber; }, '*');
  return shown;
}

bool fits(std::string_view name, std::string_view text) {
  const std::size_t first = name.find_first_of(kWildcards);
  if (first == kNowhere) return name == text;
  if (!text.starts_with(name.substr(0, first)) ||
      !text.ends_with(name.substr(name.find_last_of(kWildcards) + 1)))
    return false;
  // reached[n]: the name so far could be the first n bytes.
  std::string reached(text.size() + 1, 0);
  reached[first] = 1;
  for (const char c : name.substr(first)) {
    char before = reached[0];
    if (c != kAnyText) reached[0] = 0;
    for (std::size_t n = 1; n <= text.size(); ++n) {
      const char was = reached[n];
      const char last = text[n - 1];
      const bool isDigit = (last >= '0' && last <= '9') || last == '-';
      reached[n] = c == kAnyText     ? was | reached[n - 1]
                   : c == kAnyNumber ? isDigit && (before | reached[n - 1]) != 0
                                     : before != 0 && c == last;
      before = was;
    }
    if (reached.find(1) == kNowhere) return false;
  }
  return reached.back() != 0;
}

bool fitsEnd(std::string_view name, std::string_view path) {
  while (!fits(name, path)) {
    const std::size_t slash = path.find('/');
    if (slash == kNowhere || name.starts_with(kAnyText)) return false;
    path.remove_prefix(slash + 1);
  }
  return true;
}

}  // namespace fx::usage
