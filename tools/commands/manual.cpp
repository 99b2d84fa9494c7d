#include <fmt/core.h>

#include <span>
#include <string>

#include "base/text.h"
#include "command.h"
#include "os/console.h"

namespace fx::tools {
namespace {

constexpr std::string_view kManOpening = R"(.nh
.ad l
.SH NAME
fxgate \- bring game effects under CI
.SH SYNOPSIS
.B fxgate
.I COMMAND
.RI [ OPTIONS ]
.RI [ PATH ...]
.br
.B fxgate help
.RI [ COMMAND ]
.br
.B fxgate \-\-version
.SH DESCRIPTION
fxgate says which particle effects, scenes and shaders in a resource folder are broken,
and fails the build when one stops playing as its baseline says.
Folders are searched recursively, and files are told apart by their content.
Results go to standard output, and progress and logs to standard error.
.SH COMMANDS
)";

constexpr std::string_view kManClosing = R"(.SH EXIT STATUS
.TP
.B 0
Passed.
.TP
.B 1
Errors or differences were found.
.TP
.B 2
fxgate could not run: wrong usage or settings, a missing path, or no effect found.
.SH ENVIRONMENT
.TP
.B NO_COLOR
Turns colour off.
.TP
.B FXGATE_EGL
The EGL library that draws shaders, in place of the system's.
.SH FILES
.TP
.I fxgate.toml
Optional settings, from the working folder or the nearest one above it; options win.
Its folder, or else the working folder, is the project root.
.TP
.I baselines/
In the project root: how each effect played when it was last accepted.
.TP
.I fxgate\-accepted.json
In the project root: findings that no longer fail.
.SH SEE ALSO
Under the prefix of the installation, such as
.IR /usr ,
the full manual starts at
.IR share/doc/fxgate/README.md ,
and the JSON schemas are in
.IR share/fxgate/schemas .
)";

constexpr std::string_view kMarkdownOpening =
    R"(<!-- Written by `fxgate manual --format markdown > docs/reference/commands.md` from tools/commands/. -->

# Commands

Every command and its options, as `--help` lists them. Results go to standard output, and progress and logs to standard
error. Exit status 0 means passed, 1 errors or differences, and 2 that fxgate could not run.

| Command | What it does |
|---|---|
)";

/// Text that roff neither obeys nor typesets, so that options can be copied and searched for.
std::string roffText(std::string_view text) {
  std::string escaped = text.starts_with('.') ? "\\&" : "";
  for (const char c : text) {
    switch (c) {
      case '\\':
        escaped += "\\e";
        break;
      case '-':
        escaped += "\\-";
        break;
      case '\'':
        escaped += "\\(aq";
        break;
      case '~':
        escaped += "\\(ti";
        break;
      default:
        escaped += c;
    }
  }
  return escaped;
}

std::string manSection(const Command& command) {
  std::string text = fmt::format(".SS {}\n{}.\n", roffText(usageOf(command)), roffText(command.summary));
  if (command.mostOperands > 0) {
    text += fmt::format(".TP\n.I {}\n{}\n", roffText(command.operands), roffText(command.operandHelp));
  }
  for (const Option& option : command.options) {
    const std::string value = option.value.empty() ? "" : fmt::format(" \\fI{}\\fR", roffText(option.value));
    text += fmt::format(".TP\n\\fB{}\\fR{}\n{}\n", roffText(option.name), value, roffText(option.help));
  }
  text += ".PP\n.nf\n";
  for (const std::string_view line : split(command.examples, '\n')) text += roffText(line) + "\n";
  return text + ".fi\n";
}

/// fxgate(1), in roff.
std::string manPage(std::span<const Command> commands) {
  std::string page =
      fmt::format(".TH FXGATE 1 \"\" \"fxgate {}\" \"User Commands\"\n{}", FXGATE_VERSION, kManOpening);
  for (const Command& command : commands) page += manSection(command);
  return page += kManClosing;
}

std::string markdownTable(std::string_view title, std::span<const Option> options) {
  if (options.empty()) return "";
  std::string text = fmt::format("\n| {} | Meaning |\n|---|---|\n", title);
  for (const Option& option : options)
    text += fmt::format("| `{}{}{}` | {} |\n", option.name, option.value.empty() ? "" : " ", option.value,
                        option.help);
  return text;
}

/// The manual's page of commands.
std::string commandsAsMarkdown(std::span<const Command> commands) {
  std::string page(kMarkdownOpening);
  for (const Command& command : commands)
    page += fmt::format("| [{0}](#fxgate-{0}) | {1} |\n", command.name, command.summary);
  for (const Command& command : commands) {
    page += fmt::format("\n## fxgate {}\n\n{}.\n\n```usage\n{}\n```\n", command.name, command.summary,
                        usageOf(command));
    if (command.mostOperands > 0) page += fmt::format("\n`{}`: {}.\n", command.operands, command.operandHelp);
    page += markdownTable("Option", command.commonOptions()) +
            markdownTable("More options", command.otherOptions());
  }
  return page;
}

enum class ManualStyle : std::uint8_t { Roff, Markdown };
constexpr Names<ManualStyle, 2> kManualStyleNames{{"roff", "markdown"}};

Exit runManual(const Arguments& arguments, os::Files& /*files*/) {
  const bool asMarkdown = arguments.choice("--format", kManualStyleNames) == ManualStyle::Markdown;
  os::print(os::Stream::Out, (asMarkdown ? commandsAsMarkdown : manPage)(allCommands()));
  return Exit::Passed;
}

}  // namespace

Command manualCommand() {
  return {.name = "manual",
          .summary = "Print the man page",
          .operands = "no operand",
          .mostOperands = 0,
          .options = {{"--format", "FORMAT", "roff (default) or markdown", false, kManualStyleNames.all}},
          .examples = "Example:\n  fxgate manual | man -l -",
          .run = runManual};
}

}  // namespace fx::tools
