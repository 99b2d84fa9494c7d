#include "help/help_text.h"

#include <fmt/core.h>

namespace fx::tools {
namespace {

std::string helpRow(std::string_view term, std::string_view meaning) {
  return fmt::format("  {:<26}  {}\n", term, meaning);
}

std::string firstOptionRows() {
  return "Options:\n" + helpRow("-h,--help", "Print this help and exit");
}

}  // namespace

std::string overview(std::span<const Command> commands) {
  std::string text = "fxgate brings game effects under CI.\nUsage: fxgate COMMAND [OPTIONS]\n\nCommands:\n";
  for (const Command& command : commands) text += helpRow(command.name, command.summary);
  return fmt::format("{}\n{}{}\nExit status: 0 passed, 1 errors or differences, 2 could not run.\n", text,
                     firstOptionRows(), helpRow("--version", "Print the version and exit"));
}

std::string helpFor(const Command& command) {
  std::string text = fmt::format("{}\nUsage: {}\n\n", command.summary, usageOf(command));
  if (command.mostOperands > 0) text += fmt::format("  {}: {}\n\n", command.operands, command.operandHelp);
  text += firstOptionRows();
  for (const Option& option : command.options) {
    text += helpRow(fmt::format("{} {}", option.name, option.value), option.help);
  }
  return fmt::format("{}\n{}\n", text, command.examples);
}

}  // namespace fx::tools
