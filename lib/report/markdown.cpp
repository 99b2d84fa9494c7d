#include "report/markdown.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "base/utf8.h"

namespace fx::report {
namespace {

constexpr std::string_view kLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/// A word of letters or a number, between plain punctuation. Letters beside digits could name a commit or an
/// issue, and a dot between letters a host.
bool isHarmless(std::string_view word) {
  while (word.starts_with('(')) word.remove_prefix(1);
  word = word.substr(0, word.find_last_not_of(").,;:") + 1);
  const auto hasOnly = [&](std::string_view set) {
    return word.find_first_not_of(set) == std::string_view::npos;
  };
  return (hasOnly(std::string(kLetters) + "'-/") && !word.starts_with('-') && !word.starts_with('/')) ||
         (hasOnly("0123456789.%x-") && word.find("--") == std::string_view::npos) || word == "/" ||
         word == "->";
}

}  // namespace

std::string codeSpan(std::string_view raw, std::size_t most) {
  const std::string text = printable(cutAfter(raw, most));
  std::size_t longestRun = 0;
  std::size_t run = 0;
  for (const char c : text) {
    run = c == '`' ? run + 1 : 0;
    longestRun = std::max(longestRun, run);
  }
  return fmt::format("{0}{1}{2}{1}{0}", std::string(longestRun + 1, '`'), longestRun > 0 ? " " : "", text);
}

std::string markdownText(std::string_view raw, std::size_t most) {
  const std::string whole = cutAfter(raw, most);
  std::string text;
  for (std::string_view rest = whole; !rest.empty();) {
    const std::size_t close = rest.starts_with('"') ? rest.find('"', 1) : std::string_view::npos;
    const bool quoted = close != std::string_view::npos && close > 1;
    // A list of numbers stays in one piece.
    const std::size_t bracket = rest.starts_with('[') ? rest.find(']') : std::string_view::npos;
    const std::string_view word = rest.substr(
        0, quoted ? close + 1 : (bracket == std::string_view::npos ? rest.find(' ') : bracket + 1));
    // Two code spans that touch would be read as one that is still open.
    if (text.ends_with('`') && !isHarmless(word)) text += ' ';
    if (quoted) {
      text += codeSpan(word.substr(1, close - 1));
    } else {
      text += word == "+-" ? "±" : word == "->" ? "→" : isHarmless(word) ? std::string(word) : codeSpan(word);
    }
    rest.remove_prefix(word.size());
    if (rest.starts_with(' ')) text += ' ';
    while (rest.starts_with(' ')) rest.remove_prefix(1);
  }
  return text;
}

std::string percentEncoded(std::string_view text, std::string_view kept) {
  const std::string plain = fmt::format("{}0123456789-._~{}", kLetters, kept);
  std::string uri;
  for (const char c : text)
    uri += plain.find(c) != std::string::npos ? std::string(1, c)
                                              : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  return uri;
}

}  // namespace fx::report
