#include "gate/overrides.h"

#include <fmt/core.h>

#include "gate/kind.h"

namespace fx::gate {
namespace {

Status surveyAsset(const Asset& asset, std::vector<NameUse>& uses) {
  const std::vector<Assignment>& assignments = asset.settings().assignments;
  const bool keeps = asset.kind->traits.keepsAssignments;
  Asset changed = asset;
  bool takesAny = false;
  for (std::size_t i = 0; i < assignments.size(); ++i) {
    NameUse& use = uses[i];
    Result<Asset, UnknownName> next =
        isTooBrokenToAsk(changed) ? changed : asset.kind->assign(changed, assignments[i]);
    if (next) {
      changed = *std::move(next);
      takesAny = true;
      ++use.inputsWith;
      if (!keeps && !isTooBrokenToAsk(asset)) use.unrecordable = asset.name();
    } else {
      ++use.inputsWithout;
      use.refusedByKind |= keeps;
      if (use.help.empty()) use.help = next.error().help;
    }
  }
  // Only now, since one value may need another, as a shape needs its measures.
  Findings errors = takesAny ? asset.kind->loadErrors(changed) : Findings();
  if (errors.empty()) return kOk;
  project::Settings plain = asset.settings();
  plain.assignments.clear();
  const Workspace unchanged(asset.workspace->files(), std::move(plain), asset.workspace->kinds());
  Asset original = asset;
  original.workspace = &unchanged;
  if (!asset.kind->loadErrors(original).empty()) return kOk;
  changed.claim(errors);
  const Finding& error = errors.front();
  return Error{fmt::format("--set does not fit {}: {}{}{}", asset.name(), error.message,
                           error.help.empty() ? "" : "; ", error.help)};
}

}  // namespace

bool isTooBrokenToAsk(const Asset& asset) {
  return hasErrors(asset.parsed->findings) && !asset.parsed->document.complete;
}

Asset overridden(Asset asset, std::span<const Assignment> assignments) {
  for (const Assignment& assignment : assignments) {
    if (asset.isBaseline || asset.kind->traits.keepsAssignments || isTooBrokenToAsk(asset)) break;
    if (Result<Asset, UnknownName> next = asset.kind->assign(asset, assignment)) asset = *std::move(next);
  }
  return asset;
}

Loaded loadOverridden(const Workspace& workspace, const project::InputFile& file, bool expected) {
  Loaded loaded = workspace.examine(file, expected);
  for (Asset& asset : loaded.assets) asset = overridden(std::move(asset), workspace.settings().assignments);
  return loaded;
}

Result<std::vector<NameUse>> surveyNames(const Workspace& workspace, std::span<const std::string> paths) {
  std::vector<NameUse> uses(workspace.settings().assignments.size());
  for (std::size_t i = 0; i < paths.size() && !uses.empty(); ++i) {
    // One by one, since a path may be only in a revision. The command reports those that are wrong.
    const Result<project::Discovery> found = workspace.discover(paths.subspan(i, 1));
    if (!found) continue;
    for (const project::InputFile& file : found->files) {
      for (const Asset& asset : workspace.load(file)) {
        if (const Status sound = surveyAsset(asset, uses); !sound) return sound.error();
      }
    }
  }
  return uses;
}

}  // namespace fx::gate
