#include "editor/library.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "base/utf8.h"
#include "effect/json/printer.h"
#include "formats/creator/graph.h"
#include "gate/accepted.h"
#include "gate/set_values.h"
#include "os/paths.h"

namespace fx::editor {
namespace {

struct KeptWorkspace {
  std::shared_ptr<const gate::Workspace> workspace;

  static std::size_t weight() { return 1; }
};

struct KeptVersion {
  Opened opened;

  /// With its text and its tree, roughly.
  std::size_t weight() const { return 8 * opened.bytes->size() + (32 << 10); }
};

/// Damage can leave nothing in the bytes that shows what they were, and then the file itself must tell.
Opened openBytes(std::shared_ptr<const gate::Workspace> workspace, const Library::Entry& entry,
                 std::shared_ptr<const std::string> bytes) {
  std::vector<gate::Asset> assets = workspace->load(entry.file, *bytes);
  if (assets.empty()) {
    assets = workspace->examine(entry.file, true).assets;
    std::erase_if(assets, [](const gate::Asset& asset) { return !asset.isUnreadable(); });
  }
  for (gate::Asset& asset : assets) {
    if (asset.part == entry.part || asset.part.empty())
      return {std::move(workspace), std::move(asset), std::move(bytes)};
  }
  throw Refusal(fmt::format("{} no longer holds this {}", entry.file.path, entry.kind->traits.noun));
}

Opened afterEdits(const Opened& before, const Library::Entry& entry, const std::vector<Edit>& edits) {
  requireLossless(before);
  std::string bytes = orRefuse(before.asset.kind->edit(before.asset, edits));
  Opened after = openBytes(before.workspace, entry, std::make_shared<const std::string>(std::move(bytes)));
  if (const std::string fault = gate::newFaultOf(before.asset, after.asset); !fault.empty())
    throw Refusal(fault);
  return after;
}

}  // namespace

/// All that rests on what the disk held at one time.
struct Library::Readings {
  OnceCache<KeptWorkspace> workspaces{4};
  OnceCache<KeptVersion> versions{128 << 20};
  OnceCache<gate::AcceptedFindings> accepted;
};

void requireLossless(const Opened& opened) {
  const SourceText& source = opened.asset.source();
  if (isUtf16(source.encoding) && encodeLike(source, source.text) != *opened.bytes)
    throw Refusal("the file holds broken UTF-16 that an edit would lose");
}

std::string versionNameOf(std::string_view bytes) {
  return hex64(fingerprint(bytes));
}

Library::Library(os::Files& files, project::Settings settings, gate::Kinds kinds, std::string folder)
    : files_(files),
      settings_(std::move(settings)),
      kinds_(std::move(kinds)),
      folder_(std::move(folder)),
      readings_(std::make_shared<Readings>()) {}

std::shared_ptr<Library::Readings> Library::readings() const {
  const std::scoped_lock lock(mutex_);
  return readings_;
}

void Library::forget() {
  const std::scoped_lock lock(mutex_);
  readings_ = std::make_shared<Readings>();
  ++epoch_;
}

std::uint32_t Library::epoch() const {
  const std::scoped_lock lock(mutex_);
  return epoch_;
}

std::map<std::string, Library::Entry> Library::rescan() {
  forget();
  const Value plain;
  const std::shared_ptr<const gate::Workspace> workspace = workspaceFor(Message(plain));
  const project::Discovery found = orRefuse(workspace->discover({&folder_, 1}));
  std::map<std::string, Entry> entries;
  const auto entryOf = [](const gate::Asset& asset) -> std::optional<Entry> {
    if (asset.parsed->syntax == Syntax::Table) return std::nullopt;
    return Entry{asset.file, asset.part, asset.kind, asset.settings().target()};
  };
  gate::forEachAsset(*workspace, found.files, entryOf, [&](Entry entry) {
    // The page gets valid UTF-8, whatever the file is called.
    std::string id = validUtf8(gate::Asset::withPart(entry.file.inProject, entry.part));
    entries.emplace(std::move(id), std::move(entry));
  });
  const std::scoped_lock lock(mutex_);
  for (const auto& [id, entry] : entries) entries_.insert_or_assign(id, entry);
  return entries;
}

Library::Entry Library::entry(const std::string& id) const {
  const std::scoped_lock lock(mutex_);
  const auto found = entries_.find(id);
  if (found == entries_.end()) throw Refusal(fmt::format("the project has no effect {}", inQuotes(id, 200)));
  return found->second;
}

std::shared_ptr<const gate::Workspace> Library::workspaceFor(const Message& take) {
  const auto make = [&] {
    project::Settings settings = settings_;
    if (const std::optional<Target> target = kTargetNames.parse(take["target"].text())) {
      settings.replay.target = target;
      settings.targetIsOption = true;
    }
    if (const scene::DeviceProfile* profile = settings.findProfile(take["profile"].text()))
      settings.profile = *profile;
    if (take["seed"].isPresent()) settings.replay.seed = take["seed"].count();
    return KeptWorkspace{std::make_shared<const gate::Workspace>(files_, std::move(settings), kinds_)};
  };
  const std::string key =
      fmt::format("{}/{}/{}", take["target"].text(), take["seed"].text(), take["profile"].text());
  return readings()->workspaces.get(key, make)->workspace;
}

std::string Library::versionOnDisk(const std::string& id) {
  const project::InputFile file = entry(id).file;
  if (!files_.exists(file.absolute)) return {};
  // A link may have taken its place since it was listed.
  if (!mayRead(file.absolute)) throw Refusal(fmt::format("{} leads out of the project", file.path));
  Result<std::string, os::ReadError> bytes = files_.read(file.absolute, creator::kMostGraphBytes);
  if (!bytes) throw Refusal(fmt::format("cannot read {}: {}", file.path, bytes.error().message));
  return addVersion(id, *std::move(bytes));
}

std::string Library::addVersion(const std::string& id, std::string bytes) {
  const std::pair key(entry(id).file.absolute, versionNameOf(bytes));
  const std::scoped_lock lock(mutex_);
  versions_.try_emplace(key, std::make_shared<const std::string>(std::move(bytes)));
  return key.second;
}

std::shared_ptr<const std::string> Library::version(const std::string& id, const std::string& name) const {
  const project::InputFile file = entry(id).file;
  const std::scoped_lock lock(mutex_);
  const auto found = versions_.find({file.absolute, name});
  if (found == versions_.end()) throw Refusal(fmt::format("{} is not there any more", file.path));
  return found->second;
}

Opened Library::open(const Message& take) {
  const std::string& id = take["id"].text();
  const Entry named = entry(id);
  const std::shared_ptr<Readings> kept = readings();
  const Value plain;
  const std::shared_ptr<const gate::Workspace> usual = workspaceFor(Message(plain));
  // Each step's result is kept, so that a drag costs one step however many came before it.
  std::uint64_t key = fingerprint(take["base"].text(), fingerprint(id));
  std::shared_ptr<const KeptVersion> last = kept->versions.get(
      hex64(key), [&] { return KeptVersion{openBytes(usual, named, version(id, take["base"].text()))}; });
  for (const Message& step : take["steps"].entries()) {
    key = fingerprint(json::printCompact(step.value()), key);
    last = kept->versions.get(hex64(key),
                              [&] { return KeptVersion{afterEdits(last->opened, named, editsOf(step))}; });
  }
  std::shared_ptr<const gate::Workspace> chosen = workspaceFor(take);
  return chosen == usual ? last->opened : openBytes(std::move(chosen), named, last->opened.bytes);
}

Findings Library::findingsOf(const Opened& opened) {
  gate::AcceptedFindings accepted = *readings()->accepted.get("", [&] {
    // `validate` reports a file that cannot be read. Here it only means that more findings show.
    Result<gate::AcceptedFindings> read = mayRead(settings_.acceptedFile)
                                              ? gate::AcceptedFindings::read(files_, settings_.acceptedFile)
                                              : Error{};
    return read ? *std::move(read) : gate::AcceptedFindings();
  });
  Findings findings;
  for (const gate::Validated& result : gate::lintAll({opened.asset})) {
    const std::vector<bool> taken = accepted.take(result);
    for (std::size_t i = 0; i < taken.size(); ++i) {
      if (!taken[i]) findings.push_back(result.lint.findings[i]);
    }
  }
  return findings;
}

std::string Library::placeFor(const std::string& relative) const {
  std::string path = paths::join(settings_.root, paths::withSlashes(relative));
  const std::string real = files_.realPath(path);
  if (!paths::isInside(path, settings_.root) || !paths::isInside(real, settings_.root))
    throw Refusal(fmt::format("{} lies outside the project", inQuotes(relative, 200)));
  const std::string names =
      paths::relativeTo(path, settings_.root) + '/' + paths::relativeTo(real, settings_.root);
  for (const std::string_view name : split(names, '/')) {
    if (name != "." && (name.starts_with('.') || !paths::isPortableName(name)))
      throw Refusal(fmt::format("{} cannot be the name of a file or folder here", inQuotes(name)));
  }
  return path;
}

bool Library::mayRead(const std::string& absolute) const {
  const std::string real = files_.realPath(absolute);
  const auto holds = [&](const std::string& folder) {
    return paths::isInside(real, files_.realPath(folder));
  };
  return holds(settings_.root) || holds(folder_) || std::ranges::any_of(settings_.textureFolders, holds);
}

}  // namespace fx::editor
