#include "gate/convert/output_folder.h"

#include <fmt/core.h>

#include "base/fingerprint.h"
#include "base/rules/convert.h"
#include "os/paths.h"

namespace fx::convert {
namespace {

/// Version control may have given a text file the line ends of its system.
bool sameButForLineEnds(std::string existing, std::string_view wanted) {
  std::erase(existing, '\r');
  return existing == wanted;
}

bool alreadyHolds(os::Files& files, const NewFile& file) {
  const auto existing = files.read(file.path, std::max(limits::kFileBytes, file.bytes->size()));
  if (!existing) return false;
  if (*existing == *file.bytes) return true;
  return file.pixels ? showsPixels(*existing, *file.pixels) : sameButForLineEnds(*existing, *file.bytes);
}

std::uint64_t contentOf(const NewFile& file) {
  return file.pixels ? *file.pixels : fingerprint(*file.bytes);
}

/// With the links among its folders resolved. One at its end would be replaced, not followed.
std::string placeOf(const os::Files& files, const NewFile& file) {
  return paths::join(files.realPath(paths::parent(file.path)), paths::fileName(file.path));
}

}  // namespace

OutputFolder::OutputFolder(const Batch& batch)
    : batch_(batch),
      files_(batch.workspace.files()),
      real_(batch.out.empty() ? "" : files_.realPath(batch.out)) {}

void OutputFolder::write(const std::vector<NewFile>& made, const project::InputFile& input,
                         Converted& outcome) {
  std::vector<WrittenFile> outputs;
  bool changes = false;
  for (const NewFile& file : made) {
    std::string shown = shownPath(file.path, input);
    const std::optional<Action> action = actionFor(file, shown, input, outcome);
    if (!action) return;
    outputs.push_back({std::move(shown), *action});
    changes = changes || action != Action::Keep;
  }
  for (std::size_t i = 0; i < made.size(); ++i) {
    if (batch_.mode == Mode::Write && outputs[i].action != Action::Keep) {
      if (const Status written = files_.write(made[i].path, *made[i].bytes); !written) {
        outcome.findings.push_back(
            fileFinding(rules::kOutputUnwritable, input.path, written.error().message));
        return;
      }
    }
    settled_.emplace(placeOf(files_, made[i]), contentOf(made[i]));
    outcome.outputs.push_back(std::move(outputs[i]));
  }
  outcome.state = !changes                      ? State::Unchanged
                  : batch_.mode == Mode::Write  ? State::Converted
                  : batch_.mode == Mode::DryRun ? State::Planned
                                                : State::Outdated;
}

std::optional<Action> OutputFolder::actionFor(const NewFile& file, const std::string& shown,
                                              const project::InputFile& input, Converted& outcome) const {
  const auto refuse = [&](const Rule& rule, std::string_view cause, std::string help) {
    outcome.findings.push_back(
        fileFinding(rule, input.path, fmt::format("{} {}", shown, cause), std::move(help)));
    return std::nullopt;
  };
  // Only the last of these refusals gives way to --force.
  const std::string place = placeOf(files_, file);
  if (const auto earlier = settled_.find(place); earlier != settled_.end()) {
    if (earlier->second == contentOf(file)) return Action::Keep;
    return refuse(rules::kOutputExists, "belongs to another effect of this run",
                  file.pixels ? "convert the two into different folders" : "rename one of the two");
  }
  if (!real_.empty() && !paths::isInside(place, real_)) {
    return refuse(rules::kOutputUnwritable, "lies behind a link that leads out of the output folder",
                  "remove the link");
  }
  const os::FileType type = files_.type(file.path);
  if (type == os::FileType::Missing) return Action::Create;
  if (type != os::FileType::File)
    return refuse(rules::kOutputUnwritable, "exists and is no file", "move it away");
  if (alreadyHolds(files_, file)) return Action::Keep;
  const bool inPlace = real_.empty() && file.path == files_.realPath(input.absolute);
  if (inPlace || batch_.force || batch_.mode == Mode::Check) return Action::Replace;
  return refuse(rules::kOutputExists, "exists with other content", "move it away, or pass --force");
}

std::string OutputFolder::shownPath(const std::string& path, const project::InputFile& input) const {
  if (!real_.empty()) return paths::join(batch_.out, paths::relativeTo(path, real_));
  return paths::join(paths::parent(input.path),
                     paths::relativeTo(path, files_.realPath(paths::parent(input.absolute))));
}

}  // namespace fx::convert
