#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "base/names.h"
#include "base/result.h"
#include "os/files.h"

/// What a command is. Its options are plain data, from which the parser, the help, the man page and the
/// shells' completions are all made.
namespace fx::tools {

enum class Exit : std::uint8_t { Passed = 0, Failed = 1, CouldNotRun = 2 };

/// Ends the run with its message and `Exit::CouldNotRun`.
class CannotRun : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The value of `result`; an error ends the run.
template <typename T>
T orStop(Result<T> result) {
  if (!result) throw CannotRun(result.error().message);
  return *std::move(result);
}

struct Option {
  /// With its dashes: "--frames".
  std::string_view name;
  /// What the help calls its value; empty for a flag. Shells complete a FILE, PATH, DIR or RULE as such.
  std::string_view value;
  std::string_view help;
  bool repeatable = false;
  /// The values that shells offer.
  std::span<const std::string_view> choices;
  /// Set if its value names a file to write, after a `=` if the help shows one.
  const os::OutputKind* writes = nullptr;
};

constexpr Option outputOption(std::string_view name, std::string_view help, const os::OutputKind& kind) {
  return {.name = name, .value = "FILE", .help = help, .writes = &kind};
}

/// What the user typed after the command. A getter throws `CannotRun` on a value that does not fit.
class Arguments {
 public:
  std::string_view command;
  /// All that the command takes.
  std::span<const Option> declared;
  std::vector<std::string> operands;
  /// Whether the user named no path, and `operands` is the working folder.
  bool wholeProject = false;
  std::map<std::string, std::vector<std::string>, std::less<>> options;

  bool has(std::string_view name) const { return options.contains(name); }
  std::span<const std::string> all(std::string_view name) const;
  std::optional<std::string> text(std::string_view name) const;
  std::optional<std::uint32_t> integer(std::string_view name, std::uint32_t min, std::uint32_t max) const;
  std::optional<double> number(std::string_view name, double min, double max) const;

  template <typename Enum, std::size_t N>
  std::optional<Enum> choice(std::string_view name, const Names<Enum, N>& names) const {
    const std::optional<std::string> word = text(name);
    if (!word) return std::nullopt;
    if (const std::optional<Enum> value = names.parse(*word)) return value;
    refuseChoice(name, *word, names.all);
  }

  /// Ends the run if more than one of these options is given.
  void requireAtMostOne(std::initializer_list<std::string_view> names) const;

  [[noreturn]] static void refuseChoice(std::string_view name, std::string_view word,
                                        std::span<const std::string_view> choices);
};

struct Command {
  std::string_view name;
  std::string_view summary;
  /// What the help calls the operands, and says of them.
  std::string_view operands = "PATH";
  std::string_view operandHelp = "Files, or folders to search (default: the project in the working folder)";
  std::span<const std::string_view> operandChoices;
  /// With none, a command on PATHs takes the working folder.
  std::size_t fewestOperands = 0;
  std::size_t mostOperands = SIZE_MAX;
  /// The few options that most people need, which the help opens with. Empty where there are no others.
  std::vector<std::string_view> common;
  std::vector<Option> options;
  /// Shown below the common options.
  std::string_view examples;
  Exit (*run)(const Arguments&, os::Files&) = nullptr;

  /// `allCommands` has put the common ones first.
  std::span<const Option> commonOptions() const {
    return std::span(options).first(common.empty() ? options.size() : common.size());
  }
  std::span<const Option> otherOptions() const { return std::span(options).subspan(commonOptions().size()); }
};

/// In the order of the help, each with the options that the kinds add to it.
std::vector<Command> allCommands();

/// "fxgate validate [OPTIONS] PATH...".
std::string usageOf(const Command& command);

}  // namespace fx::tools
