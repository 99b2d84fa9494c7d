#include "gate/convert/output_folder.h"

#include <fmt/core.h>

#include "base/fingerprint.h"
#include "base/rules/convert.h"
#include "image/decode.h"
#include "os/paths.h"
#include "project/repository.h"
#include "project/spelling.h"

namespace fx::convert {
namespace {

/// Version control may have given a text file the line ends of its system.
bool sameButForLineEnds(std::string existing, std::string wanted) {
  std::erase(existing, '\r');
  std::erase(wanted, '\r');
  return existing == wanted;
}

bool alreadyHolds(const os::Files& files, const NewFile& file, const Job& job) {
  const auto existing = files.peek(file.path, std::max(limits::kFileBytes, 2 * file.bytes->size()));
  if (!existing) return false;
  if (*existing == *file.bytes) return true;
  if (file.pixels) return showsPixels(*existing, *file.pixels);
  // Release 0.1 wrote no mark.
  std::string unmarked = *file.bytes;
  if (const std::size_t at = unmarked.find(job.partMark); at != std::string::npos)
    unmarked.erase(at, job.partMark.size());
  return sameButForLineEnds(*existing, *file.bytes) || sameButForLineEnds(*existing, unmarked);
}

constexpr os::OutputKind kImageFile{
    "an image", [](std::string_view bytes) { return image::codecOf(bytes) != image::Codec::Unknown; }};

const os::OutputKind& kindOf(const NewFile& file, const Job& job) {
  if (file.pixels) return kImageFile;
  for (const ResultKind& kind : job.resultKinds) {
    if (file.path.ends_with(kind.ending)) return kind.file;
  }
  return os::kNewFile;
}

std::uint64_t contentOf(const NewFile& file) {
  return file.pixels ? *file.pixels : fingerprint(*file.bytes);
}

}  // namespace

OutputFolder::OutputFolder(const Batch& batch)
    : batch_(batch),
      files_(batch.workspace.files()),
      real_(batch.out.empty() ? "" : files_.realPath(batch.out)) {}

void OutputFolder::write(const std::vector<NewFile>& made, const Job& job, Converted& outcome) {
  const project::InputFile& input = job.file;
  std::vector<WrittenFile> outputs;
  bool changes = false;
  for (const NewFile& file : made) {
    std::string shown = shownPath(file.path, input);
    const std::optional<Action> action = actionFor(file, shown, job, outcome);
    if (!action) return;
    outputs.push_back({std::move(shown), *action});
    changes = changes || action != Action::Keep;
  }
  for (std::size_t i = 0; i < made.size(); ++i) {
    if (batch_.mode == Mode::Write && outputs[i].action != Action::Keep) {
      const Status written = isInPlace(made[i], job)
                                 ? files_.change(made[i].path, *made[i].bytes)
                                 : files_.write(made[i].path, *made[i].bytes, kindOf(made[i], job));
      if (!written) {
        outcome.findings.push_back(
            fileFinding(rules::kOutputUnwritable, input.path, written.error().message));
        return;
      }
    }
    settled_.emplace(files_.realPath(made[i].path), contentOf(made[i]));
    outcome.outputs.push_back(std::move(outputs[i]));
  }
  outcome.state = changes ? stateAfterChange(batch_.mode) : State::Unchanged;
}

bool OutputFolder::isInPlace(const NewFile& file, const Job& job) const {
  return real_.empty() && file.path == files_.realPath(job.file.absolute);
}

std::optional<Action> OutputFolder::actionFor(const NewFile& file, const std::string& shown, const Job& job,
                                              Converted& outcome) const {
  const project::InputFile& input = job.file;
  const auto refuse = [&](const Rule& rule, std::string_view cause, std::string help) {
    outcome.findings.push_back(
        fileFinding(rule, input.path, fmt::format("{} {}", shown, cause), std::move(help)));
    return std::nullopt;
  };
  // Only the last of these refusals gives way to --force.
  const std::string place = files_.realPath(file.path);
  if (const auto earlier = settled_.find(place); earlier != settled_.end()) {
    if (earlier->second == contentOf(file)) return Action::Keep;
    return refuse(rules::kOutputExists, "belongs to another effect of this run",
                  file.pixels ? "convert the two into different folders" : "rename one of the two");
  }
  if (place != file.path &&
      project::isMisspelt(files_, real_.empty() ? paths::parent(file.path) : real_, file.path)) {
    if (batch_.mode == Mode::Check) return Action::Create;
    return refuse(rules::kOutputExists,
                  fmt::format("would become {} on this disk, which ignores case", shownPath(place, input)),
                  "rename or remove what is spelt otherwise");
  }
  const os::FileType type = files_.type(file.path);
  if (type == os::FileType::File && alreadyHolds(files_, file, job)) return Action::Keep;
  if (place != file.path &&
      ((!real_.empty() && !paths::isInside(place, real_)) ||
       !project::requireNoLinkOut(files_, file.path, batch_.workspace.settings().root))) {
    return refuse(rules::kOutputUnwritable, "lies behind a link that leads out of the output folder",
                  "remove the link");
  }
  if (type != os::FileType::File && type != os::FileType::Missing)
    return refuse(rules::kOutputUnwritable, "exists and is no file", "move it away");
  const Action action = type == os::FileType::Missing ? Action::Create : Action::Replace;
  if (batch_.mode == Mode::Check) return action;
  if (const std::string obstacle = files_.obstacleToChange(file.path); !obstacle.empty())
    return refuse(rules::kOutputUnwritable, obstacle, "make it a plain, writable file");
  if (isInPlace(file, job)) {
    const auto bytes = files_.peek(file.path);
    if (bytes && fingerprint(*bytes) == job.sourcePrint) return action;
    return refuse(rules::kOutputUnwritable,
                  "has changed meanwhile, or holds broken UTF-16 that would be lost", "");
  }
  if (const std::string obstacle = files_.obstacleToOutput(file.path, kindOf(file, job)); !obstacle.empty())
    return refuse(rules::kOutputExists, obstacle + ", so not even --force replaces it",
                  "move it away, or choose another --out");
  const auto firstByte = files_.peek(file.path, 1);
  if (batch_.force || !firstByte || firstByte->empty()) return action;
  return refuse(rules::kOutputExists, "exists with other content", "move it away, or pass --force");
}

std::string OutputFolder::shownPath(const std::string& path, const project::InputFile& input) const {
  if (!real_.empty()) return paths::join(batch_.out, paths::relativeTo(path, real_));
  return paths::join(paths::parent(input.path),
                     paths::relativeTo(path, files_.realPath(paths::parent(input.absolute))));
}

}  // namespace fx::convert
