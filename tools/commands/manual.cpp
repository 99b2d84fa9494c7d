#include "all_commands.h"
#include "help/man_page.h"
#include "os/console.h"

namespace fx::tools {
namespace {

Exit runManual(const Arguments& /*arguments*/) {
  os::print(os::Stream::Out, manPage(allCommands()));
  return Exit::Passed;
}

}  // namespace

Command manualCommand() {
  return {.name = "manual",
          .summary = "Print the man page, in roff",
          .operands = "no operand",
          .fewestOperands = 0,
          .mostOperands = 0,
          .examples = "Example:\n  fxgate manual | man -l -",
          .run = runManual};
}

}  // namespace fx::tools
