#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "base/utf8.h"
#include "gate/presets.h"
#include "options.h"
#include "os/console.h"
#include "output.h"
#include "project/repository.h"
#include "typed_paths.h"

namespace fx::tools {
namespace {

std::span<const std::string_view> presetNames() {
  static const std::vector<std::string_view> kNames = [] {
    std::vector<std::string_view> names;
    for (const gate::Preset& preset : gate::presets()) names.push_back(preset.name);
    return names;
  }();
  return kNames;
}

gate::Asset originalAt(const std::string& path, const gate::Workspace& workspace) {
  const project::Discovery found = orStop(workspace.discover({&path, 1}));
  orStop(workspace.requireParts(found));
  const bool isFile = found.walkedFolders.empty() && found.files.size() == 1;
  const std::vector<gate::Asset> assets =
      isFile ? workspace.load(found.files[0]) : std::vector<gate::Asset>();
  if (assets.empty()) throw CannotRun(fmt::format("--copy: {} is no particle effect", path));
  if (assets.size() > 1) {
    throw CannotRun(fmt::format("--copy: {} holds {} effects; name one, such as {}", path, assets.size(),
                                assets.front().name()));
  }
  return assets.front();
}

Exit runNew(const Arguments& arguments, os::Files& files) {
  arguments.requireAtMostOne({"--preset", "--copy"});
  const std::string preset = arguments.text("--preset").value_or(std::string(presetNames().front()));
  if (std::ranges::count(presetNames(), preset) == 0)
    Arguments::refuseChoice("--preset", preset, presetNames());
  const gate::Workspace workspace = workspaceFrom(arguments, files);
  const std::string path = typedPath(files, arguments.operands.front());
  orStop(project::requireNoLinkOut(files, path, workspace.settings().root));
  const std::optional<std::string> original = arguments.text("--copy");
  const gate::Created created =
      orStop(original ? gate::createAsCopy(workspace, path, originalAt(*original, workspace))
                      : gate::createFromPreset(workspace, path, preset));
  logFindings(arguments, created.findings);
  for (const std::string& written : created.written)
    os::print(os::Stream::Out, fmt::format("wrote {}\n", printable(files.named(written))));
  return Exit::Passed;
}

}  // namespace

Command newCommand() {
  static const std::string kPresetHelp =
      fmt::format("Start from {} (default), {}", presetNames().front(), listed(presetNames().subspan(1)));
  std::vector<Option> options = withInputOptions({
      {"--preset", "NAME", kPresetHelp, false, presetNames()},
      {"--copy", "FILE", "Start from this effect, of any format"},
  });
  std::erase_if(options, [](const Option& option) {
    return option.name == "--allow-empty" || option.name == "--jobs" || option.name == "--verbose";
  });
  return {.name = "new",
          .summary = "Start an effect from a preset or as a copy",
          .operands = "FILE",
          .operandHelp = "The new effect; its ending, .plist or .json, chooses the format",
          .fewestOperands = 1,
          .mostOperands = 1,
          .common = {"--preset", "--copy"},
          .options = std::move(options),
          .examples =
              "Examples:\n"
              "  fxgate new Resources/fx/torch.plist --preset fire\n"
              "  fxgate new effects/torch.fx.json --copy Resources/fx/torch.plist",
          .run = runNew};
}

}  // namespace fx::tools
