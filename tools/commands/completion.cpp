#include "help/completion.h"

#include "all_commands.h"
#include "os/console.h"

namespace fx::tools {
namespace {

Exit runCompletion(const Arguments& arguments) {
  const std::string& name = arguments.operands.front();
  const std::optional<Shell> shell = kShellNames.parse(name);
  if (!shell) Arguments::refuseChoice("completion", name, kShellNames.all);
  os::print(os::Stream::Out, completionScript(*shell, allCommands()));
  return Exit::Passed;
}

}  // namespace

Command completionCommand() {
  return {.name = "completion",
          .summary = "Print the script that completes commands and options in a shell",
          .operands = "SHELL",
          .operandHelp = "bash, zsh or fish",
          .operandChoices = kShellNames.all,
          .mostOperands = 1,
          .examples =
              "Examples:\n"
              "  source <(fxgate completion bash)\n"
              "  fxgate completion fish > ~/.config/fish/completions/fxgate.fish",
          .run = runCompletion};
}

}  // namespace fx::tools
