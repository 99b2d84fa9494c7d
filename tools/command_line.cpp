#include "command_line.h"

#include <fmt/core.h>
#include <CLI/CLI.hpp>

#include <span>
#include <string>

#include "base/text.h"
#include "base/utf8.h"
#include "command.h"
#include "os/console.h"
#include "typed_paths.h"

namespace fx::tools {
namespace {

std::string helpRow(std::string_view term, std::string_view meaning) {
  return fmt::format("  {:<26}  {}\n", term, meaning);
}

std::string rowOfHelp() {
  return helpRow("-h,--help", "Print this help and exit");
}

std::string optionRows(std::span<const Option> options) {
  std::string text;
  for (const Option& option : options)
    text += helpRow(fmt::format("{} {}", option.name, option.value), option.help);
  return text;
}

/// For `fxgate --help`.
std::string overview(std::span<const Command> commands) {
  std::string text = "fxgate brings game effects under CI.\nUsage: fxgate COMMAND [OPTIONS]\n\nCommands:\n";
  for (const Command& command : commands) text += helpRow(command.name, command.summary);
  return fmt::format("{}\nOptions:\n{}{}\nExit status: 0 passed, 1 errors or differences, 2 could not run.\n",
                     text, rowOfHelp(), helpRow("--version", "Print the version and exit"));
}

/// For `fxgate COMMAND --help`. CLI11's own differs between its versions, and the later ones break the
/// examples.
std::string helpFor(const Command& command) {
  std::string text = fmt::format("{}\nUsage: {}\n\n", command.summary, usageOf(command));
  if (command.mostOperands > 0) text += fmt::format("  {}: {}\n\n", command.operands, command.operandHelp);
  text += "Options:\n" + optionRows(command.commonOptions());
  if (command.otherOptions().empty()) return fmt::format("{}{}\n{}\n", text, rowOfHelp(), command.examples);
  return fmt::format("{}\n{}\n\nMore options:\n{}{}", text, command.examples,
                     optionRows(command.otherOptions()), rowOfHelp());
}

void declare(CLI::App& app, const Command& command, Arguments& arguments) {
  CLI::App* sub = app.add_subcommand(std::string(command.name));
  // Operands are taken from the extras: CLI11 would read a path such as "[a,b]" as a list.
  sub->allow_extras();
  for (const Option& option : command.options) {
    const std::string name(option.name);
    if (option.value.empty()) {
      const auto note = [&arguments, name] { arguments.options[name]; };
      sub->add_flag_callback(name, note)->disable_flag_override();
      continue;
    }
    const auto keep = [&arguments, name](const CLI::results_t& values) {
      arguments.options[name] = values;
      return true;
    };
    sub->add_option(name, CLI::callback_t(keep))
        ->multi_option_policy(option.repeatable ? CLI::MultiOptionPolicy::TakeAll
                                                : CLI::MultiOptionPolicy::TakeLast);
  }
}

[[noreturn]] void refuseWord(std::string_view kind, std::string_view word,
                             const std::vector<std::string_view>& known, std::string_view helpCommand) {
  const auto suggestion = suggestSpelling(word, known);
  throw CannotRun(fmt::format(
      "unknown {} {}; {}", kind, inQuotes(word),
      suggestion ? fmt::format("did you mean {}?", *suggestion) : fmt::format("see {} --help", helpCommand)));
}

std::vector<std::string> operandsOf(const CLI::App& sub, const Command& command) {
  std::vector<std::string> operands = sub.remaining();
  for (const std::string& word : operands) {
    if (word.size() < 2 || !word.starts_with('-')) continue;
    std::vector<std::string_view> known;
    known.reserve(command.options.size());
    for (const Option& option : command.options) known.push_back(option.name);
    refuseWord("option", split(word, '=').front(), known, fmt::format("fxgate {}", command.name));
  }
  return operands;
}

const Command& commandNamed(std::span<const Command> commands, std::string_view name) {
  std::vector<std::string_view> known;
  for (const Command& command : commands) {
    if (command.name == name) return command;
    known.push_back(command.name);
  }
  refuseWord("command", name, known, "fxgate");
}

}  // namespace

Exit runCommandLine(int argc, const char* const* argv, os::Files& files) {
  const std::vector<Command> commands = allCommands();
  const std::string_view first = argc > 1 ? argv[1] : "";
  if (first == "--version") {
    os::print(os::Stream::Out, "fxgate " FXGATE_VERSION "\n");
    return Exit::Passed;
  }
  if (first == "help" && argc > 2) {
    os::print(os::Stream::Out, helpFor(commandNamed(commands, argv[2])));
    return Exit::Passed;
  }
  if (argc < 2 || first == "--help" || first == "-h" || first == "help") {
    os::print(argc < 2 ? os::Stream::Log : os::Stream::Out, overview(commands));
    return argc < 2 ? Exit::CouldNotRun : Exit::Passed;
  }

  const Command& command = commandNamed(commands, first);
  CLI::App app;
  app.require_subcommand(0, 1);
  Arguments arguments;
  arguments.command = command.name;
  arguments.declared = command.options;
  declare(app, command, arguments);
  const CLI::App& sub = *app.get_subcommand(std::string(command.name));
  const char* const* end = argv + argc;
  const char* const* separator = std::find(argv, end, std::string_view("--"));
  try {
    app.parse(static_cast<int>(separator - argv), argv);
  } catch (const CLI::CallForHelp&) {
    os::print(os::Stream::Out, helpFor(command));
    return Exit::Passed;
  } catch (const CLI::ParseError& error) {
    throw CannotRun(fmt::format("{}; see fxgate {} --help", error.what(), command.name));
  }
  arguments.operands = operandsOf(sub, command);
  if (separator != end) arguments.operands.insert(arguments.operands.end(), separator + 1, end);
  takeTypedPaths(files, command, arguments);
  if (arguments.operands.empty() && command.fewestOperands > 0) {
    throw CannotRun(fmt::format("{0} needs {1}: {2}; see fxgate {0} --help", command.name, command.operands,
                                command.operandHelp));
  }
  if (arguments.operands.size() < command.fewestOperands ||
      arguments.operands.size() > command.mostOperands) {
    throw CannotRun(fmt::format("{0} takes {1}, but got {2}; see fxgate {0} --help", command.name,
                                command.operands, counted(arguments.operands.size(), "operand")));
  }
  arguments.wholeProject = arguments.operands.empty() && command.operands == Command().operands;
  if (arguments.wholeProject) arguments.operands = {"."};
  files.startRun();
  return command.run(arguments, files);
}

}  // namespace fx::tools
