#include "command.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/number.h"
#include "base/text.h"
#include "base/utf8.h"
#include "kinds.h"

namespace fx::tools {

std::span<const std::string> Arguments::all(std::string_view name) const {
  const auto found = options.find(name);
  return found == options.end() ? std::span<const std::string>() : found->second;
}

std::optional<std::string> Arguments::text(std::string_view name) const {
  const auto values = all(name);
  if (values.empty()) return std::nullopt;
  if (values.back().empty()) throw CannotRun(fmt::format("{} needs a value", name));
  return values.back();
}

std::optional<std::uint32_t> Arguments::integer(std::string_view name, std::uint32_t min,
                                                std::uint32_t max) const {
  const auto word = text(name);
  if (!word) return std::nullopt;
  const auto value = parseInteger(*word);
  if (value && *value >= min && *value <= max) return static_cast<std::uint32_t>(*value);
  throw CannotRun(
      fmt::format("{} takes a whole number from {} to {}, not {}", name, min, max, inQuotes(*word)));
}

std::optional<double> Arguments::number(std::string_view name, double min, double max) const {
  const auto word = text(name);
  if (!word) return std::nullopt;
  const auto value = parseDouble(*word);
  if (value && *value >= min && *value <= max) return value;
  throw CannotRun(fmt::format("{} takes a number from {} to {}, not {}", name, min, max, inQuotes(*word)));
}

void Arguments::requireAtMostOne(std::initializer_list<std::string_view> names) const {
  std::vector<std::string_view> given;
  for (const std::string_view option : names) {
    if (has(option)) given.push_back(option);
  }
  if (given.size() > 1) throw CannotRun(fmt::format("{} do not go together", listed(given, "and")));
}

void Arguments::refuseChoice(std::string_view name, std::string_view word,
                             std::span<const std::string_view> choices) {
  throw CannotRun(fmt::format("{} takes {}, not {}", name, listed(choices), inQuotes(word)));
}

std::string usageOf(const Command& command) {
  std::string usage = fmt::format("fxgate {}{}", command.name, command.options.empty() ? "" : " [OPTIONS]");
  if (command.mostOperands == 0) return usage;
  const std::string operands = fmt::format("{}{}", command.operands, command.mostOperands > 1 ? "..." : "");
  return command.fewestOperands == 0 ? fmt::format("{} [{}]", usage, operands) : usage + " " + operands;
}

// Each is defined in its file under commands/.
Command initCommand();
Command validateCommand();
Command editCommand();
Command newCommand();
Command setCommand();
Command migrateCommand();
Command exportPlistCommand();
Command replayHashCommand();
Command diffFramesCommand();
Command statsCommand();
Command renderCommand();
Command explainCommand();
Command completionCommand();
Command manualCommand();

std::vector<Command> allCommands() {
  std::vector<Command> commands{
      initCommand(),    validateCommand(),    editCommand(),       newCommand(),        setCommand(),
      migrateCommand(), exportPlistCommand(), replayHashCommand(), diffFramesCommand(), statsCommand(),
      renderCommand(),  explainCommand(),     completionCommand(), manualCommand()};
  for (Command& command : commands) {
    addKindOptions(command);
    std::ranges::stable_sort(command.options, {}, [&](const Option& option) {
      return std::ranges::find(command.common, option.name) - command.common.begin();
    });
  }
  return commands;
}

}  // namespace fx::tools
