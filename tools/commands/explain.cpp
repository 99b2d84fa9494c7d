#include "command.h"
#include "options.h"
#include "os/console.h"
#include "project/all_rules.h"
#include "report/rule_pages.h"

namespace fx::tools {
namespace {

enum class ExplainStyle : std::uint8_t { Text, Markdown };
constexpr Names<ExplainStyle, 2> kExplainStyleNames{{"text", "markdown"}};

Exit runExplain(const Arguments& arguments, os::Files& /*files*/) {
  const Rule* named = arguments.operands.empty() ? nullptr : &ruleCalled(arguments.operands.front());
  const std::span<const Rule* const> rules =
      named != nullptr ? std::span<const Rule* const>(&named, 1) : project::allRules();
  if (arguments.choice("--format", kExplainStyleNames) == ExplainStyle::Markdown) {
    os::print(os::Stream::Out, report::rulesAsMarkdown(rules));
  } else {
    os::print(os::Stream::Out, named != nullptr ? report::rulePage(*named) : report::ruleList(rules));
  }
  return Exit::Passed;
}

}  // namespace

Command explainCommand() {
  return {.name = "explain",
          .summary = "Say what a rule checks, why, and how to fix it",
          .operands = "RULE",
          .operandHelp = "The name in a finding's brackets; without one, all rules are listed",
          .mostOperands = 1,
          .options = {{"--format", "FORMAT", "text (default) or markdown", false, kExplainStyleNames.all}},
          .examples = "Example:\n  fxgate explain never-visible",
          .run = runExplain};
}

}  // namespace fx::tools
