#include <fmt/core.h>

#include <cstdint>
#include <span>
#include <string>

#include "base/rule.h"
#include "command.h"
#include "os/console.h"
#include "project/all_rules.h"

namespace fx::tools {
namespace {

enum class Shell : std::uint8_t { Bash, Zsh, Fish };

constexpr Names<Shell, 3> kShellNames{{"bash", "zsh", "fish"}};

/// What a shell offers for a value or an operand.
struct Offer {
  enum Kind : std::uint8_t { Nothing, Files, Folders, Words } kind = Nothing;
  /// Separated by spaces.
  std::string words;
};

void addWord(std::string& words, std::string_view word) {
  if (!words.empty()) words += ' ';
  words += word;
}

Offer offerFor(std::string_view value, std::span<const std::string_view> choices) {
  if (value == "FILE" || value.starts_with("PATH")) return {Offer::Files};
  if (value == "DIR") return {Offer::Folders};
  std::string words;
  for (const std::string_view choice : choices) addWord(words, choice);
  if (value == "RULE") {
    for (const Rule* rule : project::allRules()) addWord(words, rule->name);
  }
  return {words.empty() ? Offer::Nothing : Offer::Words, words};
}

Offer offerFor(const Option& option) {
  return offerFor(option.value, option.choices);
}

Offer offerFor(const Command& command) {
  return offerFor(command.operands, command.operandChoices);
}

std::string commandNames(std::span<const Command> commands) {
  std::string names;
  for (const Command& command : commands) addWord(names, command.name);
  return names;
}

std::string withBackslashes(std::string_view text, std::string_view special) {
  std::string escaped;
  for (const char c : text) {
    if (special.find(c) != std::string_view::npos) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

/// Paths are left to bash, which knows how to quote them.
std::string bashAction(const Offer& offer) {
  if (offer.kind == Offer::Words) return fmt::format("words='{}'", offer.words);
  if (offer.kind == Offer::Nothing) return ":";
  return offer.kind == Offer::Files ? "compopt -o default" : "compopt -o dirnames";
}

std::string bashCase(const Command& command) {
  std::string names = "--help";
  std::string values;
  for (const Option& option : command.options) {
    addWord(names, option.name);
    if (option.value.empty()) continue;
    values += fmt::format("        {},*) {} ;;\n", option.name, bashAction(offerFor(option)));
  }
  return fmt::format(R"(    {})
      case $previous,$current in
{}        *,-*) words='{}' ;;
        *) {} ;;
      esac ;;
)",
                     command.name, values, names, bashAction(offerFor(command)));
}

std::string bashScript(std::span<const Command> commands) {
  std::string cases;
  for (const Command& command : commands) cases += bashCase(command);
  return fmt::format(R"script(_fxgate() {{
  local command=${{COMP_WORDS[1]}} current=$2 previous=$3 words=
  # Bash splits --option=value into three words.
  [[ $previous != = ]] || previous=${{COMP_WORDS[COMP_CWORD - 2]}}
  ((COMP_CWORD > 1)) || command=
  case $command in
    '') words='{0} help --help --version' ;;
    help) words='{0}' ;;
{1}  esac
  COMPREPLY=($(compgen -W "$words" -- "$current"))
}}
complete -F _fxgate fxgate
)script",
                     commandNames(commands), cases);
}

std::string zshQuoted(std::string_view text) {
  return fmt::format("\"{}\"", withBackslashes(text, "\\\"$`"));
}

std::string zshAction(const Offer& offer) {
  if (offer.kind == Offer::Words) return fmt::format("({})", offer.words);
  if (offer.kind == Offer::Nothing) return " ";
  return offer.kind == Offer::Files ? "_files" : "_files -/";
}

std::string zshCase(const Command& command) {
  std::string text = fmt::format("    {}) _arguments -S '--help[Print the help]'", command.name);
  const auto add = [&text](const std::string& spec) { text += " \\\n      " + zshQuoted(spec); };
  for (const Option& option : command.options) {
    const bool isFlag = option.value.empty();
    add(fmt::format("{}{}{}[{}]{}", option.repeatable ? "*" : "", option.name, isFlag ? "" : "=",
                    withBackslashes(option.help, "\\[]"),
                    isFlag ? "" : fmt::format(":{}:{}", option.value, zshAction(offerFor(option)))));
  }
  if (command.mostOperands > 0) {
    add(fmt::format("{}:{}:{}", command.mostOperands > 1 ? "*" : "", command.operands,
                    zshAction(offerFor(command))));
  }
  return text + " ;;\n";
}

std::string zshScript(std::span<const Command> commands) {
  std::string summaries;
  std::string cases;
  for (const Command& command : commands) {
    summaries += fmt::format("    {}\n", zshQuoted(fmt::format("{}:{}", command.name, command.summary)));
    cases += zshCase(command);
  }
  return fmt::format(R"script(#compdef fxgate
_fxgate() {{
  local -a summaries=(
{}  )
  if ((CURRENT == 2)) && [[ $PREFIX == -* ]]; then
    compadd -- --help --version
    return
  elif ((CURRENT == 2)) || [[ $words[2] == help ]]; then
    _describe command summaries
    return
  fi
  shift words
  ((CURRENT--))
  case $words[1] in
{}  esac
}}
if [[ $funcstack[1] == _fxgate ]]; then _fxgate "$@"; else compdef _fxgate fxgate; fi
)script",
                     summaries, cases);
}

std::string fishQuoted(std::string_view text) {
  return fmt::format("'{}'", withBackslashes(text, "\\'"));
}

std::string fishAction(const Offer& offer) {
  if (offer.kind == Offer::Words) return fmt::format("-f -a '{}'", offer.words);
  if (offer.kind == Offer::Nothing) return "-f";
  return offer.kind == Offer::Files ? "-F" : "-f -a '(__fish_complete_directories (commandline -ct))'";
}

std::string fishScript(std::span<const Command> commands) {
  std::string text = R"script(function __fxgate_after
    set -l words (commandline -opc)
    contains -- "$words[2]" $argv
end
complete -c fxgate -l help -d 'Print the help'
complete -c fxgate -n '__fxgate_after ""' -l version -d 'Print the version'
)script";
  for (const Command& command : commands) {
    text += fmt::format("complete -c fxgate -n '__fxgate_after \"\" help' -f -a {} -d {}\n", command.name,
                        fishQuoted(command.summary));
    const std::string start = fmt::format("complete -c fxgate -n '__fxgate_after {}'", command.name);
    // Files are the default. Forcing them here would offer them for the values of options too.
    if (const Offer operands = offerFor(command); operands.kind != Offer::Files) {
      text += fmt::format("{} {}\n", start, fishAction(operands));
    }
    for (const Option& option : command.options) {
      text += fmt::format("{} -l {}{} -d {}\n", start, option.name.substr(2),
                          option.value.empty() ? "" : " -r " + fishAction(offerFor(option)),
                          fishQuoted(option.help));
    }
  }
  return text;
}

/// A script that works both when sourced and from the shell's folder of completions.
std::string completionScript(Shell shell, std::span<const Command> commands) {
  if (shell == Shell::Bash) return bashScript(commands);
  return shell == Shell::Zsh ? zshScript(commands) : fishScript(commands);
}

Exit runCompletion(const Arguments& arguments, os::Files& /*files*/) {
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
          .fewestOperands = 1,
          .mostOperands = 1,
          .examples =
              "Examples:\n"
              "  source <(fxgate completion bash)\n"
              "  fxgate completion fish > ~/.config/fish/completions/fxgate.fish",
          .run = runCompletion};
}

}  // namespace fx::tools
