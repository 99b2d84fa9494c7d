#include "report/rule_pages.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"

namespace fx::report {
namespace {

std::string paragraph(std::string_view label, std::string_view text) {
  constexpr std::size_t kWidth = 80;
  constexpr std::size_t kIndent = 8;
  std::string lines;
  std::string line = fmt::format("{:{}}", label, kIndent - 1);
  for (const std::string_view word : split(text, ' ')) {
    if (line.size() + 1 + word.size() > kWidth) {
      lines += line + '\n';
      line.assign(kIndent - 1, ' ');
    }
    line.append(" ").append(word);
  }
  return lines + line + '\n';
}

std::string markdownProse(std::string_view text) {
  std::string prose;
  for (const char c : text) {
    if (std::string_view("\\<>*_[]|`").find(c) != std::string_view::npos) prose += '\\';
    prose += c;
  }
  return prose;
}

}  // namespace

std::string ruleList(std::span<const Rule* const> rules) {
  std::size_t width = 0;
  for (const Rule* rule : rules) width = std::max(width, rule->name.size());
  std::string list;
  for (const Rule* rule : rules) {
    list +=
        fmt::format("{:{}}  {:7}  {}\n", rule->name, width, kSeverityNames.of(rule->severity), rule->summary);
  }
  return list;
}

std::string rulePage(const Rule& rule) {
  return fmt::format("{} ({})\n\n{}{}{}", rule.name, kSeverityNames.of(rule.severity),
                     paragraph("Checks:", rule.summary), paragraph("Why:", rule.why),
                     paragraph("Fix:", rule.fix));
}

std::string rulesAsMarkdown(std::span<const Rule* const> rules) {
  std::string page =
      "# Rules\n\n"
      "<!-- Written by `fxgate explain --format markdown > docs/reference/rules.md` from lib/base/rules/. "
      "-->\n\n"
      "`fxgate explain RULE` prints the same text. [Settings](settings.md) says how to change a\n"
      "severity or waive a rule.\n\n"
      "| Rule | Severity | Checks that |\n|---|---|---|\n";
  for (const Rule* rule : rules) {
    page += fmt::format("| [{0}](#{0}) | {1} | {2} |\n", rule->name, kSeverityNames.of(rule->severity),
                        markdownProse(rule->summary));
  }
  for (const Rule* rule : rules) {
    page += fmt::format("\n## {}\n\n{}\n\n**Fix:** {}\n", rule->name, markdownProse(rule->why),
                        markdownProse(rule->fix));
  }
  return page;
}

}  // namespace fx::report
