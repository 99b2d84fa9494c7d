#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "base/utf8.h"
#include "gate/fixes.h"
#include "gate/set_values.h"
#include "options.h"
#include "os/console.h"
#include "output.h"
#include "typed_paths.h"

namespace fx::tools {
namespace {

/// Leaves only the paths in `operands`. They may stand in any order, since xargs puts its own last.
std::vector<Assignment> takeAssignments(std::vector<std::string>& operands, const os::Files& files) {
  std::vector<Assignment> assignments;
  for (const std::string& word : std::exchange(operands, {})) {
    const std::size_t sign = word.find('=');
    const std::string_view name = std::string_view(word).substr(0, sign);
    const bool namesPart = name.find('#') != std::string_view::npos &&
                           files.exists(typedPath(files, word.substr(0, word.find('#'))));
    if (sign == std::string::npos || namesPart || files.exists(typedPath(files, word))) {
      for (std::string& path : typedOperand(files, word)) operands.push_back(std::move(path));
    } else if (name.empty()) {
      throw CannotRun(fmt::format("{} has no key before its =", inQuotes(word)));
    } else {
      assignments.push_back({std::string(name), word.substr(sign + 1)});
    }
  }
  if (assignments.empty()) throw CannotRun("say what to set, as KEY=VALUE without spaces: maxParticles=80");
  if (operands.empty()) throw CannotRun("name the files or folders to change; . is the working folder");
  return assignments;
}

Status writeEdit(os::Files& files, const gate::PlannedEdit& edit) {
  if (const std::string obstacle = files.obstacleToChange(edit.file.absolute); !obstacle.empty())
    return Error{"it " + obstacle};
  // Of two runs at once, the later is then told of the other's edit, and does not undo it.
  return files.inTurn(edit.file.absolute,
                      [&] { return gate::rewrite(files, edit.file, edit.before, edit.after); });
}

Exit runSet(const Arguments& typed, os::Files& files) {
  Arguments arguments = typed;
  const std::vector<Assignment> assignments = takeAssignments(arguments.operands, files);
  const gate::Workspace workspace = workspaceFrom(arguments, files);
  const gate::EditPlan plan =
      orStop(gate::planEdits(workspace, selectionFrom(arguments, workspace).files(), assignments));
  requireInputs(arguments, plan.files.size());

  const bool preview = arguments.has("--diff");
  const bool anyTakes = std::ranges::any_of(plan.files, &gate::PlannedEdit::takesAny);
  std::size_t changed = 0;
  std::size_t current = 0;
  std::size_t failed = 0;
  for (const gate::PlannedEdit& edit : plan.files) {
    // In a folder, a component that leaves a value to its plist is nothing wrong.
    const bool wasMeant =
        edit.isBroken || !anyTakes || !edit.file.parts.empty() || (edit.file.namedDirectly && !edit.takesAny);
    const bool isRefused = wasMeant && !edit.refusals.empty();
    for (const std::string& refusal : edit.refusals)
      logLine((wasMeant ? "cannot change " : "passed over ") + refusal);
    const Status written = edit.changes() && !preview ? writeEdit(files, edit) : kOk;
    if (!written) logLine(fmt::format("cannot change {}: {}", edit.file.path, written.error().message));
    failed += isRefused || !written ? 1 : 0;
    current += edit.takesAny && !edit.changes() ? 1 : 0;
    if (!edit.changes() || !written) continue;
    ++changed;
    const std::string shown = preview ? gate::patchOf(files, edit.file, edit.before, edit.after)
                                      : printableLine(edit.file.path) + '\n';
    os::print(os::Stream::Out, os::isTerminal(os::Stream::Out) ? validUtf8(shown) : shown);
  }
  for (std::size_t i = 0; i < assignments.size(); ++i) {
    if (plan.lacking[i] > 0)
      logLine(fmt::format("{} no {}", counted(plan.lacking[i], "input has", "inputs have"),
                          inQuotes(assignments[i].name)));
  }
  logSkipped(plan.skipped);
  logLine(fmt::format("{} {}{}{}", counted(changed, "file"), preview ? "would change" : "changed",
                      current > 0 ? fmt::format(", {} as asked already", current) : "",
                      failed > 0 ? fmt::format(", {} failed", failed) : ""));
  return failed > 0 ? Exit::Failed : Exit::Passed;
}

}  // namespace

Command setCommand() {
  return {.name = "set",
          .summary = "Change values in effects and scenes, and leave the rest of each file as it is",
          .operands = "PATH... KEY=VALUE",
          .operandHelp = "Files or folders, and the values: a key is the file's own, or a path into JSON",
          .fewestOperands = 1,
          .common = {"--diff"},
          .options = withInputOptions({{"--diff", "", "Print the changes as a patch, and change no file"}}),
          .examples =
              "Examples:\n"
              "  fxgate set Resources/fx/fire.plist maxParticles=80 particleLifespan=1.2\n"
              "  fxgate set effects/hit.fx.json sparks.size.start=12 --diff\n"
              "  fxgate set assets/level.scene#Canvas/Torch totalParticles=60",
          .run = runSet};
}

}  // namespace fx::tools
