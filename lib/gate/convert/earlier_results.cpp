#include "gate/convert/earlier_results.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/rules/convert.h"
#include "base/text.h"
#include "gate/convert/naming.h"
#include "image/decode.h"
#include "os/paths.h"

namespace fx::convert {
namespace {

bool isAmong(const std::vector<NewFile>& made, const std::string& path) {
  return std::any_of(made.begin(), made.end(),
                     [&](const NewFile& file) { return lowerCase(file.path) == lowerCase(path); });
}

std::vector<os::FolderEntry> entriesIn(const os::Files& files, const std::string& folder) {
  auto entries = files.list(folder);
  return entries ? *std::move(entries) : std::vector<os::FolderEntry>();
}

}  // namespace

EarlierResults::EarlierResults(const Batch& batch, const std::vector<std::unique_ptr<Job>>& jobs,
                               PassedOver passedOver, std::string_view pictureFolder)
    : batch_(batch),
      files_(batch.workspace.files()),
      out_(batch.out.empty() ? "" : files_.realPath(batch.out)),
      pictureFolder_(pictureFolder),
      passedOver_(std::move(passedOver)) {
  for (const auto& job : jobs) {
    for (const Product& product : job->products) owners_.emplace(lowerCase(product.path), job.get());
    if (job->resultKinds.front().isDerived != nullptr) derivedKind_ = &job->resultKinds.front();
  }
}

/// They lie under a name that the job has, or would have among other inputs or with other emitters.
std::vector<EarlierResults::Earlier> EarlierResults::resultsOf(const Job& job) {
  const std::vector<std::string> usual = usualPaths(job, out_);
  std::set<std::string> places(usual.begin(), usual.end());
  for (const Product& product : job.products) places.insert(product.path);
  // What lies beside an input that is its own result was not made from it by this command.
  if (places.contains(files_.realPath(job.file.absolute))) return {};
  const std::set<std::string> named = places;
  const std::string folder = paths::parent(usual[0]);
  if (!job.partMark.empty()) {
    if (!listings_.contains(folder)) listings_[folder] = entriesIn(files_, folder);
    const std::vector<os::FolderEntry>& entries = listings_[folder];
    const std::string prefix = fmt::format("{}-", paths::stem(job.file.inArgument));
    auto entry = std::partition_point(entries.begin(), entries.end(),
                                      [&](const os::FolderEntry& each) { return each.name < prefix; });
    for (; entry != entries.end() && entry->name.starts_with(prefix); ++entry) {
      if (entry->name.ends_with(job.ending)) places.insert(paths::join(folder, entry->name));
    }
  }

  std::vector<Earlier> results;
  for (const std::string& place : places) {
    const auto owner = owners_.find(lowerCase(place));
    if (owner != owners_.end() && owner->second != &job) continue;
    for (const ResultKind& kind : job.resultKinds) {
      const std::string path = place.substr(0, place.size() - job.ending.size()).append(kind.ending);
      const Result<std::string> bytes = files_.peek(path);
      if (!bytes || bytes->empty() || !kind.file.recognises(*bytes)) continue;
      if (!named.contains(place) && bytes->find(job.partMark) == std::string::npos) continue;
      release(job, path, *bytes);
      // We make no links, and what one leads to is somebody else's.
      const bool isInput = files_.isInput(path);
      if (files_.realPath(path) == path && (!isInput || passedOver_.contains(path)))
        results.push_back({path, !isInput && !job.sourceLost && job.wrote(*bytes).value_or(false)});
    }
  }
  return results;
}

void EarlierResults::release(const Job& job, const std::string& path, std::string_view bytes) {
  const auto found = passedOver_.find(path);
  if (found != passedOver_.end() && found->second && job.wrote(bytes).value_or(true)) {
    passedOver_.erase(found);
    files_.dismiss(path);
  }
}

void EarlierResults::prepare(const Job& job, std::size_t outcome) {
  earlier_ = out_.empty() ? std::vector<Earlier>() : resultsOf(job);
  for (const Earlier& file : earlier_) answeredFor_.insert(file.path);
  if (!batch_.force || batch_.mode != Mode::Write) return;
  for (const Earlier& file : earlier_) {
    const Result<std::string> bytes = files_.peek(file.path);
    if (!bytes) continue;
    for (const std::string_view mark : marksIn(*bytes)) marks_.emplace(mark, outcome);
    pictureFolders_.insert(pictureFolderOf(file.path, out_, pictureFolder_));
  }
}

void EarlierResults::sweep(const std::vector<NewFile>& made, Converted& outcome) {
  for (const NewFile& file : made) {
    for (const std::string_view mark : marksIn(paths::fileName(file.path))) currentMarks_.emplace(mark);
  }
  for (const Earlier& file : earlier_) {
    if (!isAmong(made, file.path)) retire(file, outcome);
  }
}

std::string EarlierResults::shown(const std::string& path) const {
  return paths::join(batch_.out, paths::relativeTo(path, out_));
}

void EarlierResults::retire(const Earlier& file, Converted& outcome) {
  const auto report = [&](std::string_view state, std::string help = {}) -> Finding& {
    return outcome.findings.emplace_back(fileFinding(
        rules::kOutputStale, outcome.path, fmt::format("{} {}", shown(file.path), state), std::move(help)));
  };
  if (!file.certain) {
    report("may be an earlier result of this file, and is not current", "remove it, unless it is your own");
    return;
  }
  if (!batch_.force || batch_.mode == Mode::Check) {
    report("is an earlier result of this file, and is not current", "remove it, or pass --force");
    if (batch_.mode != Mode::Check) return;
  } else if (batch_.mode == Mode::DryRun) {
    report("is an earlier result of this file, and would be removed").severity = Severity::Note;
  } else if (const Status removed = files_.remove(file.path); !removed) {
    report(fmt::format("is an earlier result of this file; {}", removed.error().message)).severity =
        Severity::Error;
    outcome.state = State::Failed;
  } else {
    report("was an earlier result of this file, and is removed").severity = Severity::Note;
  }
  if (outcome.state == State::Unchanged) outcome.state = stateAfterChange(batch_.mode);
}

/// Results of other runs share the pictures, so every file that could name one is looked at.
void EarlierResults::sparePicturesNamedIn(const std::string& folder) {
  for (const os::FolderEntry& entry : entriesIn(files_, folder)) {
    if (marks_.empty()) return;
    const std::string path = paths::join(folder, entry.name);
    if (entry.type == os::FileType::Folder && !entry.isLink && entry.name != ".git")
      sparePicturesNamedIn(path);
    if (entry.type != os::FileType::File || image::hasImageExtension(entry.name)) continue;
    auto bytes = files_.peek(path);
    if (!bytes) return marks_.clear();
    const SourceText source = decodeSource(path, *std::move(bytes));
    for (const std::string_view mark : marksIn(source.text)) marks_.erase(std::string(mark));
  }
}

void EarlierResults::sweepPictures(std::vector<Converted>& outcomes) {
  for (const std::string& mark : currentMarks_) marks_.erase(mark);
  if (!marks_.empty()) sparePicturesNamedIn(out_);
  if (marks_.empty()) return;
  for (const std::string& folder : pictureFolders_) {
    for (const os::FolderEntry& entry : entriesIn(files_, folder)) {
      const std::vector<std::string_view> marks = marksIn(entry.name);
      const auto user = marks.empty() ? marks_.end() : marks_.find(std::string(marks.back()));
      const std::string path = paths::join(folder, entry.name);
      if (user == marks_.end() || files_.realPath(path) != path || files_.isInput(path)) continue;
      // One that was painted over is no longer ours.
      const Result<std::string> bytes = files_.peek(path);
      if (bytes && isMarkOf(user->first, *bytes)) retire({path, true}, outcomes[user->second]);
    }
  }
}

void EarlierResults::noteLeftoversIn(const std::string& folder, Findings& notes) const {
  constexpr std::size_t kMostNamed = 10;
  std::vector<std::string> names;
  for (const os::FolderEntry& entry : entriesIn(files_, folder)) {
    if (entry.isLink || entry.name.starts_with('.')) continue;
    const std::string path = paths::join(folder, entry.name);
    if (entry.type == os::FileType::Folder) noteLeftoversIn(path, notes);
    if (!path.ends_with(derivedKind_->ending) || owners_.contains(lowerCase(path)) ||
        answeredFor_.contains(path) || (files_.isInput(path) && !passedOver_.contains(path)))
      continue;
    const Result<std::string> bytes = files_.peek(path);
    if (bytes && derivedKind_->isDerived(*bytes)) names.push_back(entry.name);
  }
  if (names.empty()) return;
  if (names.size() > kMostNamed + 1) {
    names[kMostNamed] = fmt::format("{} more", names.size() - kMostNamed);
    names.resize(kMostNamed + 1);
  }
  notes.push_back(
      fileFinding(rules::kOutputStale, shown(folder),
                  fmt::format("no input of this run gives {}, which an earlier run wrote",
                              listed(std::vector<std::string_view>(names.begin(), names.end()), "and")),
                  "remove what belongs to an effect that was deleted or renamed"));
  notes.back().severity = Severity::Note;
}

Findings EarlierResults::leftovers() const {
  Findings notes;
  if (derivedKind_ != nullptr && !out_.empty()) noteLeftoversIn(out_, notes);
  return notes;
}

}  // namespace fx::convert
