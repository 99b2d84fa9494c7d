#include "effect/json/damage.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/file_damage.h"
#include "base/number.h"
#include "base/rules/reading.h"
#include "base/text.h"
#include "base/utf8.h"

namespace fx::json {
namespace {

constexpr std::string_view kSpace = " \t\r\n";
constexpr std::size_t kMostSalvagedKeys = 1024;

struct Diagnosis {
  /// The part of the file's text to mark.
  std::string_view place;
  std::string message;
  std::string help;
};

std::string_view afterSpace(std::string_view text) {
  return text.substr(std::min(text.size(), text.find_first_not_of(kSpace)));
}

bool startsComment(std::string_view text) {
  return text.starts_with("//") || text.starts_with("/*") || text.starts_with('#');
}

/// The comment, quoted text, bare word or punctuation mark that `text` starts with.
std::string_view looseToken(std::string_view text) {
  if (text.empty()) return text;
  if (text.starts_with("/*")) return text.substr(0, std::min(text.size(), text.find("*/", 2)) + 2);
  if (startsComment(text)) return text.substr(0, text.find_first_of("\r\n"));
  if (text[0] != '"' && text[0] != '\'') {
    return text.substr(0, std::max<std::size_t>(1, text.find_first_of(" \t\r\n,:{}[]\"/")));
  }
  std::size_t end = 1;
  while (end < text.size() && text[end] != text[0] && text[end] != '\n') end += text[end] == '\\' ? 2 : 1;
  return text.substr(0, end + 1);
}

Diagnosis diagnoseText(std::string_view rest) {
  if (rest.starts_with("\\u")) {
    return {rest.substr(0, 6), "this \\u escape is not a Unicode character",
            "write \\\\ for a backslash, or use / in a path"};
  }
  if (rest.starts_with('\\')) {
    return {rest.substr(0, 1), "this backslash starts no JSON escape",
            "write \\\\ for a backslash, or use / in a path"};
  }
  if (rest.starts_with('\n') || rest.starts_with('\r')) {
    return {rest.substr(0, 0), "the text in quotes runs past the end of the line", "add the closing quote"};
  }
  return {rest.substr(0, 1), "the text in quotes holds a control character", "write a tab as \\t"};
}

/// Habits from other languages and from word processors.
std::optional<Diagnosis> diagnoseHabit(std::string_view token) {
  const std::string word = lowerCase(token.substr(0, 16));
  if (startsComment(token)) return Diagnosis{token, "JSON has no comments", "remove the comment"};
  if (token.starts_with(kConflictStart)) return Diagnosis{token, kConflictMessage, kConflictHelp};
  if (token.starts_with('\'') || token.starts_with("\u201C") || token.starts_with("\u2018")) {
    return Diagnosis{token, "JSON puts text in straight double quotes", "write \" at both ends"};
  }
  if (token.starts_with("\u00A0")) {
    return Diagnosis{token.substr(0, 2), "this is a no-break space", "replace it with an ordinary space"};
  }
  if (word == "nan" || word == "inf" || word == "-inf" || word == "infinity" || word == "-infinity") {
    return Diagnosis{token, fmt::format("JSON has no {}", token), "write a finite number"};
  }
  return std::nullopt;
}

Diagnosis diagnoseValue(std::string_view token) {
  const std::string word = lowerCase(token.substr(0, 6));
  std::string help;
  if (word == "true" || word == "false" || word == "null") help = fmt::format("write {}", word);
  if (const auto number = parseDouble(token)) help = fmt::format("write {}", formatNumber(*number));
  return {token, fmt::format("expected a JSON value, but found {}", inQuotes(token)), help};
}

Diagnosis diagnoseToken(Fault fault, std::string_view token, bool afterComma) {
  const bool digit = token[0] >= '0' && token[0] <= '9';
  switch (fault) {
    case Fault::NoKey:
      return {token, "expected a key in double quotes",
              digit && afterComma ? "write decimals with a point, such as 1.5" : ""};
    case Fault::NoColon:
      return {token, "expected a colon after the key", ""};
    case Fault::NoCommaInObject:
      return {token, "expected a comma or } before this", ""};
    case Fault::NoCommaInList:
      return {token, "expected a comma or ] before this", ""};
    case Fault::HalfSurrogate:
      return {token, "a \\u escape in this text is half of a surrogate pair", ""};
    case Fault::HugeNumber:
      return {token, "this number is too large", ""};
    case Fault::TextAfterEnd:
      return {token, "the file goes on after the end of its JSON", "remove the rest, or a bracket too many"};
    default:
      return diagnoseValue(token);
  }
}

Diagnosis diagnose(Fault fault, std::string_view unread, std::string_view rest) {
  if (afterSpace(rest).empty()) {
    return {unread.substr(0, 0), "the file ends before its JSON is complete",
            "it may have been cut short; save it again"};
  }
  if (fault == Fault::InText) return diagnoseText(rest);
  if (fault == Fault::Encoding)
    return {rest.substr(0, 1), "this text is not UTF-8", "save the file as UTF-8"};

  const std::string_view gap = afterSpace(unread);
  const bool afterComma = gap.starts_with(',') && gap.size() > rest.size();
  const bool afterSeparator = afterComma || (gap.starts_with(':') && gap.size() > rest.size());
  const std::string_view token = looseToken(afterSeparator ? afterSpace(gap.substr(1)) : gap);
  if (afterComma && (token == "}" || token == "]")) {
    return {gap.substr(0, 1), "JSON allows no comma after the last item", "remove the comma"};
  }
  if (auto habit = diagnoseHabit(token)) return *std::move(habit);
  return diagnoseToken(fault, token, afterComma);
}

Span spanWithin(std::string_view text, std::string_view part) {
  return {static_cast<std::uint32_t>(part.data() - text.data()), static_cast<std::uint32_t>(part.size())};
}

}  // namespace

void reportFault(Reporter& reporter, Fault fault, std::size_t understood, std::size_t stopped) {
  const std::string_view text = reporter.source().text;
  if (afterSpace(text).empty()) {
    reporter.add(rules::kSyntax, {}, "", "the file is empty");
    return;
  }
  Diagnosis found = diagnose(fault, text.substr(understood), text.substr(stopped));
  reporter.add(rules::kSyntax, spanWithin(text, found.place), "", std::move(found.message),
               std::move(found.help));
}

void salvageTopLevelKeys(std::string_view text, Value& root) {
  if (root.kind != Value::Kind::Null && !root.isObject()) return;
  const std::size_t known = root.children.empty() ? 0 : root.children.back().keySpan.end();
  const std::size_t most = root.children.size() + kMostSalvagedKeys;
  std::string_view previous;
  std::ptrdiff_t depth = 0;
  for (std::string_view rest = afterSpace(text); !rest.empty() && root.children.size() < most;) {
    const std::string_view token = looseToken(rest);
    rest = afterSpace(rest.substr(token.size()));
    if (previous.empty() && token == "[") return;
    // Pasted text may start with a code fence or an invisible character.
    if (startsComment(token) || (previous.empty() && token != "{")) continue;
    root.kind = Value::Kind::Object;
    if (token == "{" || token == "[") ++depth;
    if (token == "}" || token == "]") --depth;
    if (token == ":" && depth == 1 && spanWithin(text, previous).offset >= known) {
      const bool quoted = previous.size() >= 2 && (previous[0] == '"' || previous[0] == '\'');
      Value& member = root.add(quoted ? previous.substr(1, previous.size() - 2) : previous, {});
      member.span = member.keySpan = spanWithin(text, previous);
    }
    previous = token;
  }
}

}  // namespace fx::json
