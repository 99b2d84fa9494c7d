#include "gate/convert/result_check.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/rules/convert.h"
#include "base/rules/texture.h"
#include "gate/kind.h"
#include "os/paths.h"

namespace fx::convert {

void checkResult(const gate::Workspace& workspace, const std::string& out, const NewFile& file,
                 Converted& outcome) {
  project::InputFile place = workspace.fileAt(file.path);
  // As if the output folder were named, which lets the file reach all that lies in it.
  if (!out.empty()) place.inArgument = paths::relativeTo(file.path, out);
  Findings faults;
  for (const gate::Asset& asset : workspace.load(place, *file.bytes)) {
    if (const std::optional<gate::LintResult> lint = asset.kind->lint(asset))
      faults.insert(faults.end(), lint->findings.begin(), lint->findings.end());
  }
  workspace.settings().applyPolicy(place.inProject, faults);
  std::erase_if(faults, [&](const Finding& fault) {
    return fault.severity != Severity::Error ||
           std::any_of(outcome.findings.begin(), outcome.findings.end(), [&](const Finding& told) {
             // A plist has no atlas keys, so there one that leads nowhere is a missing texture.
             const bool isCause =
                 told.rule == &rules::kAtlasKeyUnresolved && fault.rule == &rules::kTextureMissing;
             return (told.rule == fault.rule || isCause) && told.severity >= Severity::Warning;
           });
  });
  std::set<const Rule*> rulesTold;
  for (const Finding& fault : faults) {
    if (!rulesTold.insert(fault.rule).second) continue;
    outcome.findings
        .emplace_back(fileFinding(rules::kResultInvalid, outcome.path,
                                  fmt::format("its result {} will fail validate with {}: {}",
                                              paths::fileName(file.path), fault.rule->name, fault.message),
                                  fault.help))
        .key = fault.key;
  }
}

}  // namespace fx::convert
