#include "replay/replay_options.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "base/utf8.h"
#include "os/console.h"
#include "report/report.h"
#include "sim/version.h"

namespace fx::tools {

gate::Conditions conditionsFrom(const Arguments& arguments, const project::Settings& settings) {
  gate::Conditions conditions(settings);
  conditions.targetChosen |= arguments.has("--target");
  conditions.yAxisChosen |= arguments.has("--y-axis");
  conditions.simulation = arguments.text("--simulation") == "latest"
                              ? sim::kLatestVersion
                              : arguments.integer("--simulation", 1, sim::kLatestVersion);
  return conditions;
}

gate::VerdictSet verdictsFrom(const Arguments& arguments, const Option& option) {
  gate::VerdictSet verdicts;
  for (const std::string& list : arguments.all(option.name)) {
    for (const std::string_view word : split(list, ',')) {
      const std::optional<gate::Verdict> verdict = gate::kVerdictNames.parse(word);
      if (!verdict || std::count(option.choices.begin(), option.choices.end(), word) == 0)
        Arguments::refuseChoice(option.name, word, option.choices);
      verdicts.add(*verdict);
    }
  }
  return verdicts;
}

void requireAtMostOne(const Arguments& arguments, std::initializer_list<std::string_view> options) {
  std::vector<std::string_view> given;
  for (const std::string_view option : options) {
    if (arguments.has(option)) given.push_back(option);
  }
  if (given.size() > 1) throw CannotRun(fmt::format("{} do not go together", listed(given, "and")));
}

void logFindings(const Findings& findings) {
  for (const Finding& finding : findings) {
    os::print(os::Stream::Log, report::findingText(finding, os::wantsColor(os::Stream::Log)));
  }
}

void logSkipped(std::size_t count) {
  if (count > 0) os::print(os::Stream::Log, fmt::format("skipped {}\n", counted(count, "other file")));
}

}  // namespace fx::tools
