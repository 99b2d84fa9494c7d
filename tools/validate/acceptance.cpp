#include "validate/acceptance.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "base/rules/texture.h"
#include "base/text.h"
#include "base/utf8.h"
#include "gate/policy.h"
#include "os/atomic_file.h"
#include "os/console.h"
#include "os/files.h"
#include "os/paths.h"
#include "project/reach.h"

namespace fx::tools {
namespace {

/// A run answers for the files that it checked in full, and for those that are gone from the folders that it
/// walked. Every other entry belongs to some other run.
gate::AcceptedFindings::Judged judgedIn(const std::vector<gate::Validated>& outcomes,
                                        const project::Discovery& discovery, const Shard& shard,
                                        const std::string& root) {
  std::unordered_map<std::string, bool> checked;
  for (const gate::Validated& outcome : outcomes)
    checked[validUtf8(outcome.file.inProject)] = outcome.complete;
  return [checked = std::move(checked), &discovery, &shard,
          &root](const gate::AcceptedFindings::Identity& entry) {
    const bool walked =
        std::any_of(discovery.walkedFolders.begin(), discovery.walkedFolders.end(),
                    [&](const std::string& folder) { return paths::isInside(entry.path, folder); });
    // A clash shows only when the neighbours are checked too.
    if (entry.rule == rules::kTextureNameClash.name && !(walked && shard.isWhole())) return false;
    const auto found = checked.find(entry.path);
    if (found != checked.end()) return found->second;
    return walked && shard.holds(entry.path) &&
           os::fileType(paths::join(root, entry.path)) == os::FileType::Missing;
  };
}

}  // namespace

Acceptance::Acceptance(const Arguments& arguments, const project::Settings& settings)
    : settings_(settings),
      path_(arguments.text("--accepted")
                .value_or(paths::relativeTo(settings.acceptedFile, os::workingFolder()))),
      accepts_(arguments.has("--accept")),
      prunes_(arguments.has("--prune")) {
  for (const std::string_view flag : {"--ignore-accepted", "--diff"}) {
    if (arguments.has(flag) && (accepts_ || prunes_)) {
      throw CannotRun(fmt::format("{} does not go with {}", flag, accepts_ ? "--accept" : "--prune"));
    }
  }
  if (arguments.has("--accepted") && !accepts_ && os::fileType(path_) == os::FileType::Missing) {
    throw CannotRun(fmt::format("--accepted: {} does not exist; --accept writes it", path_));
  }
  if (arguments.has("--ignore-accepted")) return;
  if (!arguments.has("--accepted"))
    orStop(project::requireInRepository(settings.acceptedFile, settings.root, "--accepted"));
  accepted_ = orStop(gate::AcceptedFindings::read(path_));
}

void Acceptance::sift(std::vector<gate::Validated>& outcomes, const project::Discovery& discovery,
                      const Shard& shard, report::Report& report) {
  std::size_t added = 0;
  for (gate::Validated& outcome : outcomes) {
    for (Finding& finding : outcome.findings) {
      if (accepted_.take(outcome.file.inProject, finding)) {
        ++report.counts.accepted;
      } else if (accepts_ && (finding.severity > Severity::Note || report.fails(finding))) {
        accepted_.add(outcome.file.inProject, finding);
        ++report.counts.accepted;
        ++added;
      } else {
        report.findings.push_back(std::move(finding));
      }
    }
  }
  const auto judged = judgedIn(outcomes, discovery, shard, settings_.root);
  const std::size_t pruned = prunes_ ? accepted_.prune(judged) : 0;
  Findings stale = accepted_.staleFindings(judged);
  report.counts.waived +=
      gate::applyPolicy(settings_, paths::relativeTo(os::realPath(path_), settings_.root), stale);
  report.findings.insert(report.findings.end(), stale.begin(), stale.end());

  if (!accepts_ && !prunes_) return;
  if (added + pruned > 0 || (accepts_ && os::fileType(path_) == os::FileType::Missing)) {
    orStop(os::writeFile(path_, accepted_.text()));
  }
  os::print(os::Stream::Log,
            fmt::format("{}: {} added, {} pruned\n", printable(path_), counted(added, "finding"), pruned));
}

}  // namespace fx::tools
