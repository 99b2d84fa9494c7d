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

Exit runManual(const Arguments& /*arguments*/, os::Files& /*files*/) {
  os::print(os::Stream::Out, manPage(allCommands()));
  return Exit::Passed;
}

}  // namespace

Command manualCommand() {
  return {.name = "manual",
          .summary = "Print the man page, in roff",
          .operands = "no operand",
          .mostOperands = 0,
          .examples = "Example:\n  fxgate manual | man -l -",
          .run = runManual};
}

}  // namespace fx::tools
