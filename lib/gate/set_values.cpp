#include "gate/set_values.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/rules/reading.h"
#include "base/utf8.h"

namespace fx::gate {
namespace {

struct EditedFile {
  PlannedEdit plan;
  /// One for each assignment.
  std::vector<NameUse> uses;
  /// A value that keeps an asset from loading.
  std::string misfit;
};

std::string misfitOf(const Asset& before, const Asset& after) {
  const std::string fault = newFaultOf(before, after);
  return fault.empty() ? fault : fmt::format("{}: {}", before.name(), fault);
}

/// Gives the bytes of the file, if the asset takes any of the values.
std::optional<std::string> editAsset(const Asset& asset, std::span<const Assignment> assignments,
                                     EditedFile& edited) {
  const bool isBroken = isTooBrokenToAsk(asset);
  Asset tried = asset;
  std::vector<Edit> edits;
  for (std::size_t i = 0; i < assignments.size(); ++i) {
    Result<Asset, UnknownName> next = isBroken ? asset : asset.kind->assign(tried, assignments[i]);
    NameUse& use = edited.uses[i];
    if (!next) {
      ++use.inputsWithout;
      if (use.help.empty()) use.help = next.error().help;
      continue;
    }
    use.inputsWith += isBroken ? 0 : 1;
    tried = *std::move(next);
    edits.push_back({.name = assignments[i].name, .value = assignments[i].value});
    // A value that is no number leaves nothing to put a further one into.
    if (!isBroken && isTooBrokenToAsk(tried)) break;
  }
  if (edits.empty()) return std::nullopt;
  Result<std::string> bytes = asset.kind->edit(asset, edits);
  if (bytes) return *std::move(bytes);
  if (edited.misfit.empty() && !isBroken) edited.misfit = misfitOf(asset, tried);
  edited.plan.refusals.push_back(fmt::format("{}: {}", asset.name(), bytes.error().message));
  edited.plan.isBroken |= isBroken;
  return std::nullopt;
}

EditedFile editFile(std::vector<Asset> assets, std::span<const Assignment> assignments) {
  const Asset first = assets.front();
  EditedFile edited{.plan = {first.file}, .uses = std::vector<NameUse>(assignments.size())};
  for (std::size_t i = 0; i < assets.size() && edited.misfit.empty(); ++i) {
    std::optional<std::string> bytes = editAsset(assets[i], assignments, edited);
    if (!bytes) continue;
    edited.plan.takesAny = true;
    // Each edit moves the assets that follow it in the file.
    std::vector<Asset> next = first.workspace->load(first.file, *std::move(bytes));
    if (!std::ranges::equal(assets, next, {}, &Asset::part, &Asset::part)) {
      edited.misfit = fmt::format("{}: it would no longer be read as it is now", assets[i].name());
      break;
    }
    edited.misfit = misfitOf(assets[i], next[i]);
    assets = std::move(next);
  }
  if (assets.front().source().text != first.source().text) {
    edited.plan.before = first.source();
    edited.plan.after = assets.front().source().text;
  }
  return edited;
}

}  // namespace

std::string newFaultOf(const Asset& before, const Asset& after) {
  Findings now = after.kind->loadErrors(after);
  const Findings earlier = now.empty() ? now : before.kind->loadErrors(before);
  std::erase_if(now, [&](const Finding& error) {
    // Nothing is known of a later format, so nothing in it is changed.
    return error.rule != &rules::kVersionUnsupported && std::ranges::any_of(earlier, [&](const Finding& old) {
             return old.rule == error.rule && old.message == error.message;
           });
  });
  after.claim(now);
  return now.empty() ? "" : now[0].message + (now[0].help.empty() ? "" : "; ") + now[0].help;
}

Result<EditPlan> planEdits(const Workspace& workspace, std::span<const project::InputFile> files,
                           std::span<const Assignment> assignments) {
  EditPlan plan{.lacking = std::vector<std::size_t>(assignments.size())};
  std::vector<NameUse> uses(assignments.size());
  std::string misfit;
  const auto work = [&](const project::InputFile& /*file*/, std::vector<Asset> assets) {
    std::vector<EditedFile> edited;
    std::erase_if(assets, [](const Asset& asset) { return asset.isBaseline; });
    if (!assets.empty()) edited.push_back(editFile(std::move(assets), assignments));
    return edited;
  };
  plan.skipped = forEachFile(workspace, files, work, [&](EditedFile edited) {
    if (misfit.empty()) misfit = std::move(edited.misfit);
    for (std::size_t i = 0; i < uses.size(); ++i) {
      uses[i].inputsWith += edited.uses[i].inputsWith;
      plan.lacking[i] += edited.uses[i].inputsWithout;
      if (uses[i].help.empty()) uses[i].help = std::move(edited.uses[i].help);
    }
    plan.files.push_back(std::move(edited.plan));
  });
  if (!misfit.empty()) return Error{"nothing is changed, because a value does not fit " + misfit};
  for (std::size_t i = 0; i < uses.size(); ++i) {
    if (uses[i].inputsWith > 0 || plan.lacking[i] == 0) continue;
    return Error{fmt::format("nothing is changed, because no input has {}{}{}", inQuotes(assignments[i].name),
                             uses[i].help.empty() ? "" : "; ", uses[i].help)};
  }
  return plan;
}

}  // namespace fx::gate
