#include "report/listing.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "base/text.h"
#include "base/utf8.h"

namespace fx::report {
namespace {

constexpr std::array<std::string_view, 3> kSeverityColors{"1;36", "1;33", "1;31"};
/// How many different messages of one rule are listed, by severity.
constexpr std::array<std::size_t, 3> kMostMessages{3, 5, 10};
constexpr std::size_t kMostOfOneFile = 20;
/// With more than these, only the first shows its line of the file.
constexpr std::size_t kMostExcerpts = 3;
constexpr std::size_t kMostOtherPlaces = 3;
constexpr std::size_t kMostEntries = 10;

std::string painted(std::string_view text, std::string_view code, bool color) {
  return color ? fmt::format("\x1b[{}m{}\x1b[0m", code, text) : std::string(text);
}

std::string shownSource(std::string_view raw) {
  std::string spaced;
  for (const char c : raw) spaced.append(c == '\t' ? 2 : 1, c == '\t' ? ' ' : c);
  return printable(spaced);
}

std::string markedLine(const Location& at, std::string_view code, bool color) {
  const std::string_view excerpt = at.excerpt;
  const std::size_t before = terminalWidth(shownSource(excerpt.substr(0, at.marked.offset)));
  const std::size_t through = terminalWidth(shownSource(excerpt.substr(0, at.marked.end())));
  const std::string number = fmt::format("{:5}", at.line);
  const std::string carets(std::max<std::size_t>(1, through - before), '^');
  return fmt::format("{} | {}\n{} | {}{}\n", number, shownSource(excerpt), std::string(number.size(), ' '),
                     std::string(before, ' '), painted(carets, code, color));
}

std::string labelledLine(std::string_view label, std::string_view raw, bool color) {
  return raw.empty() ? "" : fmt::format("   {}: {}\n", painted(label, "1", color), printable(raw));
}

/// The findings that say the same, in their order.
using Repeats = std::vector<const Finding*>;

/// Where the first of them is repeated.
std::string otherPlaces(const Repeats& repeats) {
  std::string places;
  for (std::size_t i = 1; i < std::min(repeats.size(), kMostOtherPlaces + 1); ++i) {
    const Finding& finding = *repeats[i];
    places += (i == 1 ? "" : ", ") + gate::Asset::withPart(finding.path, finding.part);
    if (finding.part.empty() && finding.location.line > 0)
      places += fmt::format(":{}", finding.location.line);
  }
  if (repeats.size() > kMostOtherPlaces + 1)
    places += " and " + counted(repeats.size() - kMostOtherPlaces - 1, "more place");
  return printableLine(places);
}

/// For the findings of one rule and severity.
std::string ruleText(const std::vector<Repeats>& messages, const Telling& telling) {
  const Finding& first = *messages[0][0];
  // What one file has under a rule, such as all that an export loses, are no repeats.
  const bool isOfOneFile =
      std::ranges::all_of(messages, [&](const Repeats& each) { return each[0]->path == first.path; });
  const std::size_t most =
      isOfOneFile ? kMostOfOneFile : kMostMessages[static_cast<std::size_t>(first.severity)];
  std::string text;
  std::set<std::string_view> helps;
  for (const Repeats& repeats : std::span(messages).first(std::min(messages.size(), most))) {
    Finding finding = *repeats[0];
    if (!helps.insert(repeats[0]->help).second) finding.help.clear();
    if (!text.empty() && messages.size() > kMostExcerpts) finding.location.excerpt.clear();
    text += findingText(finding, telling) + labelledLine("also", otherPlaces(repeats), telling.color);
  }
  std::size_t left = 0;
  for (std::size_t i = most; i < messages.size(); ++i) left += messages[i].size();
  if (left > 0) text += fmt::format("and {} more of {}; --verbose lists them\n", left, first.rule->name);
  return text;
}

}  // namespace

std::string findingText(const Finding& finding, const Telling& telling) {
  const Location& at = finding.location;
  const std::string_view code = kSeverityColors[static_cast<std::size_t>(finding.severity)];
  const std::string position = at.line > 0 ? fmt::format(":{}:{}", at.line, at.column) : "";
  const std::string place = printableLine(fmt::format("{}{}:", finding.path, position));
  const std::string label = fmt::format("{}[{}]", kSeverityNames.of(finding.severity), finding.rule->name);
  std::string text = fmt::format("{} {}: {}\n", painted(place, "1", telling.color),
                                 painted(label, code, telling.color), printable(finding.placedMessage()));
  // Notes are many in a shipped project, so they stay short.
  if (!trimmed(at.excerpt).empty() && finding.severity != Severity::Note)
    text += markedLine(at, code, telling.color);
  if (telling.verbose) text += labelledLine("details", finding.details, telling.color);
  return text + labelledLine("help", finding.help, telling.color);
}

std::string findingsText(std::span<const Finding* const> findings, const Telling& telling) {
  std::string text;
  if (telling.verbose || telling.listsFrom) {
    for (const Finding* finding : findings) text += findingText(*finding, telling);
    return text;
  }
  struct RuleGroup {
    std::vector<Repeats> messages;
    std::map<std::string_view, std::size_t> indexOfMessage;
  };
  std::vector<RuleGroup> groups;
  std::map<std::pair<std::string_view, Severity>, std::size_t> indexOfGroup;
  for (const Finding* finding : findings) {
    const auto known = indexOfGroup.try_emplace({finding->rule->name, finding->severity}, groups.size());
    RuleGroup& group = known.second ? groups.emplace_back() : groups[known.first->second];
    const auto said = group.indexOfMessage.try_emplace(finding->message, group.messages.size());
    (said.second ? group.messages.emplace_back() : group.messages[said.first->second]).push_back(finding);
  }
  std::ranges::stable_sort(groups, std::greater(),
                           [](const RuleGroup& group) { return group.messages[0][0]->severity; });
  for (const RuleGroup& group : groups) text += ruleText(group.messages, telling);
  return text;
}

std::string findingsText(const Findings& findings, Severity least, const Telling& telling) {
  std::vector<const Finding*> shown;
  for (const Finding& finding : findings) {
    if (finding.severity >= least) shown.push_back(&finding);
  }
  return findingsText(shown, telling);
}

std::string shortList(std::span<const std::string> entries, std::string_view indent, const Telling& telling) {
  // The line that counts the rest would take the place of one entry.
  const std::size_t shown =
      telling.verbose || entries.size() <= kMostEntries + 1 ? entries.size() : kMostEntries;
  std::string text;
  for (const std::string& entry : entries.first(shown)) text += entry;
  if (shown < entries.size())
    text += fmt::format("{}and {} more; --verbose lists them\n", indent, entries.size() - shown);
  return text;
}

std::string notesInWords(std::size_t count, bool hidden) {
  return counted(count, "note") + (hidden ? " (see --show note)" : "");
}

}  // namespace fx::report
