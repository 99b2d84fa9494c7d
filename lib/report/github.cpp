#include <fmt/core.h>

#include <array>

#include "base/utf8.h"
#include "report/styles.h"

namespace fx::report {
namespace {

/// As the runner's workflow commands need it. `printable` has dealt with line ends.
std::string commandText(std::string_view raw, bool isProperty) {
  std::string text;
  for (const char c : printable(raw)) {
    const bool special = c == '%' || (isProperty && (c == ':' || c == ','));
    text += special ? fmt::format("%{:02X}", static_cast<int>(c)) : std::string(1, c);
  }
  return text;
}

std::string annotation(const Entry& entry) {
  constexpr std::array<std::string_view, 3> kCommands{"notice", "warning", "error"};
  const Finding& finding = *entry.finding;
  const Location& at = finding.location;
  const std::string place = at.line == 0 ? ""
                                         : fmt::format(",line={0},endLine={0},col={1},endColumn={2}", at.line,
                                                       at.utf16Column, at.utf16EndColumn);
  // The log shows only the text, so it names the file again.
  const std::string text = fmt::format("{}: {}", entry.path, fullMessage(finding));
  return fmt::format("::{} file={}{},title=fxgate {}::{}\n",
                     kCommands[static_cast<std::size_t>(finding.severity)], commandText(entry.path, true),
                     place, finding.rule->name, commandText(text, false));
}

}  // namespace

std::string writeGithub(const Report& report, const Entries& entries) {
  std::string text;
  for (const Entry& entry : worstFirst(entries)) text += annotation(entry);
  return text + summaryLine(report) + '\n';
}

}  // namespace fx::report
